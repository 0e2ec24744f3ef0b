#pragma once

// Little-endian numbers and runs of bytes, as every datagram and token holds them.

#include <algorithm>
#include <array>
#include <concepts>

#include "shared/core/bytes.hpp"

namespace sortie {

/// A datagram's first byte. 255 is left to server queries, which share the port.
enum class DatagramType : std::uint8_t {
    hello = 1,
    cookie = 2,
    reply = 3,
    join = 4,
    verdict = 5,
    packet = 6,
};

class WireWriter {
public:
    WireWriter() = default;
    explicit WireWriter(std::size_t expected_bytes) { written_.reserve(expected_bytes); }

    WireWriter& bytes(ByteView more) {
        const std::size_t start = written_.size();
        written_.resize(start + more.size());
        std::ranges::copy(more, written_.data() + start);
        return *this;
    }

    template <std::integral Number>
    WireWriter& number(Number value) {
        return bytes(std::bit_cast<std::array<std::uint8_t, sizeof value>>(value));
    }

    WireWriter& type(DatagramType value) { return number(static_cast<std::uint8_t>(value)); }

    Bytes take() { return std::move(written_); }

private:
    Bytes written_;
};

/// A read past the end gives zeros or nothing and spoils ok(), so one check covers many reads.
class WireReader {
public:
    explicit WireReader(ByteView input) : rest_(input) {}

    ByteView bytes(std::size_t count) {
        if (count > rest_.size()) {
            ok_ = false;
            rest_ = {};
            return {};
        }
        const ByteView taken = rest_.first(count);
        rest_ = rest_.subspan(count);
        return taken;
    }

    template <std::size_t Count>
    std::array<std::uint8_t, Count> array() {
        std::array<std::uint8_t, Count> value{};
        std::ranges::copy(bytes(Count), value.begin());
        return value;
    }

    template <std::integral Number>
    Number number() {
        return std::bit_cast<Number>(array<sizeof(Number)>());
    }

    DatagramType type() { return DatagramType{number<std::uint8_t>()}; }

    ByteView rest() { return bytes(rest_.size()); }
    bool at_end() const { return rest_.empty(); }
    bool ok() const { return ok_; }

private:
    ByteView rest_;
    bool ok_ = true;
};

}  // namespace sortie
