#include "shared/rules/status/status.hpp"

namespace sortie {

namespace {

constexpr std::size_t standard_statuses = enum_names<StandardStatus>.size();

Abilities usually_blocked_by(StandardStatus status) {
    switch (status) {
        case StandardStatus::downed:
        case StandardStatus::trapped: return every_ability.without(Abilities::of({Ability::look}));
        case StandardStatus::stunned: return every_ability;
        case StandardStatus::burning: break;
    }
    return {};
}

}  // namespace

void Condition::add(StatusBit status, const Catalogue<StatusDef>& catalogue) {
    statuses |= 1U << status;
    const bool standard = status < standard_statuses;
    const std::optional<DefId<StatusDef>> id =
        standard ? catalogue.find(enum_names<StandardStatus>.at(status))
                 : DefId<StatusDef>{static_cast<std::uint16_t>(status - standard_statuses)};
    const StatusDef def = id ? catalogue[*id] : StatusDef{};
    blocked = blocked |
              def.blocks.value_or(standard ? usually_blocked_by(static_cast<StandardStatus>(status))
                                           : Abilities{});
    enabled = enabled | def.enables;
    speed *= def.speed;
}

StatusBit bit_of(DefId<StatusDef> status, const Catalogue<StatusDef>& catalogue) {
    const auto& names = enum_names<StandardStatus>;
    const std::size_t place = std::ranges::find(names, catalogue.name(status)) - names.begin();
    return static_cast<StatusBit>(place < standard_statuses ? place
                                                            : standard_statuses + status.raw);
}

void restrain(Intent& intent, Abilities allowed, Aim last_aim, std::uint8_t held_slot) {
    if (allowed == every_ability) return;
    Buttons& buttons = intent.buttons;
    const auto needs = [&](Ability ability, auto&... wishes) {
        if (!allowed.has(ability)) ((wishes = {}), ...);
    };
    needs(Ability::move, intent.move);
    needs(Ability::look, intent.stick, buttons.lock_on);
    needs(Ability::jump, intent.jump);
    needs(Ability::dash, buttons.dash);
    needs(Ability::stance, buttons.crouch, buttons.sprint);
    needs(Ability::climb, intent.may_climb);
    needs(Ability::fire, intent.fire);
    needs(Ability::reload, buttons.reload, buttons.swap_projectile, intent.may_reload);
    needs(Ability::switch_weapon, buttons.drop);
    needs(Ability::scope, buttons.scope);
    needs(Ability::lock_on, buttons.lock_on);
    needs(Ability::melee, buttons.melee);
    needs(Ability::block, buttons.block);
    needs(Ability::use, buttons.use);
    if (!allowed.has(Ability::look)) intent.aim = last_aim;
    if (!allowed.has(Ability::switch_weapon)) intent.weapon = held_slot;
}

}  // namespace sortie
