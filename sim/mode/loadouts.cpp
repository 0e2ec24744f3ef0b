#include "sim/mode/loadouts.hpp"

#include <algorithm>
#include <optional>

namespace sortie {
namespace {

/// Gives zero for a weapon whose rounds never run out.
std::int32_t most_rounds(const WeaponDef& def) {
    return def.reserve ? def.magazine.value + def.reserve->value : 0;
}

/// Gives the least share that any of the loadout's weapons has left, or nothing if none can run
/// out. One that was dropped has none, since it could be picked up again.
std::optional<float> ammunition_share_of(const Kit& kit, const Content& content) {
    std::optional<float> least;
    for (const Ref<WeaponDef>& weapon :
         weapons_for(kit.loadout, agent_for(kit.loadout, content), content)) {
        const std::int32_t most = most_rounds(content.weapon[weapon]);
        if (most == 0) continue;
        const auto gear =
            std::ranges::find(kit.weapons, MaybeId<WeaponDef>::of(weapon.id), &Gear::weapon);
        const std::int32_t rounds = gear == kit.weapons.end() ? 0 : gear->loaded + gear->reserve;
        least = std::clamp(static_cast<float>(rounds) / static_cast<float>(most), 0.0F,
                           least.value_or(1));
    }
    return least;
}

void ration_ammunition(const Kit& kit, Seat& seat, Arsenal& arsenal, const Content& content) {
    seat.ammunition_share = ammunition_share_of(kit, content).value_or(seat.ammunition_share);
    const bool needs_reload = std::ranges::any_of(kit.weapons, [&](const Gear& gear) {
        return gear.weapon && gear.loaded < content.weapon[*gear.weapon].magazine;
    });
    for (Gear& gear : arsenal.slots) {
        if (!gear.weapon) continue;
        if (needs_reload) gear.loaded = 0;
        const WeaponDef& def = content.weapon[*gear.weapon];
        const std::int32_t most = most_rounds(def);
        if (most == 0) continue;
        const std::int32_t rounds =
            math::floor_to_int(seat.ammunition_share * static_cast<float>(most));
        // What the reserve has no room for stays in the magazine.
        const std::int32_t overflow = rounds - (most - def.magazine.value);
        gear.loaded = std::min(std::max(gear.loaded, overflow), rounds);
        gear.reserve = rounds - gear.loaded;
    }
}

}  // namespace

std::span<const Ref<WeaponDef>> weapons_for(MaybeId<LoadoutDef> loadout, DefId<AgentDef> agent,
                                            const Content& content) {
    const bool own = loadout && !content.loadout[*loadout].weapons.empty();
    return own ? content.loadout[*loadout].weapons : content.agent[agent].weapons;
}

void pass_on_kit(const Kit& kit, Seat& seat, Health& health, Arsenal& arsenal,
                 const Content& content) {
    const auto full_health = [&](MaybeId<LoadoutDef> loadout) {
        return content.agent[agent_for(loadout, content)].health.points.value;
    };
    if (kit.health > 0)
        health.points = kit.health * (full_health(seat.loadout) / full_health(kit.loadout));
    if (!kit.packed) return;
    if (kit.loadout == seat.loadout) {
        arsenal.slots = kit.weapons;
    } else {
        ration_ammunition(kit, seat, arsenal, content);
    }
}

}  // namespace sortie
