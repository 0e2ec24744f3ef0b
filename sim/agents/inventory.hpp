#pragma once

#include <functional>

#include "shared/core/random.hpp"
#include "sim/agents/hands.hpp"
#include "sim/agents/health.hpp"
#include "sim/stage.hpp"

namespace sortie {

/// Items that an agent only carries, to drop when it dies.
struct Pockets {
    std::vector<DefId<ItemDef>> items;
};
SORTIE_FIELDS(Pockets, items);

/// Null for an empty table. `favour` multiplies each choice's weight.
const LootChoice* draw_from(const LootDef& table, Random& random,
                            const std::function<float(const LootChoice&)>& favour = {});

/// Gives a new agent the weapons, and a draw from each of its tables.
void equip(Arsenal& arsenal, Pockets& pockets, std::uint32_t& serials, Random& random,
           const AgentDef& def, std::span<const Ref<WeaponDef>> weapons, const Content& content);

/// What an item acts on.
struct ItemTables {
    Table<Health>& health;
    Table<Arsenal>& arsenals;
    const Table<Identity>& agents;
    const Table<Body>& bodies;
    const Table<Condition>& conditions;
    const Table<TimedStatuses>& afflictions;
};

/// False, and nothing changes, if it would do the agent no good.
bool give_item(const ItemDef& item, EntityId agent, const ItemTables& item_tables, Events& events,
               const Content& content);

/// Agents drop the weapon in hand, take a weapon with a press of `use`, and as players take items
/// by touch. Of those who reach for one thing, the nearest gets it; of equals, the lower id.
void trade_pickups(Table<Pickup>& pickups, Table<Hands>& hands, const ItemTables& item_tables,
                   Events& events, const Table<Intent>& intents, const Stage& stage);

/// Takes in this tick's drops, lets them fall, and removes those that are too old or too many.
void run_pickups(Table<Pickup>& pickups, Entities& entities, Events& events, const Stage& stage,
                 Tick now);

}  // namespace sortie
