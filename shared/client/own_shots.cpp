#include "shared/client/own_shots.hpp"

namespace sortie {
namespace {

/// The level, or a prop that the shooter is not carrying.
Strike first_solid(const Sweep& sweep, const Identity& owner, const Table<PropView>& props,
                   const Airspace& air) {
    Strike solid;
    solid.consider(air.level, sweep);
    for (const auto& [id, prop] : props) {
        if (prop.carrier == owner.entity) continue;
        const PropSolid shape =
            air.content.prop[prop.def].at(prop.position.value(), prop.orientation.value());
        if (const auto fraction = cast_at(shape, sweep)) solid.consider({*fraction, id});
    }
    return solid;
}

/// Gives the same shot at the same age, as it would be after another launch.
FlownProjectile relaunched(const FlownProjectile& guess, const Launch& launch,
                           const Airspace& air) {
    FlownProjectile flown{launch, air.content, guess.first_seen};
    // Where it has bounced to can be found only by flying it again.
    while (flown.bounce && !flown.ended && flown.age < guess.age && !flown.advance({}, air)) {
    }
    flown.age = std::min(guess.age, flown.life);
    flown.ended = guess.ended || flown.age == flown.life;
    return flown;
}

}  // namespace

bool OwnShots::OwnShot::awaits(const Launch& launch) const {
    const Launch& guess = flown.launch;
    return !confirmed && guess.owner.entity == launch.owner.entity &&
           guess.sequence == launch.sequence && guess.pellet == launch.pellet;
}

void OwnShots::predict(const Launch& launch, EntityId target, Tick view_tick, Time now) {
    if (shots_.size() >= most) return;
    shots_.push_back({.flown = {launch, air_.content, view_tick},
                      .first_guess = launch,
                      .view_tick = view_tick,
                      .fired = now});
    if (std::optional<HomingState>& homing_state = shots_.back().flown.course)
        homing_state->target = target;
    ++air_.report.stats.projectiles_predicted;
}

void OwnShots::revise(std::span<const Launch> launches) {
    // The members of a salvo share a key, and are told apart by their order.
    auto next = shots_.begin();
    for (const Launch& launch : launches) {
        const auto shot = std::ranges::find_if(
            next, shots_.end(), [&](const OwnShot& candidate) { return candidate.awaits(launch); });
        if (shot == shots_.end()) continue;
        next = shot + 1;
        const FlownProjectile revised = relaunched(shot->flown, launch, air_);
        if (!shot->flown.course && !revised.course) shot->flown = revised;
    }
}

void OwnShots::fly(OwnShot& shot, std::span<const SeenAgent> targets,
                   const Table<PropView>& props) const {
    const Content& content = air_.content;
    FlownProjectile& flown = shot.flown;
    const Identity& owner = flown.launch.owner;
    if (std::optional<HomingState>& homing_state = flown.course) {
        const auto quarry = std::ranges::find(targets, homing_state->target, &SeenAgent::id);
        if (quarry != targets.end())
            homing_state->steer(quarry->body.centre(), flown.def(content), flown.age,
                                content.match);
    }
    if (flown.def(content).fuse) {
        flown.advance({}, air_);
        return;
    }
    const Collision::Moment then = air_.level.at(flown.first_seen + flown.age);
    const Sweep sweep = flown.sweep(content);

    const Strike solid = first_solid(sweep, owner, props, air_);

    // What a homing shot hits is left to the server.
    Strike strike = solid;
    while (!flown.course) {
        const SeenAgent* struck = nullptr;
        for (const SeenAgent& target : targets) {
            if (target.gone || target.id == owner.entity ||
                !can_hit(owner, faction_of(target.status), content.match))
                continue;
            consider_agent(strike, target.hitbox(), target.status.broken_parts, sweep, shot.passed,
                           content);
            if (strike.agent == target.id) struck = &target;
        }
        if (!shot.seen_hit) shot.seen_hit = strike.agent;
        if (struck == nullptr || !respond_to(strike, content.agent[struck->status.def],
                                             flown.launch.def, shot.passed, content)
                                      .has(HitResponse::pierce))
            break;
        shot.passed.push_back({strike.agent, strike.part});
        strike = solid;
    }

    if (!flown.advance(strike, air_)) return;
    if (flown.course) {
        flown.ended = true;
    } else {
        flown.end_at(strike.agent, sweep.at(strike.fraction), air_);
    }
}

void OwnShots::advance(const AgentTracks& agents, const Table<PropView>& props) {
    // Shots fired at different times nearly always look at the same moment.
    for (OwnShot& shot : shots_) {
        if (!shot.flown.ended) fly(shot, agents.at_tick(shot.view_tick + shot.flown.age), props);
    }
}

std::optional<FlownProjectile> OwnShots::confirm(const Projectile& projectile) {
    const Launch& actual = projectile.launch;
    const auto shot = std::ranges::find_if(
        shots_, [&](const OwnShot& candidate) { return candidate.awaits(actual); });
    if (shot == shots_.end()) return std::nullopt;

    const FlownProjectile guess = shot->flown;
    const FlownProjectile corrected = relaunched(guess, actual, air_);
    const float error = distance(position_at(shot->first_guess, corrected.age, air_.content),
                                 position_at(actual, corrected.age, air_.content));
    if (corrected.course) {
        shots_.erase(shot);
    } else {
        shot->flown = corrected;
        shot->confirmed = projectile;
    }

    ++air_.report.stats.projectiles_confirmed;
    if (air_.report.callbacks.shot_confirmed) air_.report.callbacks.shot_confirmed(error);
    return guess;
}

void OwnShots::note_hit(const ProjectileHit& hit) {
    for (OwnShot& shot : shots_) {
        if (!shot.confirmed || shot.confirmed->id != hit.projectile) continue;
        if (!shot.server_hit) shot.server_hit = hit.target;
        shot.stopped_by_server = !hit.pierced;
        if (!hit.pierced) shot.flown.end_at(hit.target, hit.position.value(), air_);
    }
}

void OwnShots::note_death(const Timed<Death>& death) {
    for (OwnShot& shot : shots_) {
        if (shot.seen_hit == death.event.victim.entity) shot.seen_hit_died = death.tick;
    }
}

void OwnShots::compare_hits(const OwnShot& shot, Tick launched) {
    ClientStats& stats = air_.report.stats;
    if (!shot.seen_hit && !shot.server_hit) return;
    const bool agreed = shot.seen_hit == shot.server_hit;
    if (!agreed && shot.seen_hit_died && *shot.seen_hit_died < launched + shot.flown.age) {
        ++stats.hits_on_dead;
        return;
    }
    ++stats.hit_samples;
    if (agreed) ++stats.hits_agreed;
}

void OwnShots::settle(Tick tick, std::uint32_t applied) {
    std::erase_if(shots_, [&](const OwnShot& shot) {
        if (!shot.confirmed) {
            const bool refused = !is_after(shot.flown.launch.sequence, applied);
            if (refused) ++air_.report.stats.projectiles_rejected;
            return refused;
        }
        const bool told = shot.stopped_by_server || tick >= shot.confirmed->tick + shot.flown.life;
        if (!told || !shot.flown.ended) return false;
        compare_hits(shot, shot.confirmed->tick);
        return true;
    });
}

void OwnShots::expire(Time now) {
    air_.report.stats.projectile_ghosts +=
        static_cast<std::int64_t>(std::erase_if(shots_, [&](const OwnShot& shot) {
            return !shot.confirmed && now - shot.fired > ghost_after;
        }));
}

void OwnShots::withdraw_unconfirmed() {
    air_.report.stats.projectiles_rejected += static_cast<std::int64_t>(
        std::erase_if(shots_, [](const OwnShot& shot) { return !shot.confirmed; }));
}

void OwnShots::list(std::vector<SeenProjectile>& seen) const {
    for (const OwnShot& shot : shots_) {
        const FlownProjectile& flown = shot.flown;
        if (flown.ended) continue;
        seen.push_back(
            {flown.launch, flown.position(air_.content), flown.age, true, {}, flown.own_stride()});
        if (shot.confirmed) seen.back().id = shot.confirmed->id;
    }
}

}  // namespace sortie
