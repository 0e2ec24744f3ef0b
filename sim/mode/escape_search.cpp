#include "sim/mode/escape_search.hpp"

#include <algorithm>

#include "sim/agents/locomotion.hpp"

namespace sortie {
namespace {

constexpr int probes_per_tick = 2;
constexpr int longest_fall_seconds = 4;
constexpr int longest_climb_seconds = 30;

enum class Gait : std::uint8_t { walk, jump, crouch };

Intent intent_of_probe(const EscapeProbe& probe, bool jumps, const AgentDef& def) {
    const Aim aim{probe.heading, {}};
    Intent intent{.move = aim.direction(), .aim = aim, .jump = jumps};
    restrain(intent, def.capabilities, aim, 0);
    if (probe.run_up && def.capabilities.has(Capability::stance))
        intent.pace = def.body.sprint_speed;
    return intent;
}

/// Gives where a short move ends, with any fall, ledge or ladder that it comes to.
std::optional<Vec3> try_move(const EscapeProbe& probe, Gait gait, const Mobility& mobility) {
    const AgentDef& def = mobility.def;
    const MatchRules& rules = mobility.stage.content.match;
    const Terrain terrain = mobility.stage.terrain();
    Body body{.position = probe.from, .grounded = true};
    if (gait == Gait::crouch && def.capabilities.has(Capability::stance))
        body.stance = Stance::crouching;
    if (const Intent first = intent_of_probe(probe, false, def); probe.run_up)
        body.velocity = limited(first.move * (def.body.speed * first.pace), max_speed);

    Traversal traversal;
    Ticks unclimbed = 0;
    for (Ticks tick = 0; tick < longest_climb_seconds * rules.tick_rate; ++tick) {
        const bool jumps = traversal.climbable || (gait == Gait::jump && tick == 0);
        const Intent intent = intent_of_probe(probe, jumps, def);
        if (traverse(body, traversal, intent, def.body, def.climb, terrain, rules)) continue;
        steer(body, intent, def.body, rules);
        slide(body, def.body, terrain.collision, rules);
        if (body.grounded && !traversal.climbable && tick >= rules.tick_rate / 3)
            return body.position;
        if (++unclimbed > longest_fall_seconds * rules.tick_rate ||
            has_left_level(body, terrain.collision))
            break;
    }
    return std::nullopt;
}

bool is_over_limit(const EscapeSearch& search) {
    return search.probes.size() > EscapeSearch::most_probes;
}

/// Off the navmesh any direction may lead on, unless it was tried from close by.
void probe_around(EscapeSearch& search, Vec3 feet) {
    constexpr float spacing = 0.75F;
    if (std::ranges::any_of(search.probes, [&](const EscapeProbe& probe) {
            return !probe.run_up && distance(probe.from, feet) < spacing;
        }))
        return;
    for (int degrees = -180; degrees < 180; degrees += 45)
        search.probes.push_back({feet, Angle::of(degrees)});
}

/// Adds a probe for each metre of a polygon's side beyond which the navmesh does not go on.
void probe_side(EscapeSearch& search, const NavPolygon& polygon, Vec3 from, Vec3 to,
                const NavQuery& nav) {
    constexpr float inset = 0.05F;
    Vec3 outward = normalised(cross(flat(to - from), up(1)));
    if (dot(outward, from - polygon.centre) < 0) outward = -outward;
    const int count = 1 + math::floor_to_int(distance(from, to));
    for (int i = 0; i < count && !is_over_limit(search); ++i) {
        const Vec3 edge =
            lerp(from, to, (static_cast<float>(i) + 0.5F) / static_cast<float>(count));
        const NavPoint inside{polygon.ref, edge + normalised(polygon.centre - edge) * inset};
        if (!nav.is_straight_walk(inside, edge + outward * inset))
            search.probes.push_back({edge, Aim::along(outward).yaw, true});
    }
}

/// All of an island can be walked to, so the only ways on are over its edges.
void probe_island(EscapeSearch& search, std::uint32_t island, const Mobility& mobility) {
    for (const NavPolygon& polygon : mobility.stage.nav.polygons()) {
        if (polygon.island != island || is_over_limit(search)) continue;
        const std::vector<Vec3> corners = mobility.stage.nav.corners(polygon.ref);
        for (std::size_t i = 0; i < corners.size(); ++i)
            probe_side(search, polygon, corners[i], corners[(i + 1) % corners.size()],
                       mobility.nav);
    }
}

/// Notes that the player can get to this position. Gives true if that ends the search.
bool arrive_at(EscapeSearch& search, Vec3 feet, const Mobility& mobility,
               const IslandTest& is_in_play) {
    const std::optional<NavPoint> ground = mobility.ground_at(feet);
    if (!ground) {
        probe_around(search, feet);
        return is_over_limit(search);
    }
    const std::uint32_t island = mobility.stage.nav.island_of(ground->polygon);
    if (std::ranges::count(search.islands, island) > 0) return false;
    if (is_in_play(island)) return true;
    search.islands.push_back(island);
    probe_island(search, island, mobility);
    return is_over_limit(search);
}

}  // namespace

Vec3 Mobility::landing_of(Body body) const {
    const MatchRules& rules = stage.content.match;
    for (Ticks tick = 0; !body.grounded && tick < longest_fall_seconds * rules.tick_rate &&
                         !has_left_level(body, stage.collision);
         ++tick) {
        steer(body, {}, def.body, rules);
        slide(body, def.body, stage.collision, rules);
    }
    return body.position;
}

std::optional<NavPoint> Mobility::ground_at(Vec3 feet) const {
    // The navmesh stops short of walls, and only approximates the floor's height.
    constexpr Vec3 reach{0.9F, 0.75F, 0.9F};
    const std::optional<NavPoint> found = nav.nearest(feet, reach);
    if (found && stage.collision.blocked(feet + up(reach.y), found->position + up(reach.y)))
        return std::nullopt;
    return found;
}

EscapeVerdict continue_search(EscapeSearch& search, Vec3 feet, const Mobility& mobility,
                              const IslandTest& is_in_play) {
    if (search.probes.empty() && arrive_at(search, feet, mobility, is_in_play))
        return EscapeVerdict::may_get_back;
    for (int i = 0; i < probes_per_tick; ++i) {
        if (search.tried >= search.probes.size()) return EscapeVerdict::trapped;
        const EscapeProbe probe = search.probes[search.tried++];
        for (const Gait gait : {Gait::walk, Gait::jump, Gait::crouch}) {
            const std::optional<Vec3> end = try_move(probe, gait, mobility);
            if (end && arrive_at(search, *end, mobility, is_in_play))
                return EscapeVerdict::may_get_back;
        }
    }
    return EscapeVerdict::searching;
}

}  // namespace sortie
