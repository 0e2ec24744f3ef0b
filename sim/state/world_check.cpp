#include "sim/state/world_check.hpp"

#include <algorithm>
#include <cmath>

#include "shared/core/error.hpp"
#include "shared/rules/ai/trees/tree.hpp"
#include "shared/rules/combat/patterns/bulletml/document.hpp"

namespace sortie {

namespace {

void require(bool holds, std::string_view what) {
    if (!holds) throw InputError{"its saved state is impossible: see {}", what};
}

/// Keeps every number so far inside its type that no sum of a few can overflow.
struct RangeCheck {
    std::size_t seats = 0;

    /// Gives nothing for a type that has no range of its own.
    std::optional<bool> is_in_range(AnyValue value, std::string_view name) const {
        // A variable's limits come from its declaration, and check_scripts holds it to those.
        if (value.as<Datum>()) return true;
        if (const auto* vector = value.as<Vec3>()) return length(*vector) < 200'000;
        if (const auto* point = value.as<Point>()) return length(point->value()) < 200'000;
        if (const auto* who = value.as<Identity>())
            return who->seat == no_seat || who->seat < seats;
        if (const auto* shape = value.as<Capsule>())
            return length(shape->foot) < 200'000 && shape->radius > 0 && shape->radius <= 5 &&
                   shape->height >= shape->radius && shape->height <= 20;
        if (const auto* number = value.as<float>()) return std::abs(*number) < 1e18F;
        if (const auto* number = value.as<double>()) return std::abs(*number) < 1e18F;
        if (const auto* number = value.as<std::int32_t>())
            return *number > -(1 << 29) && *number < 1 << 30;
        if (const auto* tick = value.as<Tick>()) return is_tick_in_range(*tick, name);
        return std::nullopt;
    }

    static bool is_tick_in_range(Tick tick, std::string_view name) {
        // A view tick is whatever a client claimed, and is clamped before any use.
        const bool unbounded =
            name == "view_tick" || (tick == never && (name == "expires" || name == "breaks_at"));
        return unbounded || (tick >= 0 && tick < Tick{1} << 53U);
    }

    void check(AnyValue value, std::string_view name) const {
        if (const std::optional<bool> in_range = is_in_range(value, name)) {
            require(*in_range, name);
            return;
        }
        const std::size_t count = value.count();
        if (value.type->ids && count > 0)
            require(value.type->ids(value.address).front().generation() != 0, name);
        for (const FieldDescriptor& field : value.type->fields)
            check(value.field(field), field.name);
        for (std::size_t index = 0; index < count; ++index) check(value[index], name);
    }
};

bool is_child(std::size_t child, std::size_t parent, const Tree& tree) {
    std::size_t next = parent + 1;
    while (next < std::min<std::size_t>(child, tree.nodes[parent].end)) next = tree.nodes[next].end;
    return next == child;
}

void check_brains(const World& world, const Stage& stage) {
    for (const auto& [id, brain] : world.brains) {
        require(world.agents.contains(id), "brains");
        const Tree& tree = *stage.content.agent[world.agents.at(id).def].brain.compiled.value;
        require(fits_tree(brain, tree) && brain.patrol <= stage.map.patrols.size(), "brains");
    }
    for (const Engagement& engagement : world.engagements.rows())
        require(engagement.attack >= 0 && engagement.wanted >= 0 &&
                    std::max(engagement.attack, engagement.wanted) <=
                        stage.content.tactics.attack_tickets,
                "engagements");
    for (const Route& route : world.routes.rows())
        require(route.pace >= 0 && route.pace <= 1, "routes");
}

void check_row(const Body& body) {
    require(length(body.velocity) < 10'000, "bodies");
}

void check_row(const Health& health) {
    require(health.hardiness > 0 && health.points >= 0 && health.shield >= 0, "health");
}

void check_row(const Condition& condition) {
    require(condition.speed >= 0, "conditions");
}

void check_row(const Caster& caster) {
    require(caster.cooldowns.size() <= Caster::most_cooldowns && caster.period >= 0 &&
                length(caster.charge) < 100,
            "casters");
}

void check_row(const TimedStatuses& timed, const Content& content) {
    require(timed.list.size() <= TimedStatuses::most, "afflictions");
    for (const TimedStatus& status : timed.list)
        require(status.status < enum_names<StandardStatus>.size() + content.status.names.size() &&
                    status.stacks > 0,
                "afflictions");
}

void check_row(const Fire& fire, const Content& content, Tick now) {
    require(fire.lit <= now + 1 && fire.scale >= 0 &&
                fire.scale * content.fire[fire.def].radius <= 2 * max_fire_radius,
            "fires");
}

void check_parked(const ParkedAgent& parked, const Content& content, Tick now) {
    require(parked.since <= now, "seats.parked");
    check_row(parked.body);
    check_row(parked.health);
    check_row(parked.condition);
    check_row(parked.caster);
    check_row(parked.statuses, content);
    for (const Fire& fire : parked.fire) check_row(fire, content, parked.since);
}

void check_scripts(const World& world, const Content& content) {
    const GameScriptState& state = world.scripts;
    bool sound = state.variables.is_sound(Scope::match, content);
    for (const PlayerRecord& player : world.roster.players)
        sound = sound && player.variables.is_sound(Scope::player, content);
    for (const Variables& row : world.variables.rows())
        sound = sound && row.is_sound(Scope::entity, content);
    for (const Seat& seat : world.seats.list) {
        for (const ParkedAgent& parked : seat.parked)
            sound = sound && parked.variables.is_sound(Scope::entity, content);
    }
    require(sound, "variables");
    require(state.timers.size() <= GameScriptState::most_timers &&
                state.objectives.size() <= GameScriptState::most_objectives &&
                state.pending.size() <= GameScriptState::most_pending &&
                state.joined.size() <= max_seats && std::ranges::is_sorted(state.joined) &&
                std::ranges::is_sorted(state.occupants),
            "scripts");
    for (const PendingAction& action : state.pending)
        require(action.amount >= 0 && action.amount <= (action.status ? 3600.0F : 1e9F), "scripts");
}

void check_agents(const World& world, const Content& content) {
    require(std::cmp_less_equal(world.agents.size(), content.match.max_agents + max_seats),
            "agents");
    for (const auto& [id, agent] : world.agents)
        require(agent.entity == id && agent.team != Team::world, "agents");
    for (const Caster& caster : world.casters.rows()) check_row(caster);
    for (const auto& [id, agent] : world.agents) {
        const Health* health = world.health.find(id);
        require(health != nullptr && health->full(content.agent[agent.def].health) > 0, "health");
    }
    for (const Body& body : world.bodies.rows()) check_row(body);
    for (const Health& health : world.health.rows()) check_row(health);
    for (const Condition& condition : world.conditions.rows()) check_row(condition);
    for (const Intent& intent : world.intents.rows())
        require(intent.rewind >= 0 && intent.rewind <= content.match.max_rewind.ticks &&
                    length(intent.move) < 100,
                "intents");
    for (const TimedStatuses& timed : world.afflictions.rows()) check_row(timed, content);
    const RewindBuffer& rewind_buffer = world.history;
    const std::size_t frames = RewindBuffer::length(content.match);
    require((rewind_buffer.frames.size() == 1 || rewind_buffer.frames.size() == frames) &&
                rewind_buffer.newest < rewind_buffer.frames.size(),
            "history");
    for (const RewindFrame& frame : rewind_buffer.frames)
        require(frame.longest_stride >= 0 && frame.longest_stride < 1e6F, "history");
}

void check_thread(const bulletml::Thread& thread, const bulletml::Document& script) {
    const bool of_bullet = thread.bullet != bulletml::Thread::no_bullet;
    require(!of_bullet || (thread.bullet < script.bullets.size() &&
                           (!thread.stack.empty() ||
                            thread.next_action >= script.bullets[thread.bullet].actions.size())),
            "projectiles.scripts");
    std::size_t params = 0;
    for (const bulletml::Cursor& cursor : thread.stack) {
        const bool only_holds_params = of_bullet && &cursor == thread.stack.data();
        require(only_holds_params || (cursor.action < script.actions.size() &&
                                      cursor.next <= script.actions[cursor.action].size()),
                "projectiles.scripts");
        require(cursor.first_param <= cursor.params_end && cursor.params_end >= params &&
                    cursor.params_end <= thread.params.size(),
                "projectiles.scripts");
        params = cursor.params_end;
    }
}

void check_shots(const World& world, const Content& content) {
    const ProjectilePool& pool = world.projectiles;
    const auto check_launch = [&](const Launch& launch) {
        require(launch.speed.raw >= 0 && launch.speed.value() <= max_projectile_speed,
                "projectiles");
    };
    require(std::cmp_less_equal(pool.live.size(), content.match.max_projectiles.value) &&
                pool.scripts.size() <= max_bulletml_runs,
            "projectiles");
    for (const Projectile& projectile : pool.live) {
        check_launch(projectile.launch);
        const Tick age = world.now - projectile.tick;
        require(age >= -1 && age <= content.projectile[projectile.launch.def].life.ticks,
                "projectiles");
    }
    for (const HomingState& homing_state : pool.courses)
        require(length(homing_state.stride) < max_projectile_speed, "projectiles.courses");
    for (const BounceState& bounce : pool.bounces)
        require(length(bounce.stride) < max_projectile_speed, "projectiles.bounces");
    for (const auto& [run, news] : pool.scripts) {
        check_launch(run.start.muzzle);
        const std::optional<BulletmlDef>& def = content.pattern[run.start.pattern].bulletml;
        require(def && run.age >= 0 && run.swarm.fired <= bulletml::max_bullets,
                "projectiles.scripts");
        for (const bulletml::Bullet& bullet : run.swarm.bullets) {
            for (const bulletml::Thread& thread : bullet.threads) {
                if (def) check_thread(thread, *def->script.value);
            }
        }
    }
    for (const PatternRun& run : world.patterns.rows()) {
        const PatternDef& def = content.pattern[run.pattern];
        require(run.step < def.steps.size() && run.round >= 0 && run.round < def.rounds &&
                    run.due >= world.now && std::abs(run.range) < 1e6F,
                "patterns");
    }
}

void check_things(const World& world, const Content& content) {
    for (const Fire& fire : world.fires.rows()) check_row(fire, content, world.now);
    require(std::cmp_less_equal(world.areas.size(), content.match.max_areas.value), "areas");
    for (const Prop& prop : world.props.rows()) {
        const auto [x, y, z, w] = prop.orientation;
        require(
            std::abs(x * x + y * y + z * z + w * w - 1) < 0.01F && length(prop.velocity) < 10'000,
            "props");
    }
    for (const Encounter& encounter : world.encounters.rows()) {
        const auto is_count = [](std::int32_t count) { return count >= 0 && count <= 1'000'000; };
        require(encounter.tickets.size() <= content.encounter[encounter.def].tickets.size() &&
                    (encounter.phase != EncounterPhase::waiting || encounter.tickets.empty()) &&
                    std::ranges::all_of(encounter.tickets, is_count) && encounter.size >= 0,
                "encounters");
    }
}

void check_fixtures(const World& world, const Stage& stage) {
    const std::span<const Fixture> fixtures = stage.collision.fixtures();
    for (const Mover& mover : world.movers.rows())
        require(stage.collision.moves(mover.fixture), "movers");
    for (const Wall& wall : world.walls.rows())
        require(wall.fixture < fixtures.size() && wall.full_health > 0 && wall.health >= 0 &&
                    wall.health <= wall.full_health,
                "walls");
    for (const TableIndex* rows : std::array<const TableIndex*, 2>{&world.rides, &world.rider_lags})
        require(std::ranges::all_of(rows->ids(),
                                    [&](EntityId id) { return world.agents.contains(id); }),
                "rides");
}

}  // namespace

bool fits_tree(const Brain& brain, const Tree& tree) {
    if (brain.nodes.size() != tree.nodes.size() || brain.board.size() != tree.board.size() ||
        brain.casting_node >= tree.nodes.size())
        return false;
    for (std::size_t node = 0; node < tree.nodes.size(); ++node) {
        const std::size_t cursor = brain.nodes[node].cursor;
        const bool is_leaf = tree.nodes[node].end == node + 1;
        if (is_leaf || cursor == 0) continue;
        if (cursor >= tree.nodes[node].end || !is_child(cursor, node, tree)) return false;
    }
    return true;
}

void check_values(const World& world, const Content& content) {
    const std::vector<Seat>& seats = world.seats.list;
    require(seats.size() <= max_seats && world.run.began <= world.now, "seats");
    const AnyValue whole{&world_descriptor(), &world};
    RangeCheck{seats.size()}.check(whole, "world");
    require(validate_ids(content, whole), "the ids of its definitions");
    require(world.entities.slots_used <= EntityId::slot_limit &&
                world.roster.players.size() <= Roster::most_players,
            "entities");
    for (const PlayerRecord& player : world.roster.players)
        require(player.seat < seats.size() &&
                    std::max(player.id.size(), player.name.size()) <= Roster::longest_text,
                "roster");
    for (const PlayerRecord& player : world.roster.players) check_row(player.perks, content);
    for (const Seat& seat : seats) {
        require(seat.control == Control::empty || seat.record < world.roster.players.size(),
                "seats");
        require(seat.model.multiplier > 0 && seat.model.multiplier <= 100, "seats");
        require(seat.ammunition_share >= 0 && seat.ammunition_share <= 1 && seat.parked.size() <= 1,
                "seats");
        for (const ParkedAgent& parked : seat.parked) check_parked(parked, content, world.now);
    }
    check_scripts(world, content);
}

void check_world(const World& world, const Stage& stage) {
    check_values(world, stage.content);
    require(world.seats.spawn_points.size() == world.seats.list.size(), "seats");
    require(world.story.plot.scripts.size() == stage.map.scripts.list.size() &&
                world.story.placed.size() >= stage.markers.size(),
            "plot");
    for (const Occupant& occupant : world.scripts.occupants)
        require(occupant.marker < stage.markers.size(), "scripts");
    require(world.escape_search.probes.size() <= EscapeSearch::most_probes, "escape_search");
    check_agents(world, stage.content);
    check_brains(world, stage);
    check_shots(world, stage.content);
    check_things(world, stage.content);
    check_fixtures(world, stage);
}

}  // namespace sortie
