#include "sim/mode/populate.hpp"

#include "shared/nav/scatter.hpp"
#include "sim/mode/movers.hpp"
#include "sim/mode/spawning.hpp"
#include "sim/scene/furnish.hpp"

namespace sortie {
namespace {

constexpr float default_trigger_radius = 8;

/// The level was checked against the pack, so one of the two is there.
template <class Def>
DefId<Def> definition_of(const Marker& marker, const Catalogue<Def>& catalogue,
                         const std::optional<Ref<Def>>& fallback = {}) {
    return catalogue.find(marker.definition).value_or(fallback ? fallback->id : DefId<Def>{});
}

Encounter make_encounter(std::uint32_t index, std::span<const Marker> markers, const Stage& stage,
                         const NavQuery& nav) {
    const Marker& marker = markers[index];
    const auto& defaults = stage.content.furnish.encounters;
    Encounter encounter{
        .def = definition_of(marker, stage.content.encounter,
                             defaults.empty() ? std::nullopt : std::optional{defaults.front()}),
        .position = nav_point_of(marker, nav).position};
    for (const Marker& other : markers) {
        if (other.kind == "enemy_spawn" && serves(other, marker))
            encounter.spawners.push_back(nav_point_of(other, nav));
        if (other.kind == "trigger" && other.group == marker.name)
            encounter.triggers.push_back(Zone::of(other));
    }
    if (stage.content.encounter[encounter.def].scripted) {
        encounter.triggers.clear();
    } else if (encounter.triggers.empty() &&
               !stage.map.scripts.started_encounters.contains(index)) {
        encounter.triggers.push_back(
            {encounter.position, marker.radius > 0 ? marker.radius : default_trigger_radius});
    }
    return encounter;
}

EntityId place_enemy(World& world, const Marker& marker, const Stage& stage, const NavQuery& nav) {
    const Content& content = stage.content;
    const EntityId id = spawn_agent(world,
                                    {.def = definition_of(marker, content.agent),
                                     .position = nav_point_of(marker, nav).position},
                                    nav, stage);
    if (!id) return id;

    const Angle facing = Angle::of(marker.yaw);
    world.intents.at(id).aim.yaw = world.sights.at(id).aim.yaw = facing;
    Brain& brain = world.brains.at(id);
    const std::vector<Patrol>& patrols = stage.map.patrols;
    const auto patrol = std::ranges::find(patrols, marker.group, &Patrol::name);
    brain.posted = patrol == patrols.end();
    brain.post_facing = facing;
    brain.patrol = brain.posted ? 0 : static_cast<std::uint32_t>(patrol - patrols.begin() + 1);
    brain.waypoint = 0;

    if (marker.health_scale > 0) world.health.at(id).hardiness = marker.health_scale;
    if (const auto weapon = content.weapon.find(marker.weapon))
        world.arsenals.at(id).in_hand() = Gear::fresh(*weapon, ++world.serials, content);
    if (const auto item = content.item.find(marker.item))
        world.pockets.at(id).items.push_back(*item);
    if (const auto alert = content.alert.find(marker.alert))
        world.awareness.at(id).profile = MaybeId<AlertDef>::of(*alert);
    return id;
}

/// It starts asleep if it stands on level ground, and otherwise falls until it rests.
Prop prop_at_marker(const Marker& marker, const Stage& stage) {
    constexpr float tolerance = 0.02F;
    const Content& content = stage.content;
    Prop prop = make_prop(definition_of(marker, content.prop, content.furnish.prop),
                          marker.position, marker.yaw, content);
    const std::optional<Hit> ground =
        stage.collision.cast({marker.position + up(tolerance), marker.position - up(tolerance)});
    if (!ground || ground->normal.y < 0.999F) prop.wake();
    return prop;
}

Pickup pickup_at_marker(const Marker& marker, std::uint32_t& serials, const Content& content) {
    Pickup pickup{{marker.position + up(DroppedBody::radius)}};
    if (const auto weapon = content.weapon.find(marker.definition)) {
        pickup.gear = Gear::fresh(*weapon, ++serials, content);
    } else {
        pickup.item = MaybeId<ItemDef>::of(definition_of(marker, content.item));
    }
    return pickup;
}

Fire hazard_at_marker(const Marker& marker, const Content& content, Tick now) {
    const auto def = definition_of(marker, content.fire, content.furnish.hazard);
    Fire fire{.def = def, .position = marker.position + up(0.5F), .lit = now, .next_pulse = now};
    if (marker.radius > 0) {
        fire.scale = std::min(marker.radius, max_fire_radius) / content.fire[def].radius;
    }
    return fire;
}

Wall wall_at_marker(std::uint32_t marker, const Stage& stage) {
    const FixtureId id = stage.map.fixture_of(marker);
    const Fixture& fixture = stage.collision.fixtures()[id];
    return {id, fixture.box.centre(), fixture.health, fixture.health};
}

/// Gives the entity that it made, if any.
EntityId place_marker(World& world, std::uint32_t index, std::span<const Marker> markers,
                      const Stage& stage, const NavQuery& nav) {
    const Marker& marker = markers[index];
    const Content& content = stage.content;
    const auto add = [&](auto& table, auto row) {
        const EntityId id = world.entities.create();
        if (id) table.insert(id, std::move(row));
        return id;
    };
    if (marker.kind == "enemy") return place_enemy(world, marker, stage, nav);
    if (marker.kind == "encounter")
        return add(world.encounters, make_encounter(index, markers, stage, nav));
    if (marker.kind == "mover" || (marker.kind == "door" && marker.to))
        return add(world.movers, resting_mover(stage.map.fixture_of(index), false, stage));
    if (marker.kind == "wall") return add(world.walls, wall_at_marker(index, stage));
    if (marker.kind == "pickup")
        return add(world.pickups, pickup_at_marker(marker, world.serials, content));
    if (marker.kind == "usable")
        return add(world.usables, Usable{definition_of(marker, content.usable), marker.position});
    if (marker.kind == "hazard")
        return add(world.fires, hazard_at_marker(marker, content, world.now));
    if (marker.kind == "prop" && (!marker.definition.empty() || content.furnish.prop))
        return add(world.props, prop_at_marker(marker, stage));
    if (marker.kind != "flammable") return {};
    const auto def = definition_of(marker, content.scenery, content.furnish.scenery);
    return add(world.scenery, Scenery{def, marker.position, content.scenery[def].fuel.ticks});
}

}  // namespace

void populate(World& world, const Stage& stage, NavQuery& nav) {
    Random random = Random::stream(world.run.seed, "furnish");
    const std::vector<Marker> markers = furnish(stage, nav, random);
    const Checkpoint& checkpoint = world.run.checkpoint;

    std::vector<NavPoint> starts;
    world.story.placed.assign(markers.size(), {});
    for (std::uint32_t i = 0; i < markers.size(); ++i) {
        if (markers[i].kind == "player_spawn") starts.push_back(nav_point_of(markers[i], nav));
        const bool gone = i < checkpoint.marks.size() && checkpoint.marks[i].gone;
        if (!gone) world.story.placed[i].entity = place_marker(world, i, markers, stage, nav);
    }
    if (const auto centre = checkpoint.reached ? nav.nearest(checkpoint.place) : std::nullopt)
        starts = {*centre};
    world.seats.spawn_points = spread_out(world.seats.list.size(), starts, nav, random);
}

}  // namespace sortie
