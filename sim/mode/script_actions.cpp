#include "sim/mode/script_actions.hpp"

namespace sortie {

namespace {

void send_as_bot(std::uint8_t seat, World& world, Events& events, const Content& content) {
    for (std::uint16_t raw = 0; std::cmp_less(raw, content.message.definitions.size()); ++raw) {
        const MessageDef& def = content.message.definitions[raw];
        const std::vector<Bytes>& payloads = def.bot_payloads.value;
        if (payloads.empty() || (world.now - world.run.began) % def.bot_interval.ticks != 0)
            continue;
        events.client_message.push_back(
            {{raw}, seat, payloads[world.random.brains.below(payloads.size())]});
    }
}

bool is_heard_now(const MessageDef& def, const World& world) {
    return !def.during || world.story.plot.objective == MaybeId<ObjectiveDef>::of(def.during->id) ||
           std::ranges::any_of(world.scripts.objectives, [&](const ObjectiveView& shown) {
               return shown.def == def.during->id && shown.state == ObjectiveState::active;
           });
}

void shoot_for_script(const PendingAction& action, const Identity& agent, const World& world,
                      Events& events, const Content& content) {
    const Vec3 eye = content.agent[agent.def].body.eye(world.bodies.at(agent.entity));
    Shot& shot = events.shot.emplace_back(Shot{.owner = agent,
                                               .origin = eye,
                                               .aim = Aim::along(action.position - eye),
                                               .target = action.source.entity,
                                               .aim_point = action.position,
                                               .projectile = *action.projectile,
                                               .pellet = Shot::unpredicted});
    if (action.pattern) shot.pattern = *action.pattern;
}

void act_on_agent(const PendingAction& action, const Identity& agent, World& world, Events& events,
                  const Content& content) {
    if (action.kind == PendingKind::announce) events.spawn.push_back(agent);
    if (action.projectile) shoot_for_script(action, agent, world, events, content);
    if (action.item)
        give_item(content.item[*action.item], agent.entity,
                  {world.health, world.arsenals, world.agents, world.bodies, world.conditions,
                   world.afflictions},
                  events, content);
    if (action.status)
        events.infliction.push_back(
            {agent.entity, bit_of(*action.status, content.status),
             std::max(
                 math::round_to_int(static_cast<double>(action.amount) * content.match.tick_rate),
                 1),
             action.source});
}

}  // namespace

void take_messages(World& world, Events& events, std::span<const Command> commands,
                   const Content& content) {
    const std::vector<Seat>& seats = world.seats.list;
    for (const Command& command : commands) {
        if (command.kind != CommandKind::message || command.seat >= seats.size()) continue;
        const MaybeId<MessageDef> id{command.choice};
        if (id && validate_ids(content, id) && content.message[*id].from == Sender::client &&
            seats[command.seat].control == Control::player &&
            decode_payload(content.message[*id], command.payload)) {
            events.client_message.push_back({*id, command.seat, command.payload});
        } else {
            events.bad_command.push_back(command.seat);
        }
    }
    if (content.message.definitions.empty()) return;
    for (std::size_t seat = 0; seat < seats.size(); ++seat) {
        // Autoplay that stands in for someone must not spend their money, or pick for them.
        if (seats[seat].control == Control::autoplay &&
            !world.roster.players.at(seats[seat].record).human)
            send_as_bot(static_cast<std::uint8_t>(seat), world, events, content);
    }
    std::erase_if(events.client_message, [&](const GameMessage& message) {
        return !is_heard_now(content.message[message.def], world);
    });
}

void release_pending(World& world, Events& events, const Content& content) {
    for (const PendingAction& action : world.scripts.pending) {
        if (action.kind == PendingKind::checkpoint) events.checkpoint.push_back(action.position);
        if (action.level) events.scene_change.push_back({action.level});
        if (action.blast) events.blast.push_back({action.source, action.position, *action.blast});
        if (action.area) events.area.push_back({action.source, action.position, *action.area});

        const std::optional<Vec3> position = position_of(action.subject, world);
        if (!position) continue;
        const Identity* agent = world.agents.find(action.subject);
        if (action.kind == PendingKind::remove && (agent == nullptr || agent->seat == no_seat))
            events.removal.push_back(action.subject);
        if (action.kind == PendingKind::hurt)
            events.damage.push_back({.source = action.source,
                                     .target = action.subject,
                                     .amount = action.amount,
                                     .type = DamageType::script,
                                     .origin = *position,
                                     .point = *position});
        if (agent) act_on_agent(action, *agent, world, events, content);
    }
    world.scripts.pending.clear();
}

void run_timers(GameScriptState& state, Events& events, Tick now) {
    std::erase_if(state.timers, [&](const Timer& timer) {
        if (timer.due <= now) events.timer.emplace_back(as_text(timer.name));
        return timer.due <= now;
    });
}

void track_objectives(World& world, const Content& content) {
    for (ObjectiveView& objective : world.scripts.objectives) {
        const Timer* timer = world.scripts.find_timer(content.objective.name(objective.def));
        objective.deadline = timer && objective.state == ObjectiveState::active ? timer->due : 0;
        const std::optional<Vec3> position = position_of(objective.subject, world);
        if (position && objective.task != ObjectiveTask::carry)
            objective.position = Point::of(*position);
    }
}

std::optional<Vec3> position_of(EntityId entity, const World& world) {
    if (const Body* body = world.bodies.find(entity)) return body->position;
    if (const Prop* prop = world.props.find(entity)) return prop->position;
    if (const Usable* usable = world.usables.find(entity)) return usable->position;
    if (const Pickup* pickup = world.pickups.find(entity)) return pickup->body.position;
    if (const Scenery* scenery = world.scenery.find(entity)) return scenery->position;
    if (const Area* area = world.areas.find(entity)) return area->position;
    if (const Wall* wall = world.walls.find(entity)) return wall->position;
    if (const Mover* mover = world.movers.find(entity)) return mover->position;
    if (const Fire* fire = world.fires.find(entity)) return fire->position;
    return std::nullopt;
}

}  // namespace sortie
