#include "tools/bench/service_meter.hpp"

#include "shared/rules/combat/projectiles/flight.hpp"

namespace sortie {
namespace {

/// An agent that the client does not show at all is taken to be this far out.
constexpr float missing_error = 1000;

double ratio(double part, double whole) {
    return whole > 0 ? part / whole : 0;
}

float distance_to_segment(Vec3 point, Vec3 from, Vec3 to) {
    const Vec3 along = to - from;
    const float share = dot(point - from, along) / std::max(dot(along, along), 1e-9F);
    return distance(point, lerp(from, to, std::clamp(share, 0.0F, 1.0F)));
}

}  // namespace

void ServiceMeter::note_tick(const Match& match, std::uint8_t seat, int snapshot_interval) {
    const World& world = match.world();
    const Tick long_ago = world.now - 2 * Tick{match.content().match.tick_rate};
    near_by_tick_.erase(near_by_tick_.begin(), near_by_tick_.lower_bound(long_ago));
    if (const EntityId self = world.seats.list.at(seat).agent) {
        note_agents(match, self, snapshot_interval);
        note_shots(match, self);
    }
    judge_past_shots(world.now - reaction_ticks - 1);
}

void ServiceMeter::note_agents(const Match& match, EntityId self, int snapshot_interval) {
    const World& world = match.world();
    std::vector<std::pair<float, EntityId>> others;
    for (const auto& [id, body] : world.bodies) {
        if (id != self)
            others.emplace_back(distance(body.position, world.bodies.at(self).position), id);
    }
    const std::size_t count = std::min(others.size(), near_agents);
    std::ranges::nth_element(others, others.begin() + static_cast<std::ptrdiff_t>(count));

    const bool is_frame = (world.now - world.run.began) % snapshot_interval == 0;
    const double frame_seconds = snapshot_interval * double{match.content().match.tick_seconds()};
    for (const auto& [away, id] : std::span{others}.first(count)) {
        const Vec3 position = world.bodies.at(id).position;
        const Vec3* before = last_positions_.find(id);
        const NearAgent agent{before ? *before : position, position,
                              before != nullptr && Point::of(*before) != Point::of(position),
                              world.agents.at(id).team == Team::enemies};
        near_by_tick_[world.now][id.raw] = agent;
        if (!is_frame || !agent.moving) continue;
        totals_.near.agent_seconds += frame_seconds;
        if (agent.enemy) totals_.near_enemies.agent_seconds += frame_seconds;
    }
    last_positions_.clear();
    for (const auto& [id, body] : world.bodies) last_positions_.insert(id, body.position);
}

void ServiceMeter::note_shots(const Match& match, EntityId self) {
    const World& world = match.world();
    const Content& content = match.content();
    const Identity& agent = world.agents.at(self);
    const Vec3 centre =
        content.agent[agent.def].body.at(world.bodies.at(self).position, Stance::standing).centre();
    const auto note = [&](std::uint32_t id, Tick launched, float miss) {
        if (miss > threat_distance) return;
        const Approach now{miss, static_cast<Ticks>(world.now - launched), world.now};
        Approach& nearest = approaches_.try_emplace(id, now).first->second;
        if (miss < nearest.miss) nearest = now;
        nearest.last_seen = world.now;
    };

    std::unordered_map<std::uint32_t, Tick> flying;
    for (const Projectile& shot : world.projectiles.live) {
        if (content.match.are_allied(shot.launch.owner, agent) || shot.tick > world.now) continue;
        flying[shot.id] = shot.tick;
        const Vec3 end = world.projectiles.position_of(shot, world.now, content);
        const Vec3 start =
            content.projectile[shot.launch.def].is_curved()
                ? end
                : position_at(shot.launch, static_cast<Ticks>(world.now - shot.tick), content);
        note(shot.id, shot.tick, distance_to_segment(centre, start, end));
    }
    // One that hit is no longer live, and may not have been for a single tick.
    for (const ProjectileHit& hit : match.events().hit) {
        const auto known = launched_.find(hit.projectile);
        if (hit.target == self)
            note(hit.projectile, known == launched_.end() ? world.now : known->second, 0);
    }
    launched_ = std::move(flying);
}

void ServiceMeter::judge_past_shots(Tick before) {
    std::erase_if(approaches_, [&](const auto& entry) {
        const auto& [id, approach] = entry;
        if (approach.last_seen >= before) return false;
        const auto seen = first_shown_age_.find(id);
        const int shown = seen != first_shown_age_.end() && seen->second <= approach.age ? 1 : 0;
        ++totals_.threats;
        totals_.threats_shown += shown;
        if (approach.age >= reaction_ticks) {
            ++totals_.distant_threats;
            totals_.distant_threats_shown += shown;
        }
        return true;
    });
}

void ServiceMeter::note_snapshot(const Round& round) {
    const auto near = near_by_tick_.find(round.last_snapshot_tick());
    if (near == near_by_tick_.end()) return;
    for (const EntityId id : round.last_snapshot().agents.ids()) {
        const auto agent = near->second.find(id.raw);
        if (agent == near->second.end() || !agent->second.moving) continue;
        ++totals_.near.arrived;
        if (agent->second.enemy) ++totals_.near_enemies.arrived;
    }
}

void ServiceMeter::note_picture(const Round& round) {
    for (const SeenProjectile& shot : round.projectiles()) {
        if (shot.id) first_shown_age_.try_emplace(*shot.id, shot.age);
    }
    const auto tick = static_cast<Tick>(round.view_tick());
    const auto near = near_by_tick_.find(tick + 1);
    if (near == near_by_tick_.end()) return;
    const auto share = static_cast<float>(round.view_tick() - static_cast<double>(tick));
    const std::vector<SeenAgent> shown = round.agents();
    for (const auto& [raw, truth] : near->second) {
        const auto seen = std::ranges::lower_bound(shown, EntityId{raw}, {}, &SeenAgent::id);
        totals_.errors.push_back(
            seen != shown.end() && seen->id.raw == raw
                ? distance(seen->body.foot, lerp(truth.before, truth.position, share))
                : missing_error);
    }
}

double ServiceMeter::near_updates_hz() const {
    return ratio(totals_.near.arrived, totals_.near.agent_seconds);
}

double ServiceMeter::near_enemy_updates_hz() const {
    return ratio(totals_.near_enemies.arrived, totals_.near_enemies.agent_seconds);
}

double ServiceMeter::near_error_m_p95() const {
    std::vector<float> errors = totals_.errors;
    if (errors.empty()) return missing_error;
    const auto nth = errors.begin() + std::ssize(errors) * 95 / 100;
    std::ranges::nth_element(errors, nth);
    return *nth;
}

double ServiceMeter::threats_shown() const {
    return ratio(static_cast<double>(totals_.threats_shown), static_cast<double>(totals_.threats));
}

double ServiceMeter::distant_threats_shown() const {
    return ratio(static_cast<double>(totals_.distant_threats_shown),
                 static_cast<double>(totals_.distant_threats));
}

}  // namespace sortie
