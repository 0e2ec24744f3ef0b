#include "sim/mode/level_actions.hpp"

#include <algorithm>

#include "shared/nav/scatter.hpp"
#include "sim/mode/barriers.hpp"
#include "sim/mode/judge.hpp"
#include "sim/mode/movers.hpp"
#include "sim/mode/spawning.hpp"

namespace sortie {

std::uint32_t LevelActions::index_of(std::string_view kind, std::string_view name) const {
    return stage.map.find_marker(kind, name).value_or(0);
}

const Marker& LevelActions::marker(std::string_view kind, std::string_view name) const {
    return stage.markers[index_of(kind, name)];
}

void LevelActions::start(std::string_view name) const {
    if (Encounter* encounter =
            world.encounters.find(world.story.placed.at(index_of("encounter", name)).entity))
        run_at_once(*encounter, stage.content,
                    encounter_size(world.run, world.seats, stage.content), world.now);
}

void LevelActions::move(const MoveAction& order) const {
    MarkerInstance& placed = world.story.placed.at(index_of("enemy", order.enemy.text));
    placed = {placed.entity, true, marker("trigger", order.to.text).position};
    send_placed(world, placed);
}

/// Whoever stands in the way is put out on the side that they are on.
void LevelActions::clear_doorway(const Volume& door) const {
    constexpr float margin = 0.4F;
    for (const auto& [id, agent] : world.agents) {
        const Vec3 feet = world.bodies.at(id).position;
        const NavPoint* nav_point = world.footings.find(id);
        const BodyDef& body = stage.content.agent[agent.def].body;
        const NavMesh& mesh = stage.nav.for_body(body.nav_size());
        const bool on_its_ground = nav_point != nullptr && mesh.contains(nav_point->polygon) &&
                                   mesh.polygon(nav_point->polygon).gate != 0;
        const float radius =
            on_its_ground ? mesh.settings().agent_radius + margin : body.radius.value;
        if (!door.is_near(feet, radius)) continue;
        const float out = door.in_front(feet);
        relocate(world, id,
                 feet +
                     door.facing * (std::copysign(door.size.z / 2 + radius + margin, out) - out) +
                     up(0.02F),
                 nav, stage);
    }
}

void LevelActions::set_door(std::string_view name, bool shut) const {
    const FixtureId id = stage.map.find_fixture("door", name);
    const Fixture& door = stage.collision.fixtures()[id];
    if (door.moves()) {
        send(id, !shut);
        return;
    }
    if (world.story.plot.shut.has(id) == shut) return;
    events.mark(shut ? CueKind::door_shut : CueKind::door_opened, {}, door.box.foot);
    if (shut) clear_doorway(door.box);
    set_barrier(world, id, shut, stage);
}

void LevelActions::send(FixtureId mover, bool to_end) const {
    const EntityId id = world.story.placed.at(stage.collision.fixtures()[mover].marker).entity;
    if (Mover* row = world.movers.find(id)) send_mover(*row, to_end, 0, events, stage, world.now);
}

void LevelActions::gather(const Marker& checkpoint) const {
    const std::optional<NavPoint> centre = nav.nearest(checkpoint.position);
    if (!centre) return;
    const std::vector<Vec3> positions =
        spread_out(world.seats.list.size(), std::array{*centre}, nav, world.random.plot);
    for (std::size_t seat = 0; seat < positions.size(); ++seat) {
        const EntityId agent = world.seats.list[seat].agent;
        if (agent && !Zone::of(checkpoint).holds(world.bodies.at(agent).position))
            relocate(world, agent, positions[seat], nav, stage);
        for (ParkedAgent& parked : world.seats.list[seat].parked) parked.move_to(positions[seat]);
    }
}

void LevelActions::narrate(DefId<NarrationDef> def, std::uint8_t seat) const {
    world.story.narrator = {{MaybeId<NarrationDef>::of(def), seat}, world.now};
    events.narration.push_back(world.story.narrator.narration);
}

void carry_out(const LevelAction& action, std::uint8_t seat, World& world, Events& events,
               const NavQuery& nav, const Stage& stage) {
    const LevelActions runner{world, events, nav, stage};
    if (action.start) runner.start(action.start->text);
    if (action.move) runner.move(*action.move);
    if (action.open) runner.set_door(action.open->text, false);
    if (action.close) runner.set_door(action.close->text, true);
    if (action.send) runner.send(stage.map.find_fixture("mover", action.send->text), true);
    if (action.recall) runner.send(stage.map.find_fixture("mover", action.recall->text), false);
    if (action.narrate) runner.narrate(*action.narrate, seat);
    if (action.gather) runner.gather(runner.marker("checkpoint", action.gather->text));
    if (action.checkpoint)
        events.checkpoint.push_back(runner.marker("checkpoint", action.checkpoint->text).position);
    if (action.next_level) events.scene_change.push_back({LevelId::of(*action.next_level)});
    if (action.win) conclude(world.score, events, Outcome::won);
    if (action.objective) {
        world.story.plot.objective = MaybeId<ObjectiveDef>::of(*action.objective);
        events.mark(CueKind::objective, {}, {});
    }
}

void send_placed(World& world, const MarkerInstance& placed) {
    Brain* brain = placed.sent ? world.brains.find(placed.entity) : nullptr;
    if (!brain) return;
    brain->home = placed.destination;
    world.orders.insert(placed.entity, {.place = placed.destination});
}

}  // namespace sortie
