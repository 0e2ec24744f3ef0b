#pragma once

// Small conveniences for the source files that read and write FlatBuffers.

#include <flatbuffers/flatbuffers.h>

#include "shared/core/bytes.hpp"

namespace sortie {

/// Gives null unless the bytes hold a valid Root. They must be aligned, as a Bytes is.
template <class Root>
const Root* verified(const Bytes& bytes, const char* identifier = nullptr) {
    constexpr std::size_t smallest = 8;
    if (bytes.size() < smallest || bytes.size() >= FLATBUFFERS_MAX_BUFFER_SIZE) return nullptr;
    flatbuffers::Verifier verifier{bytes.data(), bytes.size()};
    return verifier.VerifyBuffer<Root>(identifier) ? flatbuffers::GetRoot<Root>(bytes.data())
                                                   : nullptr;
}

inline ByteView view_of(const flatbuffers::Vector<std::uint8_t>* bytes) {
    return {bytes->data(), bytes->size()};
}

/// The verifier does not check that a vector's elements are aligned, so they are copied as bytes.
template <class Number>
std::vector<Number> copy_of(const flatbuffers::Vector<Number>* numbers) {
    std::vector<Number> copy(numbers->size());
    if (!copy.empty()) std::memcpy(copy.data(), numbers->Data(), copy.size() * sizeof(Number));
    return copy;
}

inline auto add_bytes(flatbuffers::FlatBufferBuilder& builder, ByteView bytes) {
    return builder.CreateVector(bytes.data(), bytes.size());
}

template <class Root>
Bytes finish(flatbuffers::FlatBufferBuilder& builder, flatbuffers::Offset<Root> root,
             const char* identifier = nullptr) {
    builder.Finish(root, identifier);
    return to_bytes({builder.GetBufferPointer(), builder.GetSize()});
}

}  // namespace sortie
