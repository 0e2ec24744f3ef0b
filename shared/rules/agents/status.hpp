#pragma once

#include <optional>

#include "shared/content/definitions.hpp"
#include "shared/core/flags.hpp"
#include "shared/rules/agents/intent.hpp"

namespace sortie {

SORTIE_ENUM(Capability, move, look, jump, dash, stance, climb, fire, reload, switch_weapon, scope,
            lock_on, melee, block, use);
using Capabilities = Flags<Capability>;

inline constexpr Capabilities every_capability{(1U << enum_names<Capability>.size()) - 1};

struct StatusDef {
    std::optional<Capabilities>
        blocks;  ///< Left out, a standard status blocks what it usually does.
    Capabilities enables;
    Real<0, 3> speed = 1;
    Seconds<0.01, 3600> duration = 2;
};
SORTIE_FIELDS(StatusDef, blocks, enables, speed, duration);

/// The statuses that the rules know by name. A pack need define one only to tune it or to name it.
SORTIE_ENUM(StandardStatus, downed, trapped, stunned, burning);

/// A status's bit in a Condition: the standard ones, then the pack's catalogue.
using StatusBit = std::uint8_t;
inline constexpr std::size_t max_statuses = 32 - enum_names<StandardStatus>.size();

/// The sum of an agent's statuses.
struct Condition {
    std::uint32_t statuses = 0;
    Capabilities blocked;
    Capabilities enabled;
    float speed = 1;

    bool has(StandardStatus status) const { return (statuses >> to_number(status) & 1U) != 0; }
    void add(StatusBit status, const Catalogue<StatusDef>& catalogue);
};
SORTIE_FIELDS(Condition, statuses, blocked, enabled, speed);

StatusBit bit_of(DefId<StatusDef> status, const Catalogue<StatusDef>& catalogue);

/// Takes out of the intent whatever the agent may not do. `last_aim` stands if it may not look.
void restrain(Intent& intent, Capabilities allowed, Aim last_aim, std::uint8_t held_slot);

}  // namespace sortie
