#include "shared/nav/regions.hpp"

#include <tuple>

namespace sortie {
namespace {

constexpr std::uint32_t no_region = ~0U;

/// Detour sometimes joins two tiles' polygons in one direction only.
bool is_two_way_walk(const Passage& passage, const NavGraph& graph) {
    return passage.link == 0 &&
           std::ranges::any_of(graph.out_of(passage.to), [&](const Passage& back) {
               return back.link == 0 && back.to == passage.from;
           });
}

}  // namespace

Regions::Regions(const NavMesh& mesh) : region_of_(mesh.polygons().size(), no_region) {
    for (const NavPolygon& polygon : mesh.polygons()) polygons_.push_back(polygon.ref);
    for (std::size_t row = 0; row < polygons_.size(); ++row) {
        if (region_of_[row] == no_region) grow_from(mesh.polygons()[row], mesh);
    }
    join(mesh.graph());
}

void Regions::grow_from(const NavPolygon& seed, const NavMesh& mesh) {
    const auto number = static_cast<std::uint32_t>(regions_.size());
    Region& region = regions_.emplace_back(Region{.island = seed.island});
    std::vector<const NavPolygon*> members{&seed};
    region_of_[row_of(seed.ref)] = number;
    Vec3 sum;
    for (std::size_t next = 0; next < members.size(); ++next) {
        sum += members[next]->centre;
        for (const Passage& passage : mesh.graph().out_of(members[next]->ref)) {
            ++region.passages;
            if (members.size() == most_polygons || passage.gate != seed.gate) continue;
            std::uint32_t& theirs = region_of_[row_of(passage.to)];
            if (theirs != no_region || !is_two_way_walk(passage, mesh.graph())) continue;
            theirs = number;
            members.push_back(&mesh.polygon(passage.to));
        }
    }
    const Vec3 mean = sum / static_cast<float>(members.size());
    const NavPolygon* middle = std::ranges::min(members, {}, [&](const NavPolygon* member) {
        return length_squared(member->centre - mean);
    });
    region.middle = {middle->ref, middle->centre};
}

void Regions::join(const NavGraph& fine) {
    std::vector<Passage>& passages = graph_.passages;
    for (const Passage& passage : fine.passages) {
        const std::uint32_t from = region_of(passage.from);
        const std::uint32_t to = region_of(passage.to);
        const Vec3 middle = regions_[to].middle.position;
        if (from != to) passages.push_back({from, to, middle, middle, passage.link, passage.gate});
    }
    const auto key = [](const Passage& passage) {
        return std::tuple{passage.from, passage.link, passage.to};
    };
    std::ranges::sort(passages, {}, key);
    passages.erase(std::ranges::unique(passages, {}, key).begin(), passages.end());
}

}  // namespace sortie
