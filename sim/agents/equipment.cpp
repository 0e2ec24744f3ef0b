#include "sim/agents/inventory.hpp"

namespace sortie {

const LootChoice* draw_from(const LootDef& table, Random& random,
                            const std::function<float(const LootChoice&)>& favour) {
    const auto weight_of = [&](const LootChoice& choice) {
        return static_cast<double>(choice.weight) * (favour ? favour(choice) : 1);
    };
    double total = 0;
    for (const LootChoice& choice : table.choices) total += weight_of(choice);
    double drawn = random.fraction() * total;
    for (const LootChoice& choice : table.choices) {
        drawn -= weight_of(choice);
        if (drawn < 0) return &choice;
    }
    return nullptr;
}

void equip(Arsenal& arsenal, Pockets& pockets, std::uint32_t& serials, Random& random,
           const AgentDef& def, std::span<const Ref<WeaponDef>> weapons, const Content& content) {
    std::int32_t filled = 0;
    const auto arm = [&](DefId<WeaponDef> weapon) {
        if (filled < def.slots)
            arsenal.slots.at(filled++) = Gear::fresh(weapon, ++serials, content);
    };
    for (const Ref<WeaponDef>& weapon : weapons) arm(weapon);
    for (const Ref<LootDef>& table : def.equipment) {
        const LootChoice* choice = draw_from(content.loot[table], random);
        if (choice && choice->weapon) arm(*choice->weapon);
        if (choice && choice->item) pockets.items.push_back(*choice->item);
    }
}

bool give_item(const ItemDef& item, EntityId agent, const ItemTables& item_tables, Events& events,
               const Content& content) {
    Health& health = item_tables.health.at(agent);
    if (health.downed()) return false;
    // An item with no effect of its own is a token for a script, such as a coin.
    bool useful = !content.match.rules.empty() && item.health == 0 && item.magazines == 0;
    const auto top_up = [&]<class Amount>(Amount& amount, Amount more, Amount most) {
        if (more <= 0 || amount >= most) return;
        amount = std::min(amount + more, most);
        useful = true;
    };
    const StatusSet statuses{item_tables.conditions.at(agent), item_tables.afflictions.find(agent),
                             content.status};
    top_up(health.points, item.health.value * statuses.stat(Stat::healing),
           health.full(content.agent[item_tables.agents.at(agent).def].health));
    for (Gear& gear : item_tables.arsenals.at(agent).slots) {
        if (!gear.weapon) continue;
        const WeaponDef& weapon = content.weapon[*gear.weapon];
        top_up(gear.reserve, item.magazines * weapon.magazine, weapon.reserve.value_or(0).value);
    }
    if (!item.status) return useful;
    events.inflict(agent, *item.status, content.status, item_tables.agents.at(agent));
    return true;
}

}  // namespace sortie
