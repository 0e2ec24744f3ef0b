#include "shared/net/replication/relevance.hpp"

#include "shared/rules/combat/projectiles/flight.hpp"

namespace sortie {
namespace {

/// A body's middle is about this far above its feet.
constexpr float body_centre_height = 1;

bool can_hurt(const Identity& owner, const Viewpoint& viewer, const MatchRules& rules) {
    return viewer.agent.entity && !rules.are_allied(owner, faction_of(viewer.agent));
}

RowRelevance relevance_of_place(Vec3 position, const Viewpoint& viewer) {
    constexpr float half_weight_distance = 15;
    constexpr float cosine_of_half_view = 0.5F;
    const Vec3 offset = position - viewer.position;
    const float away = length(offset);
    const float ahead = dot(offset, viewer.direction);
    // The cone is a body wide at the muzzle, and opens by about six degrees.
    const float cone_radius = 1 + 0.1F * ahead;
    const float nearness = 1 + 3 * half_weight_distance / (half_weight_distance + away);
    return {.distance = away,
            .weight = ahead > away * cosine_of_half_view ? 2 * nearness : nearness,
            .aimed_at = ahead > 0 && away * away - ahead * ahead < cone_radius * cone_radius};
}

}  // namespace

Viewpoint Viewpoint::of(const OwnState& own, const View& view) {
    if (own.identity.entity) return {own.identity, own.body.position, own.sights.aim.direction()};
    for (const AgentView& agent : view.agents.rows()) {
        if (agent.status.seat != no_seat) return {.position = agent.position.value()};
    }
    return {};
}

RowRelevance relevance_of(Vec3 position, const Viewpoint& viewer) {
    const RowRelevance place = relevance_of_place(position, viewer);
    return {.distance = 3 * place.distance, .weight = place.weight};
}

RowRelevance relevance_of(const AgentView& agent, const Viewpoint& viewer) {
    RowRelevance relevance = relevance_of_place(agent.position.value(), viewer);
    const Action action = agent.status.action;
    const bool attacks = action == Action::firing || action == Action::melee ||
                         action == Action::telling || action == Action::casting;
    relevance.opponent = faction_of(agent.status) != faction_of(viewer.agent);
    if (attacks && relevance.opponent) relevance.weight *= 2;
    if (agent.status.seat != no_seat) relevance.weight *= 4;
    if (!relevance.opponent) relevance.distance *= 2;
    return relevance;
}

Horizon Horizon::of(const Table<AgentView>& agents, const Viewpoint& viewer, std::size_t most) {
    Horizon horizon;
    if (agents.size() <= most) return horizon;
    std::vector<float> distances;
    distances.reserve(agents.size());
    for (const AgentView& agent : agents.rows())
        distances.push_back(distance(agent.position.value(), viewer.position));
    const auto distance_of_rank = [&](std::size_t rank) {
        const auto nth = distances.begin() + static_cast<std::ptrdiff_t>(rank);
        std::ranges::nth_element(distances, nth);
        return *nth;
    };
    horizon.enter = distance_of_rank(most);
    if (const std::size_t kept = most + most / 4; kept < agents.size())
        horizon.leave = distance_of_rank(kept);
    return horizon;
}

ShotPath ShotPath::of(const Launch& launch, Ticks age, const Content& content) {
    const ProjectileDef& def = content.projectile[launch.def];
    const Sweep sweep = sweep_at(launch, age, content);
    return {sweep.from, (sweep.to - sweep.from) * (1 / Flight::sweep_ticks),
            static_cast<float>(def.hitscan ? 1 : std::max(def.life.ticks - age, 0))};
}

EventRelevance relevance_of(const Launch& launch, const ShotPath& path, const Viewpoint& viewer,
                            const MatchRules& rules) {
    // A player could step into one that would pass this near.
    constexpr float threatening_miss = 6;
    if (path.target && path.target == viewer.agent.entity) return {.harmless = false};
    const Vec3 offset = viewer.position + up(body_centre_height) - path.position;
    const float ticks =
        std::clamp(dot(offset, path.stride) / std::max(dot(path.stride, path.stride), 1e-6F), 0.0F,
                   path.ticks_left);
    const float miss = length(offset - path.stride * ticks);
    return {ticks <= 0 || miss > threatening_miss || !can_hurt(launch.owner, viewer, rules), miss};
}

EventRelevance relevance_of(const Launch& muzzle, EntityId target, const Viewpoint& viewer,
                            const MatchRules& rules) {
    // One event stands for many shots, so it outranks a single shot that is as far away.
    constexpr float threatening_distance = 60;
    constexpr float discount = 0.05F;
    const float away = distance(muzzle.origin.value(), viewer.position);
    const bool reaches = away < threatening_distance || target == viewer.agent.entity;
    return {!reaches || !can_hurt(muzzle.owner, viewer, rules), away * discount};
}

}  // namespace sortie
