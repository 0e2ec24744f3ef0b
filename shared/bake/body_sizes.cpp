#include "shared/bake/body_sizes.hpp"

#include <set>

namespace sortie {

namespace {

/// Bodies that differ by less than the voxels can tell share a size.
BodySize rounded_size(BodySize body, const NavSettings& usual) {
    const auto rounded_up = [](float length, float step, float most_steps) {
        return std::min(std::ceil(length / step - 1e-3F), most_steps) * step;
    };
    // Recast rounds the radius up again, so it is kept a hair below a whole number of cells.
    const float radius =
        rounded_up(body.radius - usual.cell_size * 0.45F, usual.cell_size, 64) - 1e-4F;
    const float height = rounded_up(body.height, 2 * usual.cell_height, 124);
    return {std::clamp(radius, usual.agent_radius, greatest_nav_settings.agent_radius),
            body.height <= usual.agent_height
                ? usual.agent_height
                : std::clamp(height, usual.agent_height, greatest_nav_settings.agent_height)};
}

void merge_nearest(std::vector<BodySize>& sizes) {
    const auto gap = [&](std::size_t i) {
        return sizes[i + 1].radius - sizes[i].radius +
               std::abs(sizes[i + 1].height - sizes[i].height) / 4;
    };
    std::size_t nearest = 0;
    for (std::size_t i = 1; i + 1 < sizes.size(); ++i)
        nearest = gap(i) < gap(nearest) ? i : nearest;
    sizes[nearest + 1].height = std::max(sizes[nearest].height, sizes[nearest + 1].height);
    sizes.erase(sizes.begin() + static_cast<std::ptrdiff_t>(nearest));
}

}  // namespace

std::vector<NavSettings> missing_sizes(const BakedLevel& level, std::span<const BodySize> bodies) {
    std::set<BodySize> wanted;
    for (const BodySize body : bodies) {
        if (!level.settings.fits(body)) wanted.insert(rounded_size(body, level.settings));
    }
    for (const BakedLevel& navmesh : level.larger)
        wanted.erase({navmesh.settings.agent_radius, navmesh.settings.agent_height});

    const std::size_t room = max_larger_navmeshes - level.larger.size();
    std::vector<BodySize> sizes(wanted.begin(), room == 0 ? wanted.begin() : wanted.end());
    while (sizes.size() > room) merge_nearest(sizes);

    std::vector<NavSettings> settings(sizes.size(), level.settings);
    for (std::size_t i = 0; i < sizes.size(); ++i) {
        settings[i].agent_radius = sizes[i].radius;
        settings[i].agent_height = sizes[i].height;
    }
    return settings;
}

}  // namespace sortie
