#include "shared/rules/combat/weapons/arsenal.hpp"

#include "shared/core/tick.hpp"
#include "shared/rules/content.hpp"

namespace sortie {

namespace {

template <class Fitting>
const Fitting* fitted(const WeaponDef* def, std::optional<Fitting> AttachmentDef::* kind,
                      const Content& content) {
    if (!def) return nullptr;
    for (const Ref<AttachmentDef>& attachment : def->attachments) {
        if (const std::optional<Fitting>& fitting = content.attachment[attachment].*kind)
            return &*fitting;
    }
    return nullptr;
}

bool can_reload(const Gear& gear, const WeaponDef& def) {
    return gear.loaded < def.magazine && (!def.reserve || gear.reserve > 0);
}

void refill(Gear& gear, const WeaponDef& def) {
    const std::int32_t room = def.magazine - std::clamp<std::int32_t>(gear.loaded, 0, def.magazine);
    const std::int32_t rounds = def.reserve ? std::clamp(gear.reserve, 0, room) : room;
    gear.loaded += rounds;
    if (def.reserve) gear.reserve -= rounds;
}

void run_reload(Arsenal& arsenal, const Intent& intent, const WeaponDef& def) {
    Gear& gear = arsenal.in_hand();
    const bool swap_pressed = intent.buttons.swap_projectile && !arsenal.swap_held;
    if (!intent.may_reload) {
        arsenal.reloading = 0;
    } else if (swap_pressed && !def.other_projectiles.empty()) {
        gear.projectile =
            static_cast<std::uint8_t>((gear.projectile + 1) % (def.other_projectiles.size() + 1));
        arsenal.drawing = std::max(arsenal.drawing, def.reload_time.ticks);
    } else if (arsenal.reloading > 0) {
        if (--arsenal.reloading == 0) refill(gear, def);
    } else if ((intent.buttons.reload || gear.loaded == 0) && can_reload(gear, def)) {
        arsenal.reloading = def.reload_time.ticks;
    }
}

}  // namespace

Gear Gear::fresh(DefId<WeaponDef> weapon, std::uint32_t serial, const Content& content) {
    const WeaponDef& def = content.weapon[weapon];
    return {.weapon = MaybeId<WeaponDef>::of(weapon),
            .serial = serial,
            .loaded = def.magazine,
            .reserve = def.reserve.value_or(0)};
}

DefId<ProjectileDef> Gear::projectile_of(const WeaponDef& def) const {
    const bool swapped = projectile > 0 && projectile <= def.other_projectiles.size();
    return swapped ? def.other_projectiles[projectile - 1] : def.projectile;
}

const WeaponDef* Arsenal::weapon(const Content& content) const {
    return in_hand().weapon ? &content.weapon[*in_hand().weapon] : nullptr;
}

const ScopeDef* Arsenal::scope(const Content& content) const {
    return fitted(weapon(content), &AttachmentDef::scope, content);
}

const FlashlightDef* Arsenal::flashlight(const Content& content) const {
    return fitted(weapon(content), &AttachmentDef::flashlight, content);
}

void Arsenal::draw(std::uint8_t slot, const Content& content) {
    held = slot;
    const WeaponDef* def = weapon(content);
    drawing = def ? def->draw_time.ticks : 0;
    reloading = 0;
}

void handle_weapon(Arsenal& arsenal, const Intent& intent, const Content& content) {
    count_down(arsenal.cooldown);
    count_down(arsenal.drawing);
    if (intent.weapon != arsenal.held && intent.weapon < max_slots &&
        arsenal.slots.at(intent.weapon).weapon) {
        arsenal.draw(intent.weapon, content);
    }
    const WeaponDef* def = arsenal.weapon(content);
    if (def) run_reload(arsenal, intent, *def);
    arsenal.swap_held = intent.buttons.swap_projectile;
    arsenal.scoped = intent.buttons.scope && arsenal.scope(content) != nullptr;
    arsenal.lit = intent.buttons.light && arsenal.flashlight(content) != nullptr;
}

std::uint8_t choose_slot(const Arsenal& arsenal, float distance, const Content& content) {
    const auto best_at = [&](float reach) {
        const auto rank = [&](const Gear& gear) {
            if (!gear.weapon) return std::pair{3, 0.0F};
            const WeaponDef& def = content.weapon[*gear.weapon];
            if (!gear.has_ammunition(def)) return std::pair{2, 0.0F};
            return std::pair{def.range < reach ? 1 : 0, std::abs(def.range - reach)};
        };
        return static_cast<std::uint8_t>(std::ranges::min_element(arsenal.slots, {}, rank) -
                                         arsenal.slots.begin());
    };
    return best_at(distance * 1.25F) == arsenal.held ? arsenal.held : best_at(distance);
}

}  // namespace sortie
