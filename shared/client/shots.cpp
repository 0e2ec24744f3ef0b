#include "shared/client/shots.hpp"

#include "shared/rules/combat/patterns/volley.hpp"

namespace sortie {

namespace {

/// What leaves the muzzle in the tick of the shot.
std::vector<Launch> opening_launches(const Shot& shot, const Airspace& air) {
    std::vector<Launch> launches;
    const std::optional<Volley> volley = opening_volley(shot, air.content);
    for (std::size_t index = 0; volley && index < volley->count; ++index) {
        if (const auto launch = volley->member(index, air.content, air.level))
            launches.push_back(*launch);
    }
    return launches;
}

}  // namespace

void Shots::predict(const Shot& shot, Tick view_tick, Time now) {
    for (const Launch& launch : opening_launches(shot, air_))
        own_.predict(launch, shot.target, view_tick, now);
}

void Shots::revise(std::span<const Shot> shots) {
    std::vector<Launch> launches;
    for (const Shot& shot : shots)
        std::ranges::copy(opening_launches(shot, air_), std::back_inserter(launches));
    own_.revise(launches);
}

void Shots::add(const Projectile& projectile, EntityId target) {
    const bool own = seat_ != no_seat && projectile.launch.owner.seat == seat_;
    const std::optional<FlownProjectile> guess = own ? own_.confirm(projectile) : std::nullopt;
    if (air_.content.projectile[projectile.launch.def].homing) {
        homing_.add(projectile, target, guess ? &*guess : nullptr);
    } else if (!guess) {
        remote_.add(projectile);
    }
}

void Shots::read(const ReliableEvents& reliable_events, Tick tick, std::uint32_t applied) {
    for (const Projectile& projectile : reliable_events.launches) add(projectile, {});
    std::size_t members = 0;
    for (const Volley& volley : reliable_events.volleys) {
        for (std::uint32_t index = 0; index < volley.count && !air_.is_full(members++ / 2);
             ++index) {
            if (const auto launch = volley.member(index, air_.content, air_.level))
                add({volley.tick, volley.first_id + index, *launch}, volley.target);
        }
    }
    for (const Projectile& projectile : bulletml_.read(reliable_events, tick)) add(projectile, {});

    for (const Timed<ProjectileHit>& hit : reliable_events.hits) {
        own_.note_hit(hit.event);
        if (hit.event.pierced) continue;
        remote_.stop(hit.event);
        homing_.stop(hit.event);
    }
    homing_.read(reliable_events, tick);
    // What has only now been heard of joins the rest at once, and is never shown at its muzzle.
    remote_.advance_through(shown_tick_);
    homing_.advance_through(shown_tick_);

    for (const Timed<Death>& death : reliable_events.deaths) own_.note_death(death);
    own_.settle(tick, applied);
}

void Shots::advance_others(Tick predicted_tick, Time now) {
    shown_tick_ = predicted_tick;
    remote_.advance_through(predicted_tick);
    homing_.advance_through(predicted_tick);
    bulletml_.advance_through(predicted_tick);
    own_.expire(now);
}

std::vector<SeenProjectile> Shots::list() const {
    std::vector<SeenProjectile> seen;
    own_.list(seen);
    remote_.list(seen);
    homing_.list(seen);
    bulletml_.list(seen);
    return seen;
}

}  // namespace sortie
