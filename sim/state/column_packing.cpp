#include "sim/state/column_packing.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <numeric>

#include "shared/core/error.hpp"

namespace sortie {

namespace {

constexpr std::size_t most_differencings = 2;

constexpr std::size_t longest_varint = 10;

std::uint8_t* put_varint(std::uint8_t* out, std::uint64_t value) {
    for (; value >= 0x80; value >>= 7U) *out++ = static_cast<std::uint8_t>(value | 0x80U);
    *out++ = static_cast<std::uint8_t>(value);
    return out;
}

[[noreturn]] void refuse_packing() {
    throw InputError{"its packed columns are malformed"};
}

std::uint64_t take_varint(ByteView& in) {
    std::uint64_t value = 0;
    for (unsigned shift = 0; shift < 64 && !in.empty(); shift += 7) {
        const std::uint8_t byte = in.front();
        in = in.subspan(1);
        value |= std::uint64_t{byte & 0x7FU} << shift;
        if (byte < 0x80) return value;
    }
    refuse_packing();
}

/// Numbers 0, -1, 1, -2 and so on from 0. Differences wrap, so an angle goes the short way round.
template <class Unsigned>
Unsigned zigzag(Unsigned value) {
    const auto sign = static_cast<Unsigned>(static_cast<std::make_signed_t<Unsigned>>(value) >>
                                            (8 * sizeof value - 1));
    return static_cast<Unsigned>(static_cast<Unsigned>(value << 1U) ^ sign);
}

/// Calls `visit` with each value of a series, its first difference and its second.
template <class Unsigned, class Visit>
void for_each_difference(const Bytes& values, const Visit& visit) {
    std::array<Unsigned, most_differencings + 1> last{};
    for (const std::uint8_t *next = values.data(), *end = next + values.size(); next < end;
         next += sizeof(Unsigned)) {
        Unsigned value = 0;
        std::memcpy(&value, next, sizeof value);
        const auto step = static_cast<Unsigned>(value - last[0]);
        last = {value, step, static_cast<Unsigned>(step - last[1])};
        visit(last);
    }
}

/// Finds how often to difference a series so that it has the fewest bits.
template <class Unsigned>
std::size_t best_order(const Bytes& values) {
    std::array<std::size_t, most_differencings + 1> bits{};
    std::size_t width = 0;
    for_each_difference<Unsigned>(values, [&](const auto& orders) {
        // Most values repeat the one before, and counting bits is slow.
        if ((orders[1] | orders[2]) != 0) {
            width = std::bit_width(zigzag(orders[0]));
            bits[1] += std::bit_width(zigzag(orders[1]));
            bits[2] += std::bit_width(zigzag(orders[2]));
        }
        bits[0] += width;
    });
    return std::ranges::min_element(bits) - bits.begin();
}

template <class Unsigned>
std::uint8_t* pack_as(const Bytes& values, std::uint8_t* out) {
    out = put_varint(out, values.size() / sizeof(Unsigned));
    if (values.empty()) return out;
    const std::size_t order = best_order<Unsigned>(values);
    out = put_varint(out, order);
    for_each_difference<Unsigned>(values, [&](const auto& orders) {
        const Unsigned difference = order == 1 ? orders[1] : orders[2];
        out = put_varint(out, zigzag(order == 0 ? orders[0] : difference));
    });
    return out;
}

template <class Unsigned>
void unpack_as(ByteView& in, Bytes& values) {
    values.clear();
    const std::uint64_t count = take_varint(in);
    if (count == 0) return;
    const std::uint64_t order = take_varint(in);
    if (count > in.size() || order > most_differencings) refuse_packing();

    std::vector<Unsigned> series(count);
    for (Unsigned& value : series) {
        const std::uint64_t coded = take_varint(in);
        value = static_cast<Unsigned>(coded >> 1U ^ (0 - (coded & 1U)));
    }
    for (std::uint64_t i = 0; i < order; ++i)
        std::partial_sum(series.begin(), series.end(), series.begin());
    values.resize(count * sizeof(Unsigned));
    std::memcpy(values.data(), series.data(), values.size());
}

}  // namespace

Bytes pack_columns(const std::vector<ColumnTable>& tables) {
    constexpr std::array packers{pack_as<std::uint8_t>, pack_as<std::uint16_t>,
                                 pack_as<std::uint32_t>, pack_as<std::uint64_t>};
    // A varint is at most twice as long as its value.
    std::size_t most = 0;
    for (const ColumnTable& table : tables) {
        for (const Column& column : table.columns)
            most += 2 * (column.values.size() + longest_varint);
    }
    Bytes packed(most);
    std::uint8_t* out = packed.data();
    for (const ColumnTable& table : tables) {
        for (const Column& column : table.columns)
            out = packers.at(std::countr_zero(column.width()))(column.values, out);
    }
    return {packed.data(), out};
}

std::vector<ColumnTable> unpack_columns(std::vector<ColumnTable> layout, ByteView packed) {
    constexpr std::array unpackers{unpack_as<std::uint8_t>, unpack_as<std::uint16_t>,
                                   unpack_as<std::uint32_t>, unpack_as<std::uint64_t>};
    for (ColumnTable& table : layout) {
        for (Column& column : table.columns)
            unpackers.at(std::countr_zero(column.width()))(packed, column.values);
    }
    if (!packed.empty()) refuse_packing();
    return layout;
}

}  // namespace sortie
