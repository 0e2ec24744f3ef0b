#include "sim/mode/level_actions.hpp"

#include <algorithm>

#include "shared/nav/scatter.hpp"
#include "sim/mode/judge.hpp"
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
void LevelActions::clear_doorway(const Door& door) const {
    constexpr float margin = 0.4F;
    for (const auto& [id, agent] : world.agents) {
        const Vec3 feet = world.bodies.at(id).position;
        const NavPoint* nav_point = world.footings.find(id);
        const bool on_its_ground = nav_point != nullptr && stage.nav.contains(nav_point->polygon) &&
                                   stage.nav.polygon(nav_point->polygon).doors != 0;
        const float radius = on_its_ground ? 1 : stage.content.agent[agent.def].body.radius.value;
        if (!door.is_near(feet, radius)) continue;
        const float out = door.in_front(feet);
        relocate(world, id,
                 feet + door.facing * (std::copysign(radius + margin, out) - out) + up(0.02F), nav);
    }
}

void LevelActions::set_door(std::string_view name, bool shut) const {
    const std::size_t number = stage.map.door_number(name);
    DoorMask& doors = world.story.plot.shut_doors;
    if (((doors >> number & 1U) != 0) == shut) return;
    doors ^= 1U << number;

    const Door& door = stage.map.doors.at(number);
    events.mark(shut ? CueKind::door_shut : CueKind::door_opened, {}, door.foot);
    if (shut) clear_doorway(door);
    for (Route& route : world.routes.rows()) {
        if (route.ladder.way == 0) route = {};
    }
    for (Flyer& flyer : world.flyers.rows()) {
        flyer.path = {};
        if (shut && (door.in_front(flyer.from) < 0) != (door.in_front(flyer.to) < 0)) flyer = {};
    }
    for (Prop& prop : world.props.rows()) {
        if (door.is_near(prop.position, 1)) prop.wake();
    }
}

void LevelActions::gather(const Marker& checkpoint) const {
    const std::optional<NavPoint> centre = nav.nearest(checkpoint.position);
    if (!centre) return;
    const std::vector<Vec3> positions =
        spread_out(world.seats.list.size(), std::array{*centre}, nav, world.random.plot);
    for (std::size_t seat = 0; seat < positions.size(); ++seat) {
        const EntityId agent = world.seats.list[seat].agent;
        if (agent && !Zone::of(checkpoint).holds(world.bodies.at(agent).position))
            relocate(world, agent, positions[seat], nav);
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
