#include "shared/client/projectiles.hpp"

namespace sortie {

EntityId FlownProjectile::advance(Strike strike, const Collision& level,
                                  const ClientCallbacks& callbacks) {
    const Sweep sweep = flight.sweep(age);
    const bool near_level = age >= clear_until;
    if (near_level) strike.consider(level, sweep);
    if (strike) {
        end_at(strike.agent, sweep.at(strike.fraction), callbacks);
        return strike.agent;
    }
    ended = ++age >= life;
    if (near_level && !ended) clear_until = flight.clear_until(age, life, level);
    return {};
}

void FlownProjectile::end_at(EntityId agent, Vec3 position, const ClientCallbacks& callbacks) {
    if (std::exchange(ended, true)) return;
    if (callbacks.impact) callbacks.impact({launch, position, agent});
}

void RemoteProjectiles::add(const Projectile& projectile) {
    if (std::cmp_greater_equal(by_id_.size(), content_.match.max_projectiles.value)) return;
    by_id_.insert({projectile.id, {projectile.tick, {projectile.launch, content_}}});
}

void RemoteProjectiles::note_hit(const Timed<ProjectileHit>& hit) {
    const auto found = by_id_.find(hit.event.projectile);
    if (found == by_id_.end()) return;
    auto& [launched, flown] = found->second;
    const auto age = static_cast<float>(std::clamp<Tick>(hit.tick - launched, 0, flown.life));
    flown.end_at(hit.event.target, flown.flight.at(age + 0.5F), report_.callbacks);
    by_id_.erase(found);
}

void RemoteProjectiles::advance_through(Tick tick) {
    for (auto& [id, entry] : by_id_) {
        FlownProjectile& flown = entry.flown;
        while (!flown.ended && entry.launched + flown.age <= tick) {
            flown.advance({}, level_, report_.callbacks);
        }
    }
    std::erase_if(by_id_, [](const auto& entry) { return entry.second.flown.ended; });
}

void RemoteProjectiles::list(std::vector<SeenProjectile>& seen) const {
    for (const auto& [id, entry] : by_id_) seen.push_back(entry.flown.seen(false));
}

}  // namespace sortie
