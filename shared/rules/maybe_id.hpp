#pragma once

#include "shared/content/definitions.hpp"

namespace sortie {

/// A definition's id, or none, as one number that state and messages can hold.
template <class Def>
struct MaybeId {
    using Definition = Def;

    std::uint16_t raw = 0;  ///< One more than the id.

    static constexpr MaybeId of(DefId<Def> id) { return {static_cast<std::uint16_t>(id.raw + 1)}; }
    constexpr explicit operator bool() const { return raw != 0; }
    constexpr DefId<Def> operator*() const { return {static_cast<std::uint16_t>(raw - 1)}; }
    friend constexpr bool operator==(MaybeId, MaybeId) = default;
};

}  // namespace sortie
