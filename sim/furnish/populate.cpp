#include "sim/furnish/populate.hpp"

#include "shared/core/error.hpp"
#include "shared/core/text.hpp"
#include "sim/furnish/furnish.hpp"
#include "sim/navigation/scatter.hpp"

namespace sortie {
namespace {

constexpr float default_trigger_radius = 8;

template <class Def>
DefId<Def> definition_of(const Marker& marker, const Catalogue<Def>& catalogue,
                         const std::optional<Ref<Def>>& fallback) {
    if (marker.definition.empty()) {
        if (fallback) return *fallback;
        throw InputError{"{} names no definition, and the pack gives no default for it",
                         describe(marker)};
    }
    if (const auto id = catalogue.find(marker.definition)) return *id;
    const std::vector<std::string_view> names(catalogue.names.begin(), catalogue.names.end());
    throw InputError{"{} names '{}', which the pack lacks; {}", describe(marker), marker.definition,
                     suggest(marker.definition, names)};
}

Encounter make_encounter(const Marker& marker, std::span<const Marker> markers, const Stage& stage,
                         const NavQuery& nav) {
    const Content& content = stage.content;
    const auto& defaults = content.furnish.encounters;
    const NavPoint place = place_of(marker, nav);
    Encounter encounter{
        .def = definition_of(marker, content.encounter,
                             defaults.empty() ? std::nullopt : std::optional{defaults.front()}),
        .position = place.position,
        .trigger_radius = marker.radius > 0 ? marker.radius : default_trigger_radius};
    for (const SpawnTickets& tickets : content.encounter[encounter.def].tickets) {
        encounter.tickets.push_back(tickets.count);
    }
    for (const Marker& spawner : markers) {
        if (spawner.kind != "enemy_spawn" || !serves(spawner, marker)) continue;
        const NavPoint start = place_of(spawner, nav);
        if (stage.nav.island_of(start.polygon) != stage.nav.island_of(place.polygon)) {
            throw InputError{"no path leads from {} to {}; move it, or join the floors",
                             describe(spawner), describe(marker)};
        }
        encounter.spawners.push_back(start);
    }
    return encounter;
}

/// It starts asleep if it stands on level ground, and otherwise falls into place.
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
    Pickup pickup{{marker.position + up(Loose::radius)}};
    if (const auto weapon = content.weapon.find(marker.definition)) {
        pickup.gear = Gear::fresh(*weapon, ++serials, content);
    } else {
        pickup.item = MaybeId<ItemDef>::of(definition_of(marker, content.item, {}));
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

/// One for each seat. Seats beyond the markers stand round them, as far apart as a few tries find.
void add_spawn_points(Seats& seats, std::span<const NavPoint> marked, const NavQuery& nav,
                      Random& random) {
    const auto elbow_room = [&](Vec3 place) {
        float least = Box::huge;
        for (const Vec3 taken : seats.spawn_points) least = std::min(least, distance(place, taken));
        return least;
    };
    for (std::size_t seat = 0; seat < seats.list.size(); ++seat) {
        const NavPoint& marker = marked[seat % marked.size()];
        Vec3 best = marker.position;
        for (int attempt = 0; attempt < 32 && elbow_room(best) < 1.2F; ++attempt) {
            const float radius = 2 + static_cast<float>(attempt) / 4;
            const Vec3 place = scatter(marker, radius, nav, random).position;
            if (elbow_room(place) > elbow_room(best)) best = place;
        }
        seats.spawn_points.push_back(best);
    }
}

}  // namespace

void populate(World& world, const Stage& stage, NavQuery& nav, Random random) {
    const Content& content = stage.content;
    const std::vector<Marker> markers = furnish(stage, nav, random);
    std::vector<NavPoint> starts;
    for (const Marker& marker : markers) {
        if (marker.kind == "player_spawn") {
            starts.push_back(place_of(marker, nav));
        } else if (marker.kind == "encounter") {
            world.encounters.insert(world.entities.create(),
                                    make_encounter(marker, markers, stage, nav));
        } else if (marker.kind == "flammable") {
            const auto def = definition_of(marker, content.scenery, content.furnish.scenery);
            world.scenery.insert(world.entities.create(),
                                 {def, marker.position, content.scenery[def].fuel.ticks});
        } else if (marker.kind == "prop") {
            // A pack with no props can still be played on a level that has places for them.
            if (marker.definition.empty() && !content.furnish.prop) continue;
            world.props.insert(world.entities.create(), prop_at_marker(marker, stage));
        } else if (marker.kind == "pickup") {
            world.pickups.insert(world.entities.create(),
                                 pickup_at_marker(marker, world.serials, content));
        } else if (marker.kind == "usable") {
            world.usables.insert(world.entities.create(),
                                 {definition_of(marker, content.usable, {}), marker.position});
        } else if (marker.kind == "hazard") {
            world.fires.insert(world.entities.create(),
                               hazard_at_marker(marker, content, world.now));
        }
    }
    add_spawn_points(world.seats, starts, nav, random);
}

}  // namespace sortie
