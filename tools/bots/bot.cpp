#include "tools/bots/bot.hpp"

#include "sim/ai/navigation/edges.hpp"

namespace sortie {
namespace {

const AgentDef& def_of(const Round& round) {
    return round.content().agent[round.self().identity.def];
}

/// The nearest living enemy for which `wanted` holds.
template <class Test>
const SeenAgent* nearest_enemy(const Round& round, std::span<const SeenAgent> agents, Vec3 from,
                               float within, const Test& wanted) {
    const SeenAgent* nearest = nullptr;
    for (const SeenAgent& agent : agents) {
        if (agent.gone || !round.content().match.are_hostile(round.self().identity, agent.status))
            continue;
        const float away = distance(from, agent.body.centre());
        if (away >= within || !wanted(agent)) continue;
        nearest = &agent;
        within = away;
    }
    return nearest;
}

const SeenAgent* downed_teammate(const Round& round, std::span<const SeenAgent> agents) {
    const auto found = std::ranges::find_if(agents, [&](const SeenAgent& agent) {
        return !agent.gone &&
               round.content().match.are_allied(round.self().identity, agent.status) &&
               Condition{agent.status.looks.statuses}.has(StandardStatus::downed);
    });
    return found == agents.end() ? nullptr : &*found;
}

bool is_carrying(const Round& round) {
    const AgentView* own = round.view().agents.find(round.self().identity.entity);
    return own != nullptr && own->status.action == Action::carrying;
}

bool is_at_usable(const Round& round) {
    const Waypoint& waypoint = round.briefing().waypoint;
    return waypoint.errand == WaypointTask::use && !is_errand(waypoint) &&
           distance(def_of(round).body.eye(round.self().body), waypoint.position.value()) <
               def_of(round).hands.reach * 0.9F;
}

AttackTarget as_target(const SeenAgent& agent) {
    return {agent.body, flat(agent.velocity)};
}

std::optional<ErrandPlan> errand_of(const Round& round, std::span<const SeenAgent> agents,
                                    const SeenAgent* target) {
    const Waypoint& waypoint = round.briefing().waypoint;
    if (!is_errand(waypoint)) return std::nullopt;
    const OwnState& self = round.self();
    ErrandRunner runner{.self = self.identity,
                        .body = self.body,
                        .arsenal = self.arsenal,
                        .hands_full = is_carrying(round),
                        .now = round.snapshot_tick()};
    if (target) runner.threat = target->body.centre();
    if (const auto agent = std::ranges::find(agents, waypoint.subject, &SeenAgent::id);
        agent != agents.end())
        runner.subject = as_target(*agent);
    if (const PropView* prop = round.view().props.find(waypoint.subject))
        runner.subject = target_of(round.content().prop[prop->def], prop->position.value());
    const std::span<const Fixture> fixtures = round.collision().fixtures();
    if (const WallView* wall = round.view().walls.find(waypoint.subject);
        wall && wall->fixture < fixtures.size())
        runner.subject = target_of(fixtures[wall->fixture].box, self.body.position);
    return plan_errand(waypoint, runner, round.collision(), round.content());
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
    const OwnState& self = round.self();
    if (!self.identity.entity) return {};
    const std::vector<SeenAgent> agents = round.agents();
    const SeenAgent* target = pick_target(round, agents);
    const SeenAgent* patient = downed_teammate(round, agents);
    const std::optional<ErrandPlan> errand =
        patient ? std::nullopt : errand_of(round, agents, target);
    move(round, agents, target, errand, patient);

    const bool reviving = patient != nullptr && distance(self.body.position, patient->body.foot) <
                                                    def_of(round).hands.reach * 0.7F;
    const bool at_object = errand ? errand->use == UseButton::working
                                  : target == nullptr && patient == nullptr && is_at_usable(round);
    if (reviving || at_object) controls_.move = {};
    controls_.jump = !walker_.is_near_link(self.body.position) && wants_to_jump(round);
    controls_.fire = false;

    bool use = holds_use(round, at_object) || reviving;
    if (errand) {
        use = use || errand->use == UseButton::pressed;
        // A jump would take it out of reach.
        controls_.jump = controls_.jump && errand->goal.has_value();
    } else if (is_carrying(round) && !is_carrier(round.briefing().waypoint, self.identity.entity)) {
        // Full hands cannot fire, so it presses again to throw whatever it has come to hold.
        use = !controls_.buttons.use;
    }
    const std::optional<Attack> attack = errand ? errand->attack : std::nullopt;
    const bool calm = target == nullptr && !attack;
    controls_.buttons = {.sprint = calm && (!errand || errand->distant),
                         .reload = calm,
                         .use = use,
                         .proceed = true};
    if (attack) {
        carry_out(*attack);
    } else if (target) {
        carry_out(plan_attack(def_of(round), self.body, self.arsenal, as_target(*target),
                              round.content()));
    }
    abilities_.play(round, agents, target, until_look_ == def_of(round).senses.interval.ticks,
                    controls_);
    take_link(round);
    return controls_;
}

NavQuery& Bot::nav_of(const Round& round) {
    NavQuery& nav = map_->nav_for(round.level());
    nav.shut(round.briefing().standing.shut);
    return nav.for_body(def_of(round).body.nav_size());
}

/// A link comes before all else that it would do with its feet.
void Bot::take_link(const Round& round) {
    const OwnState& self = round.self();
    const Collision::Moment then = round.collision().at(self.ride.clock);
    Intent intent{.move = controls_.move, .buttons = controls_.buttons, .jump = controls_.jump};
    intent.aim = {Angle::of(controls_.yaw), Angle::of(controls_.pitch)};
    const Aim aim = intent.aim;
    const Crosser crosser{self.identity.entity, def_of(round),     self.body,
                          self.agility,         self.traversal,    self.ride.mover,
                          self.condition.speed, round.collision(), round.content().match};
    const NavQuery& nav = nav_of(round);
    walker_.take_link(nav, crosser, intent);
    controls_.move = walker_.is_on_link() ? intent.move
                                          : keep_from_edges(intent.move, crosser,
                                                            round.level()->kill_zones, nav, ahead_);
    // It hops when it is hindered, and beside a ledge it could come down anywhere.
    if (controls_.move != intent.move) intent.jump = false;
    controls_.jump = intent.jump;
    controls_.buttons = intent.buttons;
    controls_.buttons.use = intent.buttons.use || intent.operates;
    if (intent.aim.yaw.raw != aim.yaw.raw)
        controls_.yaw = static_cast<float>(intent.aim.yaw.degrees());
}

void Bot::send_messages(Client& client) {
    const Round* round = client.round();
    if (round == nullptr) return;
    const std::vector<MessageDef>& defs = round->content().message.definitions;
    if (std::exchange(messages_round_, round->number()) != round->number()) messages_due_.clear();
    messages_due_.resize(defs.size());
    for (std::size_t i = 0; i < defs.size(); ++i) {
        const std::vector<Bytes>& payloads = defs[i].bot_payloads.value;
        if (payloads.empty() || round->snapshot_tick() < messages_due_[i]) continue;
        // The first waits for its interval too.
        if (std::exchange(messages_due_[i], round->snapshot_tick() + defs[i].bot_interval.ticks) ==
            0)
            continue;
        client.send_message(DefId<MessageDef>{static_cast<std::uint16_t>(i)},
                            payloads[random_.below(payloads.size())]);
    }
}

void Bot::move(const Round& round, std::span<const SeenAgent> agents, const SeenAgent* target,
               const std::optional<ErrandPlan>& errand, const SeenAgent* patient) {
    const Vec3 position = round.self().body.position;
    NavQuery& nav = nav_of(round);
    if (std::exchange(walker_round_, round.number()) != round.number()) walker_ = {};
    if (const FixtureSet& shut = round.briefing().standing.shut; shut_ != shut) {
        shut_ = shut;
        walker_.plan_again();
    }
    walker_.allow(
        link_limits_of(def_of(round), round.self().condition.speed, round.content().match));
    if (errand && (!errand->goal || errand->direct) && !walker_.is_near_link(position)) {
        controls_.move = normalised(flat(errand->goal.value_or(position) - position));
        walker_.plan_again();
        return;
    }

    Vec3 goal = errand ? goal_on_navmesh(errand->goal.value_or(position), nav) : position;
    if (!errand) goal = patient ? patient->body.foot : pick_goal(round, target);
    const Vec3 heading = walker_.heading(nav, position, goal);
    // Near a narrow place such as a ladder, shying from teammates would keep all of them from it.
    const bool shies = patient == nullptr && (!errand || errand->distant) &&
                       (target != nullptr || !walker_.is_near_link(position)) &&
                       round.collision().movers_near(def_of(round).body.at(position), 2).empty();
    // On an errand it must get past its enemies, and so shies from them only a little.
    const float shyness = target != nullptr && !errand ? 1 : 0.4F;
    controls_.move = limited(heading + (shies ? evasion(round, agents) * shyness : Vec3{}), 1);
}

/// A press that nothing answered is made again, now and then.
bool Bot::holds_use(const Round& round, bool at_object) {
    const Waypoint& waypoint = round.briefing().waypoint;
    Ticks longest = 15 * round.content().match.tick_rate;
    if (const UsableView* object =
            is_errand(waypoint) ? round.view().usables.find(waypoint.subject) : nullptr) {
        at_object = at_object && object->ready;
        longest =
            round.content().usable[object->def].hold.ticks + 2 * round.content().match.tick_rate;
    }
    held_use_ = at_object ? (held_use_ + 1) % longest : 0;
    return held_use_ > 0;
}

const SeenAgent* Bot::pick_target(const Round& round, std::span<const SeenAgent> agents) {
    const AgentDef& def = def_of(round);
    const Vec3 eye = def.body.eye(round.self().body);
    const bool looks = --until_look_ <= 0;
    if (looks) until_look_ = def.senses.interval.ticks;
    const SeenAgent* target =
        nearest_enemy(round, agents, eye, def.senses.sight_range, [&](const SeenAgent& enemy) {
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

void Bot::carry_out(const Attack& attack) {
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
