#pragma once

#include "sim/agents/locomotion.hpp"
#include "sim/combat/melee.hpp"
#include "sim/step.hpp"

namespace sortie {

/// One agent of a world, as the rules of shared/rules/agent_step.hpp see it.
struct WorldAgent {
    World& world;
    Events& events;
    const Caches& caches;
    const Stage& stage;
    const Content& content;
    const Terrain& terrain;
    EntityId id;
    std::size_t index;  ///< Every table that has a row for each agent has this one's here.
    Intent& intent;

    template <class Row>
    Row& row() const {
        constexpr auto table = field_of_type<Table<Row>, World>();
        return (world.*table).at(id, index);
    }

    template <class Row>
    Row* find_row() const {
        constexpr auto table = field_of_type<Table<Row>, World>();
        return (world.*table).find(id);
    }
    template <class Row>
    Row& make_row() const {
        constexpr auto table = field_of_type<Table<Row>, World>();
        Row* found = find_row<Row>();
        return found ? *found : (world.*table).insert(id, {});
    }
    const AgentDef& def() const { return content.agent[row<Identity>().def]; }
    std::vector<Shot>& shots() const { return events.shot; }

    void cue(CueKind kind, Vec3 position, EntityId object = {}) const {
        events.mark(kind, id, position, object);
    }

    std::span<const Hitbox> seen_hitboxes() const {
        return world.history.frame(intent.rewind).figures;
    }

    /// A network player is blocked by the agents that were on their screen, which their client can
    /// predict. This tick's frame is not made yet, so the newest is already one tick old.
    void yield_to_others(Body& body, const BodyDef& body_def) const {
        if (intent.rewind > 0) {
            yield_to_hitboxes(body, body_def, id, world.history.frame(intent.rewind - 1).figures,
                              content.match);
        } else {
            yield_to_crowd(body, row<Identity>(), caches.crowd, content);
        }
    }

    bool is_on_navmesh() const {
        const NavPoint* nav_point = world.footings.find(id);
        return nav_point != nullptr && nav_point->polygon != 0;
    }

    Tick seen_tick() const { return world.now - intent.rewind; }
    bool is_lagging() const { return intent.rewind > 0; }

    const NavQuery& nav() const { return caches.nav.for_body(def().body.nav_size()); }
    /// The navmesh knows nothing of links or of movers, so there it must meet the triangles.
    bool must_slide() const {
        return intent.crossing ||
               (terrain.collision.has_movers() &&
                !terrain.collision.movers_near(def().body.at(row<Body>()), 0.15F).empty());
    }
    bool keeps_to_navmesh() const {
        if (!is_on_navmesh()) return false;
        if (!must_slide()) return true;
        world.footings.at(id) = {};
        return false;
    }

    /// An NPC walks on the navmesh, which is far cheaper than sliding through the triangles.
    bool walk_on_navmesh(Body& body) const {
        NavPoint* nav_point = world.footings.find(id);
        if (!nav_point || nav_point->polygon == 0 || !body.grounded || intent.crossing)
            return false;
        sortie::walk_on_navmesh(body, *nav_point, nav(), content.match.tick_seconds());
        return true;
    }

    void find_navmesh() const {
        NavPoint* nav_point = world.footings.find(id);
        if (!nav_point) return;
        *nav_point = {};
        if (auto& body = row<Body>(); body.grounded && !must_slide())
            land_on_navmesh(body, *nav_point, nav());
        if (nav_point->polygon != 0 && !world.rides.empty()) world.rides.erase(id);
    }

    void check_bounds() const {
        const Body& body = row<Body>();
        // The navmesh keeps out of these, so only one who has left it needs the test.
        const auto kills = [&](const Zone& zone) { return zone.holds(body.position); };
        if (has_left_level(body, terrain.collision) ||
            std::ranges::any_of(stage.map.kill_zones, kills))
            events.damage.push_back({.target = id, .type = DamageType::out_of_bounds});
    }

    void strike(const MeleeDef& melee) const {
        const Gear& gear = row<Arsenal>().in_hand();
        const bool armed = gear.weapon && content.weapon[*gear.weapon].melee;
        land_melee(events, row<Identity>().with(armed ? Means::of(gear.weapon) : Means{}),
                   def().body.eye(row<Body>()), intent, melee);
    }

    void pulse(const PulseDef& pulse, const TimedStatus& status) const {
        const Vec3 middle = def().body.at(row<Body>()).centre();
        events.damage.push_back({.source = status.source,
                                 .target = id,
                                 .amount = pulse.damage,
                                 .type = DamageType::status,
                                 .origin = middle,
                                 .point = middle,
                                 .effects = &pulse.effects,
                                 .share = static_cast<float>(status.stacks),
                                 .blows = status.stacks});
    }

    void tell(DefId<AbilityDef> ability, Ticks ticks) const {
        events.tell.push_back({id, {}, ability, ticks});
    }
    void land(const Identity& user, DefId<AbilityDef> ability) const {
        events.cast.push_back({user, ability});
    }
    bool ram(const StrikeDef& blow, const HitEffects& effects) const {
        return land_strike(
            blow, effects, row<Identity>().with(Means::of(*row<Caster>().ability)), events,
            {world.bodies, world.intents, world.casters, caches.crowd, caches.nav}, stage);
    }
    void crash(Vec3 position) const {
        cue(CueKind::crashed, position);
        events.interruption.push_back(id);
    }
    std::optional<float> distance_to(EntityId other, Vec3 from) const {
        const Body* body = world.bodies.find(other);
        return body ? std::optional{distance(from, body->position)} : std::nullopt;
    }

    /// Every agent's condition is worked out anew once this tick's damage has landed.
    static void statuses_changed() {}
    /// The focus came with the input.
    static void settle_focus() {}
};

}  // namespace sortie
