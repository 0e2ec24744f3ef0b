#include "sim/state/world_hash.hpp"

#include "shared/core/hash.hpp"

namespace sortie {

namespace {

template <class T>
void add_to(Hasher& hasher, const T& value, const KnownHashes& known) {
    if constexpr (std::same_as<T, World> || std::same_as<T, ProjectilePool> ||
                  std::same_as<T, RewindBuffer>) {
        for_each_field<T>(
            [&](std::string_view /*name*/, auto member) { add_to(hasher, value.*member, known); });
    } else if constexpr (std::same_as<T, std::vector<Projectile>>) {
        const auto first =
            known.projectiles.first(std::min(known.projectiles.size(), value.size()));
        hasher.add(static_cast<std::uint32_t>(value.size()));
        hasher.add_each(first);
        for (const Projectile& projectile : std::span{value}.subspan(first.size()))
            hasher.add(hash_fixed(projectile));
    } else if constexpr (std::same_as<T, std::vector<RewindFrame>>) {
        hasher.add(static_cast<std::uint32_t>(value.size()));
        for (std::size_t place = 0; place < value.size(); ++place) {
            const auto hash = place < known.frames.size() ? known.frames[place] : std::nullopt;
            hasher.add(hash ? *hash : hash_of(value[place]));
        }
    } else {
        hasher.add(value);
    }
}

}  // namespace

std::uint64_t hash_world(const World& world, const KnownHashes& known) {
    Hasher hasher;
    add_to(hasher, world, known);
    return hasher.finish();
}

}  // namespace sortie
