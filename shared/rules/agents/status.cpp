#include "shared/rules/agents/status.hpp"

namespace sortie {

namespace {

constexpr std::size_t standard_statuses = enum_names<StandardStatus>.size();

Capabilities usually_blocked_by(StandardStatus status) {
    switch (status) {
        case StandardStatus::downed:
        case StandardStatus::trapped:
            return every_capability.without(Capabilities::of({Capability::look}));
        case StandardStatus::stunned: return every_capability;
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
                                           : Capabilities{});
    enabled = enabled | def.enables;
    speed *= def.speed;
}

StatusBit bit_of(DefId<StatusDef> status, const Catalogue<StatusDef>& catalogue) {
    const auto& names = enum_names<StandardStatus>;
    const std::size_t place = std::ranges::find(names, catalogue.name(status)) - names.begin();
    return static_cast<StatusBit>(place < standard_statuses ? place
                                                            : standard_statuses + status.raw);
}

void restrain(Intent& intent, Capabilities allowed, Aim last_aim, std::uint8_t held_slot) {
    if (allowed == every_capability) return;
    Buttons& buttons = intent.buttons;
    const auto needs = [&](Capability capability, auto&... wishes) {
        if (!allowed.has(capability)) ((wishes = {}), ...);
    };
    needs(Capability::move, intent.move);
    needs(Capability::look, intent.stick, buttons.lock_on);
    needs(Capability::jump, intent.jump);
    needs(Capability::dash, buttons.dash);
    needs(Capability::stance, buttons.crouch, buttons.sprint);
    needs(Capability::climb, intent.may_climb);
    needs(Capability::fire, intent.fire);
    needs(Capability::reload, buttons.reload, buttons.swap_projectile, intent.may_reload);
    needs(Capability::switch_weapon, buttons.drop);
    needs(Capability::scope, buttons.scope);
    needs(Capability::lock_on, buttons.lock_on);
    needs(Capability::melee, buttons.melee);
    needs(Capability::block, buttons.block);
    needs(Capability::use, buttons.use);
    if (!allowed.has(Capability::look)) intent.aim = last_aim;
    if (!allowed.has(Capability::switch_weapon)) intent.weapon = held_slot;
}

}  // namespace sortie
