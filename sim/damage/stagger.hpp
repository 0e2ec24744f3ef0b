#pragma once

#include "shared/core/table.hpp"
#include "shared/rules/content.hpp"
#include "sim/events.hpp"

namespace sortie {

/// The poise of the blows that have interrupted an agent lately.
struct Strain {
    float points = 0;
};
SORTIE_FIELDS(Strain, points);

/// Pushes agents away from where each blow came from. They then move as ever, so walls stop them.
void knock_back(Table<Body>& bodies, const Events& events, const Table<Identity>& agents,
                const Content& content);

/// A blow that is too much for its target interrupts it, and enough of those stun.
void strain_poise(Table<Strain>& strains, Events& events, const Table<Identity>& agents,
                  const Table<Condition>& conditions, const Content& content);

/// Ends the swing and the reload of each agent that was interrupted, and holds up its next attack.
void break_off_attacks(Table<Swing>& swings, Table<Arsenal>& arsenals, const Events& events,
                       const Table<Identity>& agents, const Content& content);

}  // namespace sortie
