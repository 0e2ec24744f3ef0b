#include "shared/client/own_shots.hpp"

namespace sortie {

void OwnShots::predict(const Launch& launch, Tick view_tick, Time now) {
    if (shots_.size() >= most) return;
    shots_.push_back({.flown = {launch, content_}, .view_tick = view_tick, .fired = now});
    ++report_.stats.projectiles_predicted;
}

void OwnShots::advance(const AgentTracks& agents) {
    // Shots fired at different times nearly always look at the same moment.
    std::optional<Tick> moment;
    std::vector<SeenAgent> targets;
    for (OwnShot& shot : shots_) {
        FlownProjectile& flown = shot.flown;
        if (flown.ended) continue;
        if (const Tick wanted = shot.view_tick + flown.age; moment != wanted) {
            moment = wanted;
            targets = agents.at(static_cast<double>(wanted));
        }
        const Sweep sweep = flown.flight.sweep(flown.age);
        const Identity& owner = flown.launch.owner;
        Strike strike;
        for (const SeenAgent& target : targets) {
            if (target.gone || target.id == owner.entity) continue;
            if (can_hit(owner, target.status.team, content_.match)) {
                strike.consider(target.id, target.body, sweep);
            }
        }
        shot.seen_hit = flown.advance(strike, level_, report_.callbacks);
    }
}

bool OwnShots::confirm(const Projectile& projectile) {
    const Launch& actual = projectile.launch;
    const auto shot = std::ranges::find_if(shots_, [&](const OwnShot& candidate) {
        const Launch& guess = candidate.flown.launch;
        return !candidate.confirmed && guess.owner.entity == actual.owner.entity &&
               guess.sequence == actual.sequence && guess.pellet == actual.pellet;
    });
    if (shot == shots_.end()) return false;

    FlownProjectile corrected{actual, content_};
    corrected.age = std::min(shot->flown.age, corrected.life);
    corrected.ended = shot->flown.ended || corrected.age == corrected.life;
    const auto age = static_cast<float>(corrected.age);
    const float error = distance(shot->flown.flight.at(age), corrected.flight.at(age));
    shot->flown = corrected;
    shot->confirmed = projectile;
    ++report_.stats.projectiles_confirmed;
    if (report_.callbacks.shot_confirmed) report_.callbacks.shot_confirmed(error);
    return true;
}

void OwnShots::note_hit(const ProjectileHit& hit) {
    for (OwnShot& shot : shots_) {
        if (!shot.confirmed || shot.confirmed->id != hit.projectile) continue;
        shot.server_hit = hit.target;
        shot.flown.end_at(hit.target, shot.flown.seen(true).position, report_.callbacks);
    }
}

void OwnShots::note_death(const Timed<Death>& death) {
    for (OwnShot& shot : shots_) {
        if (shot.seen_hit == death.event.victim.entity) shot.seen_hit_died = death.tick;
    }
}

void OwnShots::compare_hits(const OwnShot& shot, Tick launched) {
    ClientStats& stats = report_.stats;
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
            if (refused) ++report_.stats.projectiles_rejected;
            return refused;
        }
        const bool told = shot.server_hit || tick >= shot.confirmed->tick + shot.flown.life;
        if (!told || !shot.flown.ended) return false;
        compare_hits(shot, shot.confirmed->tick);
        return true;
    });
}

void OwnShots::expire(Time now) {
    report_.stats.projectile_ghosts +=
        static_cast<std::int64_t>(std::erase_if(shots_, [&](const OwnShot& shot) {
            return !shot.confirmed && now - shot.fired > ghost_after;
        }));
}

void OwnShots::withdraw_unconfirmed() {
    report_.stats.projectiles_rejected += static_cast<std::int64_t>(
        std::erase_if(shots_, [](const OwnShot& shot) { return !shot.confirmed; }));
}

void OwnShots::list(std::vector<SeenProjectile>& seen) const {
    for (const OwnShot& shot : shots_) {
        if (!shot.flown.ended) seen.push_back(shot.flown.seen(true));
    }
}

}  // namespace sortie
