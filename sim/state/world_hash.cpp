#include "sim/state/world_hash.hpp"

#include "shared/core/hash.hpp"

namespace sortie {

namespace {

template <class T>
void add_to(Hasher& hasher, const T& value, std::span<const std::uint64_t> known) {
    if constexpr (std::same_as<T, World> || std::same_as<T, ProjectilePool>) {
        for_each_field<T>(
            [&](std::string_view /*name*/, auto member) { add_to(hasher, value.*member, known); });
    } else if constexpr (std::same_as<T, std::vector<Projectile>>) {
        known = known.first(std::min(known.size(), value.size()));
        hasher.add(static_cast<std::uint32_t>(value.size()));
        hasher.add_each(known);
        for (const Projectile& projectile : std::span{value}.subspan(known.size()))
            hasher.add(hash_fixed(projectile));
    } else {
        hasher.add(value);
    }
}

}  // namespace

std::uint64_t hash_world(const World& world, std::span<const std::uint64_t> known) {
    Hasher hasher;
    add_to(hasher, world, known);
    return hasher.finish();
}

}  // namespace sortie
