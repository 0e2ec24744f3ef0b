#include "tools/bots/bot.hpp"

#include "shared/rules/ai/attack.hpp"

namespace sortie {
namespace {

const AgentDef& def_of(const Round& round) {
    return round.content().agent[round.self().identity.def];
}

/// The nearest living enemy for which `wanted` holds.
template <class Test>
const SeenAgent* nearest_enemy(std::span<const SeenAgent> agents, Vec3 from, float within,
                               const Test& wanted) {
    const SeenAgent* nearest = nullptr;
    for (const SeenAgent& agent : agents) {
        if (agent.gone || agent.status.team != Team::enemies) continue;
        const float away = distance(from, agent.body.centre());
        if (away >= within || !wanted(agent)) continue;
        nearest = &agent;
        within = away;
    }
    return nearest;
}

const SeenAgent* downed_teammate(std::span<const SeenAgent> agents) {
    const auto found = std::ranges::find_if(agents, [](const SeenAgent& agent) {
        return !agent.gone && agent.status.team == Team::players &&
               Condition{agent.status.looks.statuses}.has(StandardStatus::downed);
    });
    return found == agents.end() ? nullptr : &*found;
}

bool is_carrying(const Round& round) {
    const AgentView* own = round.view().agents.find(round.self().identity.entity);
    return own != nullptr && own->status.action == Action::carrying;
}

constexpr int longest_use_seconds = 15;

bool is_at_usable(const Round& round) {
    const Waypoint& waypoint = round.briefing().waypoint;
    return waypoint.errand == WaypointTask::use &&
           distance(def_of(round).body.eye(round.self().body), waypoint.position.value()) <
               def_of(round).hands.reach * 0.9F;
}

/// Gives a push away from other agents, and out of fires.
Vec3 evasion(const Round& round, std::span<const SeenAgent> agents) {
    Vec3 push;
    const auto keep_from = [&](Vec3 position, float room) {
        const Vec3 offset = round.self().body.position - position;
        const float closeness = 1 - length(offset) / room;
        if (closeness > 0) push += normalised(flat(offset)) * (2 * closeness);
    };
    for (const SeenAgent& agent : agents) keep_from(agent.body.foot, agent.body.radius + 1.5F);
    for (const auto& [host, fire] : round.view().fires) {
        if (host != round.self().identity.entity)
            keep_from(fire.position.value(), fire.radius.value() + 2);
    }
    return push;
}

}  // namespace

NavQuery& BotMap::nav_for(const std::shared_ptr<const ClientLevel>& level) {
    if (const auto known = navs_.find(level); known != navs_.end()) return known->second;
    if (navs_.size() == AssetLibrary::capacity) navs_.clear();
    return navs_.try_emplace(level, NavMesh{level->baked, level->ladders}).first->second;
}

Controls Bot::play(const Round& round) {
    if (!round.self().identity.entity) return {};
    const Vec3 position = round.self().body.position;
    const std::vector<SeenAgent> agents = round.agents();
    const SeenAgent* target = pick_target(round, agents);

    NavQuery& nav = map_->nav_for(round.level());
    nav.shut(round.briefing().standing.shut_doors & every_door);
    const std::pair ways{round.number(), round.briefing().standing.shut_doors};
    if (std::exchange(ways_, ways) != ways) walker_ = {};
    const SeenAgent* patient = downed_teammate(agents);
    const Vec3 goal = patient ? patient->body.foot : pick_goal(round, target);
    const Vec3 heading = walker_.heading(nav, position, goal);
    const bool reviving = patient != nullptr &&
                          distance(position, patient->body.foot) < def_of(round).hands.reach * 0.7F;
    const bool using_object = target == nullptr && patient == nullptr && is_at_usable(round);
    // Near a narrow place such as a ladder, shying from teammates would keep all of them from it.
    const bool shies =
        patient == nullptr && (target != nullptr || !walker_.is_near_ladder(position));
    controls_.move =
        reviving || using_object
            ? Vec3{}
            : limited(heading + (shies ? evasion(round, agents) * (target ? 1 : 0.4F) : Vec3{}), 1);
    controls_.jump = !walker_.is_near_ladder(position) && wants_to_jump(round);
    controls_.fire = false;

    // A press that nothing answered is made again, now and then.
    held_use_ = using_object
                    ? (held_use_ + 1) % (longest_use_seconds * round.content().match.tick_rate)
                    : 0;
    // Full hands cannot fire, so it presses again to throw whatever it has come to hold.
    const bool use = is_carrying(round) ? !controls_.buttons.use : reviving || held_use_ > 0;
    controls_.buttons = {
        .sprint = target == nullptr, .reload = target == nullptr, .use = use, .proceed = true};
    if (target) aim_at(round, *target);
    return controls_;
}

const SeenAgent* Bot::pick_target(const Round& round, std::span<const SeenAgent> agents) {
    const AgentDef& def = def_of(round);
    const Vec3 eye = def.body.eye(round.self().body);
    const bool looks = --until_look_ <= 0;
    if (looks) until_look_ = def.senses.interval.ticks;
    const SeenAgent* target =
        nearest_enemy(agents, eye, def.senses.sight_range, [&](const SeenAgent& enemy) {
            return looks ? !round.collision().blocked(eye, enemy.body.centre())
                         : enemy.id == target_;
        });
    target_ = target ? target->id : EntityId{};
    return target;
}

Vec3 Bot::pick_goal(const Round& round, const SeenAgent* target) {
    const BrainDef& brain = def_of(round).brain;
    const Vec3 position = round.self().body.position;
    if (target && distance(position, target->body.foot) < brain.fighting_distance * 1.2F) {
        if (random_.chance(1 / static_cast<float>(brain.strafe_time.ticks))) circling_ = -circling_;
        const Vec3 ahead = normalised(flat(target->body.foot - position));
        return position + cross(ahead, up(circling_)) * 3;
    }
    if (target) return target->body.foot;
    const Waypoint& waypoint = round.briefing().waypoint;
    return waypoint.errand == WaypointTask::none ? position : waypoint.position.value();
}

void Bot::aim_at(const Round& round, const SeenAgent& target) {
    const OwnState& self = round.self();
    const Attack attack = plan_attack(def_of(round), self.body, self.arsenal,
                                      {target.body, flat(target.velocity)}, round.content());
    controls_.yaw = static_cast<float>(attack.aim.yaw.degrees());
    controls_.pitch = static_cast<float>(attack.aim.pitch.degrees());
    controls_.weapon = attack.weapon;
    controls_.fire = attack.fire;
    controls_.buttons.melee = attack.melee;
    controls_.buttons.scope = attack.scope;
}

/// A bot jumps when something is in its way, and now and then as people do.
bool Bot::wants_to_jump(const Round& round) {
    constexpr float idle_jumps_per_second = 0.1F;
    const MatchRules& rules = round.content().match;
    const float wanted_speed = length(controls_.move) * def_of(round).body.speed;
    hindered_ = length(flat(round.self().body.velocity)) < wanted_speed * 0.4F ? hindered_ + 1 : 0;
    if (hindered_ < rules.tick_rate / 2)
        return random_.chance(idle_jumps_per_second * rules.tick_seconds());
    hindered_ = 0;
    circling_ = -circling_;
    return true;
}

}  // namespace sortie
