#pragma once

#include <initializer_list>

#include "shared/core/fields.hpp"

namespace sortie {

/// A set of an enum's values. In TOML it is a list of their names.
template <class Enum>
struct Flags {
    std::uint32_t raw = 0;

    static constexpr Flags of(std::initializer_list<Enum> values) {
        Flags flags;
        for (const Enum value : values) flags.raw |= 1U << to_number(value);
        return flags;
    }
    constexpr bool has(Enum value) const { return (raw >> to_number(value) & 1U) != 0; }
    constexpr Flags without(Flags other) const { return {raw & ~other.raw}; }
    friend constexpr Flags operator|(Flags a, Flags b) { return {a.raw | b.raw}; }
    friend constexpr bool operator==(Flags, Flags) = default;
};

}  // namespace sortie
