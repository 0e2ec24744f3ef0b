#pragma once

#include "tests/harness/scenario.hpp"

namespace sortie::testing {

/// A scenario with props in it.
class Yard : public Scenario {
public:
    using Scenario::has;
    using Scenario::Scenario;

    EntityId add_prop(std::string_view name, Vec3 foot) {
        const Content& content = stage().content;
        const EntityId id = edit().entities.create();
        edit().props.insert(id, make_prop(content.prop.find(name).value(), foot, 0, content));
        return id;
    }

    const Prop& prop(EntityId id) const { return world().props.at(id); }
    Prop& edit_prop(EntityId id) { return edit().props.at(id); }
    bool has(EntityId id) const { return world().props.contains(id); }
    Identity who(EntityId agent) const { return agent ? world().agents.at(agent) : Identity{}; }
    Box bounds(EntityId id) const { return solid_of(prop(id), stage().content).bounds(); }
    /// Where the prop's own Y axis points.
    Vec3 axis(EntityId id) const { return prop(id).orientation.to_world(up(1)); }

    /// Lands a blow, as if at the end of the last tick.
    void hit(Damage damage, float knockback = 0) {
        const HitEffects effects{.knockback = knockback};
        damage.effects = &effects;
        Events events{.damage = {damage}};
        damage_props(edit().props, events, stage().content, world().now);
    }

    void destroy(EntityId id, EntityId by = {}) {
        hit({.source = who(by), .target = id, .amount = 1e9F});
    }

    Ticks run_until_asleep(Ticks limit = 600) {
        return run_until([&] { return std::ranges::all_of(world().props.rows(), &Prop::asleep); },
                         limit);
    }
};

inline constexpr std::string_view yard_props = R"(
    prop.drum = { shape = "cylinder", width = 0.6, height = 0.9, mass = 40 }
    prop.cube = { width = 0.8, height = 0.8, depth = 0.8, mass = 20, health = 10 }
    prop.plank = { width = 2, height = 0.1, depth = 0.3, mass = 5 }
    prop.ball = { shape = "ball", width = 0.4, mass = 2, bounce = 0.6 }
    prop.can = { shape = "cylinder", width = 0.25, height = 0.45, mass = 6, carriable = true, impact.damage_per_speed = 2 }
    prop.barrel = { shape = "cylinder", width = 0.6, height = 0.9, mass = 40, health = 20, fuse = 0.1, blast = "boom" }
    blast.boom = { radius = 4, core = 0.25, damage = 60, effects.knockback = 200 }
    agent.straw = { health.points = 5, senses.sight_range = 0 }
)";

}  // namespace sortie::testing
