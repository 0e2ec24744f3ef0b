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

const StatusDef& def_of_status(StatusBit status, const Catalogue<StatusDef>& catalogue) {
    static const StatusDef plain;
    if (status >= standard_statuses) return catalogue.definitions.at(status - standard_statuses);
    const std::optional<DefId<StatusDef>> id =
        catalogue.find(enum_names<StandardStatus>.at(status));
    return id ? catalogue[*id] : plain;
}

std::string_view name_of_status(StatusBit status, const Catalogue<StatusDef>& catalogue) {
    if (status < standard_statuses) return enum_names<StandardStatus>.at(status);
    const std::size_t index = status - standard_statuses;
    return index < catalogue.names.size() ? std::string_view{catalogue.names[index]} : "";
}

void TimedStatuses::give(StatusBit status, Ticks duration, const Identity& source,
                         const Catalogue<StatusDef>& catalogue) {
    const auto keeps_it_off = [&](const TimedStatus& other) {
        return other.status != status &&
               std::ranges::any_of(
                   def_of_status(other.status, catalogue).removes,
                   [&](const Ref<StatusDef>& kept) { return bit_of(kept, catalogue) == status; });
    };
    if (std::ranges::any_of(list, keeps_it_off)) return;
    const StatusDef& def = def_of_status(status, catalogue);
    for (const Ref<StatusDef>& ended : def.removes) take(bit_of(ended, catalogue));

    const bool ends = def.lasts == StatusLife::duration;
    const Tick until = ends ? clock + std::max(duration, 0) : 0;
    const auto earlier = std::ranges::find(list, status, &TimedStatus::status);
    if (earlier == list.end()) {
        if (list.size() < most && (!ends || duration > 0))
            list.push_back({status, until, clock, 1, source});
        return;
    }
    earlier->source = source;
    earlier->stacks = static_cast<std::uint8_t>(std::min<int>(earlier->stacks + 1, def.max_stacks));
    if (ends && def.again == Reapplying::refresh) earlier->until = std::max(earlier->until, until);
    if (ends && def.again == Reapplying::extend) earlier->until += duration;
}

void TimedStatuses::take(StatusBit status, int stacks) {
    const auto found = std::ranges::find(list, status, &TimedStatus::status);
    if (found == list.end()) return;
    found->stacks = static_cast<std::uint8_t>(std::max(found->stacks - stacks, 0));
    if (found->stacks == 0) list.erase(found);
}

int StatusSet::stacks(StatusBit status) const {
    int found = 0;
    for_each([&](StatusBit other, int count) { found = other == status ? count : found; });
    return found;
}

float StatusSet::modified(Stat which, float base, MaybeId<DamageTypeDef> type) const {
    constexpr float greatest = 1e9F;
    float product = 1;
    for_each([&](StatusBit status, int count) {
        for (const Modifier& modifier : def_of_status(status, catalogue).modifiers) {
            if (modifier.stat != which ||
                (modifier.damage_type && MaybeId<DamageTypeDef>::of(*modifier.damage_type) != type))
                continue;
            base += modifier.add * static_cast<float>(count);
            for (int stack = 0; stack < count; ++stack)
                product = std::min(product * modifier.multiply, greatest);
        }
    });
    return std::clamp(base * product, 0.0F, greatest);
}

Condition StatusSet::sum() const {
    constexpr float fastest = 100;
    Condition total{
        .blocked = condition.tied, .tied = condition.tied, .imposed = condition.imposed};
    for_each([&](StatusBit status, int count) {
        for (int stack = 0; stack < count; ++stack) {
            total.add(status, catalogue);
            total.speed = std::min(total.speed, fastest);
        }
    });
    total.speed = std::min(total.speed * stat(Stat::speed), fastest);
    return total;
}

void Condition::add(StatusBit status, const Catalogue<StatusDef>& catalogue) {
    if (status < 32) statuses |= 1U << status;
    const bool standard = status < standard_statuses;
    const StatusDef& def = def_of_status(status, catalogue);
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
