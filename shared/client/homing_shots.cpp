#include "shared/client/homing_shots.hpp"

#include <algorithm>

namespace sortie {
namespace {

/// This is more ticks than lie between two messages, however seldom a server sends them.
constexpr Tick most_ticks_in_a_message = 256;
/// An error shrinks by e in this time.
constexpr float homing_smoothing_seconds = 0.1F;

}  // namespace

void HomingShots::add(const Projectile& projectile, EntityId target, const FlownProjectile* guess) {
    if (air_.is_full(by_id_.size())) return;
    FlownProjectile flown{projectile, air_.content};
    flown.course = HomingState::of(projectile, target, air_.content.match);
    by_id_.insert({projectile.id,
                   {.launched = projectile.tick,
                    .sure = flown,
                    .shown = guess ? *guess : flown,
                    .fresh = guess == nullptr}});
}

void HomingShots::stop(const ProjectileHit& hit) {
    if (const auto found = by_id_.extract(hit.projectile))
        found.mapped().sure.end_at(hit.target, hit.position.value(), air_);
}

void HomingShots::take_homing_state(const Timed<HomingState>& told) {
    const auto found = by_id_.find(told.event.projectile);
    if (found == by_id_.end()) return;
    FlownProjectile& sure = found->second.sure;
    sure.course = told.event;
    sure.age =
        static_cast<Ticks>(std::clamp<Tick>(told.tick + 1 - found->second.launched, 0, sure.life));
}

Strike HomingShots::step(FlownProjectile& flown) const {
    if (std::optional<HomingState>& homing_state = flown.course) {
        if (const Point* goal = targets_.find(homing_state->target))
            homing_state->steer(goal->value(), flown.def(air_.content), flown.age,
                                air_.content.match);
    }
    return flown.advance({}, air_);
}

void HomingShots::run_sure(Tick tick) {
    for (auto& [id, entry] : by_id_) {
        FlownProjectile& sure = entry.sure;
        if (sure.ended || entry.launched + sure.age > tick) continue;
        if (const Strike wall = step(sure))
            sure.end_at({}, sure.sweep(air_.content).at(wall.fraction), air_);
    }
}

void HomingShots::read(const ReliableEvents& reliable_events, Tick tick) {
    for (const Timed<HomingState>& homing_state : reliable_events.courses)
        take_homing_state(homing_state);

    auto moved = reliable_events.whereabouts.begin();
    auto turned = reliable_events.retargets.begin();
    for (Tick now = std::max(told_, tick - most_ticks_in_a_message) + 1; now <= tick; ++now) {
        for (; moved != reliable_events.whereabouts.end() && moved->tick <= now; ++moved)
            targets_.insert(moved->event.target, moved->event.position);
        for (; turned != reliable_events.retargets.end() && turned->tick <= now; ++turned) {
            const auto found = by_id_.find(turned->event.projectile);
            if (found == by_id_.end()) continue;
            if (std::optional<HomingState>& homing_state = found->second.sure.course)
                homing_state->target = turned->event.target;
        }
        run_sure(now);
    }
    told_ = tick;
    std::erase_if(by_id_, [](const auto& entry) { return entry.second.sure.ended; });

    for (auto& [id, entry] : by_id_) {
        const FlownProjectile before = std::exchange(entry.shown, entry.sure);
        FlownProjectile& shown = entry.shown;
        while (!shown.ended && shown.age < before.age) {
            if (step(shown)) shown.ended = true;
        }
        if (!entry.fresh && shown.age == before.age)
            entry.error += before.position(air_.content) - shown.position(air_.content);
    }
}

void HomingShots::advance_through(Tick tick) {
    const auto kept = static_cast<float>(
        math::exp(-air_.content.match.tick_seconds() / homing_smoothing_seconds));
    for (auto& [id, entry] : by_id_) {
        FlownProjectile& shown = entry.shown;
        entry.fresh = false;
        while (!shown.ended && entry.launched + shown.age <= tick) {
            if (step(shown)) shown.ended = true;
            entry.error = entry.error * kept;
        }
    }
}

void HomingShots::list(std::vector<SeenProjectile>& seen) const {
    for (const auto& [id, entry] : by_id_) {
        const FlownProjectile& shown = entry.shown;
        if (shown.ended) continue;
        seen.push_back({shown.launch, shown.position(air_.content) + entry.error, shown.age, false,
                        id, shown.own_stride()});
    }
}

}  // namespace sortie
