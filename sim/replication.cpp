#include "sim/replication.hpp"

namespace sortie {
namespace {

template <class Row, class Source, class Make>
void mirror(Table<Row>& view, const Table<Source>& source, const Make& make) {
    view.erase_if([&](EntityId id, const Row& /*row*/) { return !source.contains(id); });
    for (const auto& [id, row] : source) view.insert(id, make(id, row));
}

std::pair<Action, std::uint8_t> action_of(const Arsenal& arsenal, const AgentDef& def,
                                          const Content& content) {
    if (arsenal.drawing == 0 && arsenal.cooldown == 0) return {Action::none, 0};
    const WeaponDef& weapon = content.weapon[def.weapons[arsenal.held]];
    const auto quarters_done = [](Ticks left, Ticks whole) {
        return static_cast<std::uint8_t>(4 * std::max(whole - left, 0) / whole);
    };
    if (arsenal.drawing > 0) {
        return {Action::switching, quarters_done(arsenal.drawing, weapon.draw_time.ticks)};
    }
    return {Action::firing, quarters_done(arsenal.cooldown, weapon.interval.ticks)};
}

AgentView agent_view(const Identity& agent, const World& world, const Content& content) {
    const AgentDef& def = content.agent[agent.def];
    const Body& body = world.bodies.at(agent.entity);
    const Aim aim = world.intents.at(agent.entity).aim;
    const Arsenal& arsenal = world.arsenals.at(agent.entity);
    const float health = world.health.at(agent.entity).points / def.health.points;
    const PartsState* parts = world.parts.find(agent.entity);
    const auto [action, phase] = action_of(arsenal, def, content);
    return {.position = Point::of(body.position),
            .yaw = CoarseAngle::of(aim.yaw.degrees()),
            .pitch = CoarseAngle::of(aim.pitch.degrees()),
            .status = {.def = agent.def,
                       .team = agent.team,
                       .seat = agent.seat,
                       .health_percent = static_cast<std::uint8_t>(std::ceil(100 * health)),
                       .weapon = static_cast<std::uint8_t>(arsenal.held),
                       .broken_parts = parts ? parts->broken : std::uint8_t{0},
                       .airborne = !body.grounded,
                       .action = action,
                       .phase = phase}};
}

}  // namespace

void fill_view(View& view, const World& world, const Content& content) {
    mirror(view.agents, world.agents, [&](EntityId /*id*/, const Identity& agent) {
        return agent_view(agent, world, content);
    });
    mirror(view.fires, world.fires, [&](EntityId /*id*/, const Fire& fire) {
        const float radius = radius_of(fire, content, world.now);
        return FireView{Point::of(fire.position), Fixed<8>::of(radius), fire.def};
    });
    mirror(view.encounters, world.encounters, [](EntityId /*id*/, const Encounter& encounter) {
        return EncounterView{Point::of(encounter.position), encounter.phase};
    });
    mirror(view.props, world.props,
           [](EntityId /*id*/, const Prop& prop) { return view_of(prop); });
    mirror(view.scenery, world.scenery, [](EntityId /*id*/, const Scenery& thing) {
        return SceneryView{Point::of(thing.position), thing.def};
    });
}

OwnState own_state(const World& world, std::uint8_t seat) {
    const EntityId id = seat < world.seats.list.size() ? world.seats.list[seat].agent : EntityId{};
    if (!id) return {};
    return {world.agents.at(id), world.bodies.at(id), world.traversals.at(id),
            world.arsenals.at(id), world.health.at(id).points};
}

}  // namespace sortie
