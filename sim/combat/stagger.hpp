#pragma once

#include "shared/core/table.hpp"
#include "shared/rules/agents/knockback.hpp"
#include "shared/rules/content.hpp"
#include "sim/events.hpp"

namespace sortie {

/// The poise of the blows that have interrupted an agent lately.
struct PoiseDamage {
    float points = 0;
};
SORTIE_FIELDS(PoiseDamage, points);

/// Pushes agents away from where each blow came from. They then move as ever, so walls stop them.
/// For a player who sees the world late, the push is a shove that waits as long.
void knock_back(Table<Body>& bodies, Table<PendingKnockback>& knockbacks, const Events& events,
                const Table<Identity>& agents, const Table<Intent>& intents,
                const Content& content);

void forget_landed_knockbacks(Table<PendingKnockback>& knockbacks);

/// A blow that is too much for its target interrupts it, and enough of those stun.
void apply_poise_damage(Table<PoiseDamage>& poise_damages, Events& events,
                        const Table<Identity>& agents, const Table<Condition>& conditions,
                        const Content& content);

/// Ends the swing and the reload of each agent that was interrupted, and holds up its next attack.
void break_off_attacks(Table<Swing>& swings, Table<Arsenal>& arsenals, const Events& events,
                       const Table<Identity>& agents, const Content& content);

}  // namespace sortie
