#include "sim/state/column_packing.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <numeric>
#include <utility>

#include "shared/core/error.hpp"

namespace sortie {

namespace {

constexpr std::size_t most_differencings = 2;

void put_varint(Bytes& out, std::uint64_t value) {
    for (; value >= 0x80; value >>= 7U) out.push_back(static_cast<std::uint8_t>(value | 0x80U));
    out.push_back(static_cast<std::uint8_t>(value));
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

template <class Unsigned>
std::size_t bits_in(const std::vector<Unsigned>& series) {
    std::size_t bits = 0;
    for (const Unsigned value : series) bits += std::bit_width(zigzag(value));
    return bits;
}

template <class Unsigned>
void pack_as(const Bytes& values, Bytes& out) {
    std::vector<Unsigned> series(values.size() / sizeof(Unsigned));
    put_varint(out, series.size());
    if (series.empty()) return;
    std::memcpy(series.data(), values.data(), series.size() * sizeof(Unsigned));

    std::vector<Unsigned> best = series;
    std::size_t best_order = 0;
    std::size_t least_bits = bits_in(series);
    for (std::size_t order = 1; order <= most_differencings && least_bits > 0; ++order) {
        Unsigned before = 0;
        for (Unsigned& value : series)
            value = static_cast<Unsigned>(value - std::exchange(before, value));
        const std::size_t bits = bits_in(series);
        if (bits >= least_bits) continue;
        std::ranges::copy(series, best.begin());
        best_order = order;
        least_bits = bits;
    }
    put_varint(out, best_order);
    for (const Unsigned value : best) put_varint(out, zigzag(value));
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
    Bytes packed;
    for (const ColumnTable& table : tables) {
        for (const Column& column : table.columns)
            packers.at(std::countr_zero(column.width()))(column.values, packed);
    }
    return packed;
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
