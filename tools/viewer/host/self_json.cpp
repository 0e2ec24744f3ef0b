#include "tools/viewer/host/self_json.hpp"

namespace sortie::viewer {
namespace {

Json slots_json(const OwnState& self, const Content& content) {
    Json slots = Json::array();
    for (std::size_t index = 0; index < max_slots; ++index) {
        const Gear& gear = self.arsenal.slots[index];
        Json& slot = slots.emplace_back();
        if (!gear.weapon) continue;
        const WeaponDef& weapon = content.weapon[*gear.weapon];
        slot["name"] = content.weapon.name(*gear.weapon);
        if (weapon.magazine > 0) slot["loaded"] = gear.loaded;
        if (weapon.reserve) slot["reserve"] = gear.reserve;
        if (weapon.heat) slot["heat"] = self.handling.heat[index];
        slot["overheated"] = self.handling.is_overheated(static_cast<std::uint8_t>(index));
    }
    return slots;
}

Json abilities_json(const AbilityUser& user) {
    const Content& content = user.content;
    Json list = Json::array();
    user.for_each_ability([&](const Ref<AbilityDef>& ability) {
        const AbilityDef& def = content.ability[ability];
        if (!def.button) return;
        list.push_back({{"name", ability.name},
                        {"button", def.button->name},
                        {"charges", user.caster.charges_left(ability.id, content)},
                        {"most_charges", def.charges.value},
                        {"ticks_to_charge", user.caster.until_next_charge(ability.id)},
                        {"blocker", name_of(user.objection(ability.id))}});
    });
    return list;
}

Json statuses_json(const Round& round) {
    const TimedStatuses& given = round.self().statuses;
    Json list = Json::array();
    for (const auto& [name, stacks] : round.statuses_of(round.self().identity.entity)) {
        Tick left = 0;
        for (const TimedStatus& timed : given.list) {
            if (timed.until > 0 && name_of_status(timed.status, round.content().status) == name)
                left = timed.until - given.clock;
        }
        list.push_back({{"name", name}, {"stacks", stacks}, {"ticks_left", left}});
    }
    return list;
}

Json hostile_factions(const Identity& own, const Content& content) {
    const std::vector<std::string_view> names = faction_names(content);
    Json hostile = Json::array();
    for (std::size_t raw = 1; raw < names.size(); ++raw) {
        if (content.match.are_hostile(own, Faction{static_cast<std::uint16_t>(raw)}))
            hostile.push_back(names[raw]);
    }
    return hostile;
}

/// What the `use` button would do now. It tries things in the order of sim/scene/interaction.hpp.
class UsePrompt {
public:
    explicit UsePrompt(const Round& round) : round_(round) {}

    Json find() const {
        for (const auto step : {&UsePrompt::load, &UsePrompt::patient, &UsePrompt::object,
                                &UsePrompt::weapon, &UsePrompt::prop}) {
            if (Json prompt = (this->*step)(); !prompt.is_null()) return prompt;
        }
        return nullptr;
    }

private:
    static Json prompt(const char* verb, EntityId id, std::string_view name, Vec3 position,
                       Ticks hold = 0) {
        return {{"verb", verb},
                {"id", id.raw},
                {"name", name},
                {"position", to_json_value(position)},
                {"hold", hold}};
    }

    bool can_reach(Vec3 place) const {
        return distance(eye_, place) <= def_.hands.reach &&
               !round_.collision().blocked(eye_, place);
    }

    Json load() const {
        for (const auto& [id, prop] : round_.view().props) {
            if (prop.carrier == self_.identity.entity)
                return prompt("throw", id, content_.prop.name(prop.def), prop.position.value());
        }
        return nullptr;
    }

    Json patient() const {
        for (const SeenAgent& other : round_.agents()) {
            const Ticks time = content_.agent[other.status.def].health.revive_time.ticks;
            if (Condition{other.status.looks.statuses}.has(StandardStatus::downed) &&
                content_.match.are_allied(other.status, self_.identity) &&
                can_reach(other.body.centre()))
                return prompt("revive", other.id, "", other.body.centre(), time);
        }
        return nullptr;
    }

    Json object() const {
        for (const auto& [id, usable] : round_.view().usables) {
            if (usable.ready && can_reach(usable.position.value()))
                return prompt("use", id, content_.usable.name(usable.def), usable.position.value(),
                              content_.usable[usable.def].hold.ticks);
        }
        return nullptr;
    }

    Json weapon() const {
        Json nearest;
        float least = content_.pickups.reach;
        for (const auto& [id, pickup] : round_.view().pickups) {
            const Vec3 place = pickup.position.value();
            const float away = def_.body.at(self_.body).distance_to(place);
            if (!pickup.weapon || def_.slots == 0 || away > least) continue;
            nearest = prompt("take", id, content_.weapon.name(*pickup.weapon), place);
            least = away;
        }
        return nearest;
    }

    Json prop() const {
        for (const auto& [id, prop] : round_.view().props) {
            if (!prop.carrier && content_.prop[prop.def].carriable &&
                can_reach(prop.position.value()))
                return prompt("lift", id, content_.prop.name(prop.def), prop.position.value());
        }
        return nullptr;
    }

    const Round& round_;
    const Content& content_ = round_.content();
    const OwnState& self_ = round_.self();
    const AgentDef& def_ = content_.agent[self_.identity.def];
    Vec3 eye_ = def_.body.eye(self_.body);
};

}  // namespace

Json self_json(const Round& round) {
    const OwnState& self = round.self();
    if (!self.identity.entity) return nullptr;
    const Content& content = round.content();
    const AbilityUser user = round.abilities();
    const AgentDef& def = user.def;
    const bool downed = self.condition.has(StandardStatus::downed);
    return {{"id", self.identity.entity.raw},
            {"eye", to_json_value(def.body.eye(round.smoothed_position(), self.body.stance))},
            {"health", self.health},
            {"max_health", user.statuses.stat(Stat::health, def.health.points)},
            {"shield", self.shield},
            {"max_shield", user.statuses.stat(Stat::shield, def.health.shield.points)},
            {"stamina", 1 - self.agility.fatigue / std::max(def.stamina.points.value, 1.0F)},
            {"downed", downed},
            {"held", self.arsenal.held},
            {"reloading", self.arsenal.reloading > 0},
            {"scoped", self.arsenal.scoped},
            {"aimed_at", round.sighting().agent.raw},
            {"slots", slots_json(self, content)},
            {"abilities", abilities_json(user)},
            {"statuses", statuses_json(round)},
            {"faction", faction_names(content).at(faction_of(self.identity).raw)},
            {"hostile", hostile_factions(self.identity, content)},
            {"prompt", downed ? Json{} : UsePrompt{round}.find()}};
}

}  // namespace sortie::viewer
