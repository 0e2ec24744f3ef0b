#pragma once

#include "shared/rules/agents/movement.hpp"
#include "shared/rules/agents/status.hpp"

namespace sortie {

/// Something that can be said of an agent: a status's number, or a Posture's after all of those.
using AgentTag = std::uint16_t;

SORTIE_ENUM(Posture, airborne, crouching, blocking);

inline constexpr AgentTag first_posture = enum_names<StandardStatus>.size() + max_statuses;

inline bool has_tag(AgentTag tag, const StatusSet& statuses, const Body& body, bool blocking) {
    if (tag < first_posture) return statuses.stacks(tag) > 0;
    switch (static_cast<Posture>(tag - first_posture)) {
        case Posture::airborne: return !body.grounded;
        case Posture::crouching: return body.stance == Stance::crouching;
        case Posture::blocking: break;
    }
    return blocking;
}

/// The name of each tag. A status that is both standard and defined is found at its standard
/// number.
inline std::vector<std::string_view> tag_names(const Catalogue<StatusDef>& statuses) {
    std::vector<std::string_view> names{enum_names<StandardStatus>.begin(),
                                        enum_names<StandardStatus>.end()};
    names.insert(names.end(), statuses.names.begin(), statuses.names.end());
    names.resize(first_posture);
    names.insert(names.end(), enum_names<Posture>.begin(), enum_names<Posture>.end());
    return names;
}

}  // namespace sortie
