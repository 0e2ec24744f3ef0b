#include "shared/bake/links/find_leaps.hpp"

#include <set>

#include <fmt/format.h>

#include "shared/core/math.hpp"
#include "shared/core/thread_pool.hpp"
#include "shared/nav/nav_graph.hpp"

namespace sortie {

namespace {

constexpr float edge_spacing = 1.5F;
constexpr std::size_t most_edge_samples = 200'000;
/// Of like leaps that begin in one cube of this width and end in another, one is kept.
constexpr float leap_spacing = 3;

struct EdgeSample {
    NavPoint at;
    Vec3 outwards;
};

bool lies_on_portal(Vec3 point, std::span<const Passage> passages) {
    return std::ranges::any_of(passages, [&](const Passage& passage) {
        const auto span = [](Vec3 a, Vec3 b) { return length(flat(b - a)); };
        return passage.link == 0 && span(passage.start, point) + span(point, passage.end) <
                                        span(passage.start, passage.end) + 1e-3F;
    });
}

void sample_edges(const NavPolygon& polygon, const NavMesh& nav, std::vector<EdgeSample>& samples) {
    const std::vector<Vec3> corners = nav.corners(polygon.ref);
    const std::span<const Passage> passages = nav.graph().out_of(polygon.ref);
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const Vec3 a = corners[i];
        const Vec3 b = corners[(i + 1) % corners.size()];
        Vec3 outwards = normalised(cross(flat(b - a), up(1)));
        if (dot(outwards, a - polygon.centre) < 0) outwards = -outwards;
        const int count = 1 + math::floor_to_int(length(flat(b - a)) / edge_spacing);
        for (int sample = 0; sample < count; ++sample) {
            const Vec3 point =
                lerp(a, b, (static_cast<float>(sample) + 0.5F) / static_cast<float>(count));
            if (!lies_on_portal(point, passages))
                samples.push_back({{polygon.ref, point}, outwards});
        }
    }
}

bool saves_a_walk(const Link& link, const NavPoint& from, const NavMesh& nav, NavQuery& query) {
    const std::optional<NavPoint> to = query.nearest(link.to);
    if (!to || nav.island_of(to->polygon) != nav.island_of(from.polygon)) return to.has_value();
    return query.walking_distance(from, *to).value_or(Box::huge) >
           2 * distance(link.from, link.to) + 6;
}

auto place_of(const Link& link) {
    const auto cell = [](Vec3 point) {
        const Vec3 scaled = point / leap_spacing;
        return std::array{math::floor_to_int(scaled.x), math::floor_to_int(2 * scaled.y),
                          math::floor_to_int(scaled.z)};
    };
    return std::tuple{link.kind, cell(link.from), cell(link.to)};
}

}  // namespace

void find_leaps(const LinkSite& site, int threads, std::vector<Link>& links,
                std::vector<std::string>& warnings) {
    std::vector<EdgeSample> samples;
    for (const NavPolygon& polygon : site.nav.polygons()) {
        if (polygon.island < site.nav.open_islands() && samples.size() < most_edge_samples)
            sample_edges(polygon, site.nav, samples);
    }

    constexpr std::size_t batch = 256;
    std::vector<std::vector<Link>> found((samples.size() + batch - 1) / batch);
    ThreadPool{threads}.run(found.size(), [&](std::size_t job) {
        Surveyor surveyor{site};
        for (std::size_t i = job * batch; i < std::min((job + 1) * batch, samples.size()); ++i) {
            for (const Link& link :
                 surveyor.leaps_from(samples[i].at.position, samples[i].outwards)) {
                if (saves_a_walk(link, samples[i].at, site.nav, surveyor.query()))
                    found[job].push_back(link);
            }
        }
    });

    std::set<decltype(place_of({}))> taken;
    for (const std::vector<Link>& some : found) {
        for (const Link& link : some) {
            if (links.size() < max_links && taken.insert(place_of(link)).second)
                links.push_back(link);
        }
    }
    if (samples.size() >= most_edge_samples || links.size() == max_links)
        warnings.push_back(
            fmt::format("leaps were looked for in only part of the level: the limits are {} links, "
                        "and {:g} km of the navmesh's edge",
                        max_links, most_edge_samples * edge_spacing / 1000));
}

}  // namespace sortie
