#include "sim/scene/props/tumbling.hpp"

#include <map>

#include "sim/scene/props/dynamics.hpp"

namespace sortie {
namespace {

float fastest_point_speed(const Prop& prop, const Content& content) {
    return std::min(length(prop.velocity), max_prop_speed) +
           std::min(length(prop.spin), max_prop_spin) * solid_of(prop, content).outer_radius();
}

bool prop_is_stirring(const Prop& prop, const Content& content) {
    constexpr float still_speed = 0.08F;
    return fastest_point_speed(prop, content) > still_speed;
}

/// Visits the first few props that this one may touch within a tick.
template <class Visit>
void for_each_prop_beside(EntityId id, Table<Prop>& props, const SpatialGrid& grid,
                          const Content& content, const Visit& visit) {
    constexpr float slack = 0.05F;
    const Prop& prop = props.at(id);
    const PropSolid solid = solid_of(prop, content);
    const float travel = slack + fastest_point_speed(prop, content) * content.match.tick_seconds();
    const Box room = solid.bounds().grown(travel);
    std::size_t found = 0;
    grid.near(prop.position, solid.outer_radius() + travel, [&](const BroadphaseProxy& proxy) {
        if (proxy.id == id || found == max_prop_neighbours) return;
        Prop& other = props.at(proxy.id);
        if (!room.overlaps(solid_of(other, content).bounds())) return;
        ++found;
        visit(proxy.id, other);
    });
}

/// Carried props come first, and then those that have waited longest.
std::vector<EntityId> take_prop_turns(Table<Prop>& props, Tick now) {
    std::vector<EntityId> awake;
    for (auto [id, prop] : props) {
        if (prop.asleep || prop.breaks_at <= now) continue;
        prop.waited = std::min(prop.waited, std::numeric_limits<Ticks>::max() - 1) + 1;
        awake.push_back(id);
    }
    if (awake.size() <= max_moving_props) return awake;
    std::ranges::partial_sort(awake, awake.begin() + max_moving_props, {}, [&](EntityId id) {
        const Prop& prop = props.at(id);
        return std::tuple{!prop.carrier, -Tick{prop.waited}, id};
    });
    awake.resize(max_moving_props);
    return awake;
}

/// A whole pile wakes at once, or its far side would stand like a wall against the blow.
void wake_disturbed_props(std::vector<EntityId>& moving, Table<Prop>& props,
                          const SpatialGrid& grid, const Content& content) {
    const std::size_t already_awake = moving.size();
    for (std::size_t i = 0; i < moving.size(); ++i) {
        const Prop& prop = props.at(moving[i]);
        if (i < already_awake && !prop_is_stirring(prop, content)) continue;
        for_each_prop_beside(moving[i], props, grid, content, [&](EntityId id, Prop& other) {
            if (other.asleep && moving.size() < max_moving_props) moving.push_back(id);
            if (!other.mover.entity) other.mover = prop.mover;
            other.wake();
        });
    }
}

RigidProp rigid_prop_of(const Prop& prop, const Content& content) {
    const PropDef& def = content.prop[prop.def];
    return {.solid = def.at(prop.position, prop.orientation.unit()),
            .velocity = prop.velocity,
            .spin = prop.spin,
            .def = &def,
            .held = static_cast<bool>(prop.carrier)};
}

PropScene prop_scene_of(std::span<const EntityId> moving, Table<Prop>& props,
                        const SpatialGrid& grid, const Content& content) {
    PropScene scene{.moving = moving.size()};
    std::map<EntityId, std::size_t> places;
    const auto place_in_scene = [&](EntityId id) {
        const auto [entry, added] = places.try_emplace(id, scene.props.size());
        if (added) scene.props.push_back(rigid_prop_of(props.at(id), content));
        return entry->second;
    };
    for (const EntityId id : moving) place_in_scene(id);
    for (std::size_t i = 0; i < moving.size(); ++i) {
        for_each_prop_beside(moving[i], props, grid, content, [&](EntityId id, Prop& /*other*/) {
            const std::size_t other = place_in_scene(id);
            scene.pairs.emplace_back(std::min(i, other), std::max(i, other));
        });
    }
    std::ranges::sort(scene.pairs);
    scene.pairs.erase(std::ranges::unique(scene.pairs).begin(), scene.pairs.end());
    return scene;
}

void let_prop_settle(Prop& prop, const Content& content) {
    const Ticks half_a_second = content.match.tick_rate / 2;
    const bool restless = prop.carrier || prop_is_stirring(prop, content);
    prop.calm = restless ? 0 : std::min(prop.calm, half_a_second) + 1;
    if (prop.calm < half_a_second) return;
    prop.asleep = true;
    prop.velocity = {};
    prop.spin = {};
    prop.mover = {};
}

}  // namespace

void wake_round_broken_props(Table<Prop>& props, const SpatialGrid& grid, const Content& content,
                             Tick now) {
    for (const auto& [id, broken] : props) {
        if (broken.breaks_at > now) continue;
        const Identity breaker = broken.breaker;
        for_each_prop_beside(id, props, grid, content, [&](EntityId /*id*/, Prop& other) {
            if (!other.mover.entity) other.mover = breaker;
            other.wake();
        });
    }
}

void tumble_props(Table<Prop>& props, Events& events, const SpatialGrid& grid, const Stage& stage,
                  Tick now) {
    const Content& content = stage.content;
    std::vector<EntityId> moving = take_prop_turns(props, now);
    wake_disturbed_props(moving, props, grid, content);
    PropScene scene = prop_scene_of(moving, props, grid, content);
    advance_props(scene, stage.collision, content.match.gravity, content.match.tick_rate);
    for (std::size_t i = 0; i < moving.size(); ++i) {
        Prop& prop = props.at(moving[i]);
        const RigidProp& moved = scene.props[i];
        constexpr float audible_jolt = 3;
        if (!prop.carrier && distance(prop.velocity, moved.velocity) > audible_jolt)
            events.landing.push_back(moved.solid.centre);
        prop.position = moved.solid.centre;
        prop.orientation = moved.solid.orientation;
        prop.velocity = moved.velocity;
        prop.spin = moved.spin;
        prop.waited = 0;
        let_prop_settle(prop, content);
    }
}

}  // namespace sortie
