#pragma once

#include <algorithm>
#include <array>

#include "shared/rules/combat/weapons/weapon_def.hpp"
#include "shared/rules/maybe_id.hpp"

namespace sortie {

struct Content;

inline constexpr std::size_t max_slots = 4;

/// One weapon, wherever it is: in a slot, in a dead hand or on the ground.
struct Gear {
    MaybeId<WeaponDef> weapon;
    std::uint8_t projectile = 0;  ///< Zero for the weapon's own; otherwise, which of its others.
    std::uint32_t serial = 0;     ///< No two in a match have the same.
    std::int32_t loaded = 0;
    std::int32_t reserve = 0;

    static Gear fresh(DefId<WeaponDef> weapon, std::uint32_t serial, const Content& content);
    DefId<ProjectileDef> projectile_of(const WeaponDef& def) const;
    bool has_ammunition(const WeaponDef& def) const {
        return !def.reserve || loaded > 0 || reserve > 0;
    }
};
SORTIE_FIELDS(Gear, weapon, projectile, serial, loaded, reserve);

/// The timers count the agent's own commands, not the match's ticks, so a client predicts them
/// exactly however late a command arrives.
struct Arsenal {
    Ticks cooldown = 0;  ///< Outlasts a switch, so that switching is no way to fire faster.
    Ticks drawing = 0;
    Ticks reloading = 0;
    std::uint8_t held = 0;
    bool trigger_spent = false;  ///< It has fired, and not been let go since.
    bool swap_held = false;
    bool scoped = false;
    bool lit = false;
    std::array<Gear, max_slots> slots;

    const Gear& in_hand() const { return slots[held % max_slots]; }
    Gear& in_hand() { return slots[held % max_slots]; }
    bool is_armed() const {
        return std::ranges::any_of(slots,
                                   [](const Gear& gear) { return static_cast<bool>(gear.weapon); });
    }
    /// Null for an empty hand.
    const WeaponDef* weapon(const Content& content) const;
    /// Null unless the weapon in hand has one.
    const ScopeDef* scope(const Content& content) const;
    const FlashlightDef* flashlight(const Content& content) const;
    /// Puts that slot in hand, which takes the weapon's time to draw.
    void draw(std::uint8_t slot, const Content& content);
};
SORTIE_FIELDS(Arsenal, cooldown, drawing, reloading, held, trigger_spent, swap_held, scoped, lit,
              slots);

/// One tick of switching, reloading and attachments.
void handle_weapon(Arsenal& arsenal, const Intent& intent, const Content& content);

/// For brains and bots: the slot of the loaded weapon with the least range that still reaches, or
/// else of the longest. The one held is kept a little beyond that, so no one switches to and fro.
std::uint8_t choose_slot(const Arsenal& arsenal, float distance, const Content& content);

}  // namespace sortie
