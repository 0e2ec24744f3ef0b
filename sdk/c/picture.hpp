#pragma once

#include <map>

#include "sdk/c/scene.hpp"

namespace sortie::c_api {

/// What there is to draw in the world. Its names point into the scene's content and level.
class Picture {
public:
    Picture() = default;
    explicit Picture(const Scene& scene);

    std::span<const sortie_entity> entities() const { return entities_; }
    std::span<const sortie_projectile> projectiles() const { return projectiles_; }
    /// Gives nothing unless the entity is a door, a wall or a mover.
    std::optional<FixtureId> fixture_of(std::int32_t kind, std::uint32_t id) const;

private:
    void take_things(const Scene& scene);
    void take_fixtures(const Scene& scene);
    void take_projectiles(const Scene& scene);
    sortie_entity& add(std::int32_t kind, EntityId id, const char* definition, Vec3 position,
                       Vec3 size = {});

    std::vector<sortie_entity> entities_;
    std::vector<sortie_projectile> projectiles_;
    std::map<std::pair<std::int32_t, std::uint32_t>, FixtureId> fixtures_;
};

}  // namespace sortie::c_api
