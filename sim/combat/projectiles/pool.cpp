#include "sim/combat/projectiles/pool.hpp"

namespace sortie {
namespace {

/// Where the projectile's row is or belongs, and whether it is there.
template <class Rows>
auto row_of_projectile(Rows& rows, std::uint32_t id) {
    const auto place = std::ranges::lower_bound(rows, id, {}, &Rows::value_type::projectile);
    return std::pair{place, place != rows.end() && place->projectile == id};
}

}  // namespace

void ProjectilePool::remove(std::uint32_t slot) {
    forget(live[slot].id);
    live[slot] = live.back();
    live.pop_back();
}

void ProjectilePool::forget(std::uint32_t id) {
    if (const auto [row, found] = row_of_projectile(courses, id); found) courses.erase(row);
    if (const auto [row, found] = row_of_projectile(trails, id); found) trails.erase(row);
    if (const auto [row, found] = row_of_projectile(bounces, id); found) bounces.erase(row);
}

HomingState& ProjectilePool::course_of(const Projectile& projectile, const MatchRules& rules) {
    const auto [row, found] = row_of_projectile(courses, projectile.id);
    return found ? *row : *courses.insert(row, HomingState::of(projectile, {}, rules));
}

const HomingState* ProjectilePool::find_course(std::uint32_t id) const {
    const auto [row, found] = row_of_projectile(courses, id);
    return found ? &*row : nullptr;
}

BounceState& ProjectilePool::bounce_of(const Projectile& projectile, const Content& content) {
    const auto [row, found] = row_of_projectile(bounces, projectile.id);
    if (found) return *row;
    return *bounces.insert(
        row, BounceState::of(projectile, content.projectile[projectile.launch.def], content.match));
}

Vec3 ProjectilePool::position_of(const Projectile& projectile, Tick now,
                                 const Content& content) const {
    if (const HomingState* course = find_course(projectile.id)) return course->position;
    if (const auto [row, found] = row_of_projectile(bounces, projectile.id); found)
        return row->position;
    return position_at(projectile.launch, static_cast<Ticks>(now + 1 - projectile.tick), content);
}

std::optional<Vec3> ProjectilePool::own_stride(std::uint32_t id) const {
    if (const HomingState* course = find_course(id)) return course->stride;
    const auto [row, found] = row_of_projectile(bounces, id);
    return found ? std::optional{row->stride} : std::nullopt;
}

std::span<const Piercing> ProjectilePool::passed_by(std::uint32_t id) const {
    const auto [row, found] = row_of_projectile(trails, id);
    return found ? std::span{row->passed} : std::span<const Piercing>{};
}

void ProjectilePool::pass(std::uint32_t id, Piercing piercing) {
    const auto [row, found] = row_of_projectile(trails, id);
    (found ? row : trails.insert(row, {id}))->passed.push_back(piercing);
}

}  // namespace sortie
