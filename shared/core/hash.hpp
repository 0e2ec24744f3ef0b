#pragma once

#include <array>
#include <cstring>
#include <utility>

#include "shared/core/bytes.hpp"
#include "shared/core/fields.hpp"
#include "shared/core/table.hpp"

namespace sortie {

/// XXH3. It catches accidents, not forgers.
std::uint64_t hash_bytes(ByteView bytes);

/// Whether a T is its scalars side by side with no padding, so that its memory can be hashed.
template <class T>
constexpr bool is_packed() {
    if constexpr (Record<T>) {
        std::size_t size = 0;
        bool packed = true;
        for_each_field<T>([&]<class Field>(std::string_view /*name*/, Field T::* /*member*/) {
            size += sizeof(Field);
            packed = packed && is_packed<Field>();
        });
        return packed && size == sizeof(T);
    } else if constexpr (FixedList<T>) {
        return is_packed<typename T::value_type>();
    } else {
        return Scalar<T>;
    }
}

/// The bytes in all of a type's fields, or 0 if it holds a list.
template <class T>
constexpr std::size_t flat_size() {
    if constexpr (is_packed<T>()) {
        return sizeof(T);
    } else if constexpr (Record<T>) {
        std::size_t size = 0;
        bool flat = true;
        for_each_field<T>([&]<class Field>(std::string_view /*name*/, Field T::* /*member*/) {
            size += flat_size<Field>();
            flat = flat && flat_size<Field>() > 0;
        });
        return flat ? size : 0;
    } else {
        return 0;
    }
}

/// XXH3 over every field of the values added.
class Hasher {
public:
    Hasher();

    template <class T>
    void add(const T& value) {
        if constexpr (is_packed<T>()) {
            add_memory(&value, sizeof value);
        } else if constexpr (flat_size<T>() > 0) {
            // One test for room serves all its fields.
            static_assert(flat_size<T>() <= sizeof pending_);
            if (flat_size<T>() > pending_.size() - pending_size_) flush_with(&value, 0);
            gather(pending_.data() + std::exchange(pending_size_, pending_size_ + flat_size<T>()),
                   value);
        } else if constexpr (Record<T>) {
            for_each_field<T>([&](std::string_view /*name*/, auto member) { add(value.*member); });
        } else if constexpr (EntityTable<T>) {
            add(value.ids());
            add(value.rows());
        } else {
            add(static_cast<std::uint32_t>(value.size()));
            if constexpr (is_packed<typename T::value_type>()) {
                if (!value.empty()) add_memory(value.data(), value.size() * sizeof(value[0]));
            } else {
                for (const auto& element : value) add(element);
            }
        }
    }

    std::uint64_t finish();

private:
    template <class T>
    [[gnu::flatten]] static void gather(std::byte* place, const T& value) {
        if constexpr (is_packed<T>()) {
            std::memcpy(place, &value, sizeof value);
        } else {
            for_each_field<T>([&]<class Field>(std::string_view /*name*/, Field T::* member) {
                gather(place, value.*member);
                place += flat_size<Field>();
            });
        }
    }

    void add_memory(const void* data, std::size_t size) {
        if (size > pending_.size() - pending_size_) {
            flush_with(data, size);
            return;
        }
        std::memcpy(pending_.data() + pending_size_, data, size);
        pending_size_ += size;
    }
    void flush_with(const void* data, std::size_t size);

    alignas(64) std::array<std::byte, 640> state_{};  // XXH3_state_t, without its header.
    std::array<std::byte, 4096> pending_{};           // Gathers small fields into one call.
    std::size_t pending_size_ = 0;
};

template <class T>
std::uint64_t hash_of(const T& value) {
    Hasher hasher;
    hasher.add(value);
    return hasher.finish();
}

}  // namespace sortie
