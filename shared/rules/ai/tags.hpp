#pragma once

#include "shared/rules/agents/movement.hpp"
#include "shared/rules/agents/status.hpp"

namespace sortie {

/// What can be said of an agent: a bit for each of its statuses, and then one for each Posture.
using Tags = std::uint64_t;

SORTIE_ENUM(Posture, airborne, crouching, blocking);

inline constexpr unsigned first_posture_bit = 32;

inline Tags tags_of(const Condition& condition, const Body& body, bool blocking) {
    const auto bit = [](Posture posture, bool holds) {
        return static_cast<Tags>(holds) << (first_posture_bit + to_number(posture));
    };
    return condition.statuses | bit(Posture::airborne, !body.grounded) |
           bit(Posture::crouching, body.stance == Stance::crouching) |
           bit(Posture::blocking, blocking);
}

/// The name of each bit. A status that is both standard and defined is found at its standard bit.
inline std::vector<std::string_view> tag_names(const Catalogue<StatusDef>& statuses) {
    std::vector<std::string_view> names{enum_names<StandardStatus>.begin(),
                                        enum_names<StandardStatus>.end()};
    names.insert(names.end(), statuses.names.begin(), statuses.names.end());
    names.resize(first_posture_bit);
    names.insert(names.end(), enum_names<Posture>.begin(), enum_names<Posture>.end());
    return names;
}

}  // namespace sortie
