#pragma once

#include "sim/melee/takedown.hpp"

namespace sortie {

void hold_guards(Table<Guard>& guards, Table<Intent>& intents, const Table<Identity>& agents,
                 const Content& content);

void swing_weapons(Table<Swing>& swings, Table<Intent>& intents, Events& events,
                   const Brawlers& brawlers, const Content& content);

/// Weakens the shots and blows that come at a raised guard from the front.
void absorb_blocked(Events& events, const Table<Guard>& guards, const Table<Sights>& sights,
                    const Brawlers& brawlers, const Content& content);

}  // namespace sortie
