#include "shared/client/projectiles.hpp"

#include <utility>

namespace sortie {

FlownProjectile::FlownProjectile(const Launch& from, const Content& content, Tick seen)
    : launch(from),
      flight(Flight::of(from, def(content), content.match)),
      first_seen(seen),
      life(def(content).life.ticks) {
    if (def(content).homing) course = HomingState::of({.launch = from}, {}, content.match);
    if (def(content).survives_walls())
        bounce = BounceState::of({.launch = from}, def(content), content.match);
}

Vec3 FlownProjectile::position(const Content& content) const {
    if (course) return course->position;
    if (bounce) return bounce->position;
    return def(content).path ? position_at(launch, age, content)
                             : flight.at(static_cast<float>(age));
}

Sweep FlownProjectile::sweep(const Content& content) const {
    if (course) return course->sweep(flight.radius);
    if (bounce) return bounce->sweep(flight.radius);
    return def(content).path ? sweep_at(launch, age, content) : flight.sweep(age);
}

Strike FlownProjectile::advance(Strike strike, const Airspace& air) {
    const Collision::Moment then = air.level.at(first_seen + age);
    const bool near_level = age >= clear_until && !(bounce && bounce->resting);
    if (near_level) strike.consider(air.level, sweep(air.content));
    const ProjectileDef& rules = def(air.content);
    if (strike && (strike.agent || !bounce || !bounce->survives_wall(rules))) return strike;
    if (bounce)
        bounce->advance(strike ? std::optional{Hit{strike.fraction, strike.normal}} : std::nullopt,
                        rules, air.content.match, air.level);

    if (course) course->advance(flight.radius);
    ended = ++age >= life;
    if (near_level && !ended && !rules.is_curved())
        clear_until = flight.look_ahead(age, life, air.level).until;
    return {};
}

void FlownProjectile::end_at(EntityId agent, Vec3 position, const Airspace& air) {
    if (!std::exchange(ended, true)) air.tell_impact(launch, position, agent);
}

void RemoteProjectiles::add(const Projectile& projectile) {
    if (air_.is_full(by_id_.size())) return;
    by_id_.insert({projectile.id, {projectile.tick, {projectile, air_.content}}});
}

void RemoteProjectiles::stop(const ProjectileHit& hit) {
    if (const auto found = by_id_.extract(hit.projectile))
        found.mapped().flown.end_at(hit.target, hit.position.value(), air_);
}

void RemoteProjectiles::advance_through(Tick tick) {
    for (auto& [id, entry] : by_id_) {
        FlownProjectile& flown = entry.flown;
        while (!flown.ended && entry.launched + flown.age <= tick) {
            if (const Strike wall = flown.advance({}, air_))
                flown.end_at({}, flown.sweep(air_.content).at(wall.fraction), air_);
        }
    }
    std::erase_if(by_id_, [](const auto& entry) { return entry.second.flown.ended; });
}

void RemoteProjectiles::list(std::vector<SeenProjectile>& seen) const {
    for (const auto& [id, entry] : by_id_) {
        const FlownProjectile& flown = entry.flown;
        seen.push_back(
            {flown.launch, flown.position(air_.content), flown.age, false, id, flown.own_stride()});
    }
}

}  // namespace sortie
