#include "shared/bake/links/survey.hpp"

#include "shared/core/math.hpp"

namespace sortie {

namespace {

/// Anything lower is stepped over or down, and a clamber's face is looked for at this height.
constexpr float knee_height = 0.54F;

}  // namespace

Surveyor::Surveyor(const LinkSite& site)
    : site_(site),
      query_(site.nav),
      radius_(std::max(site.nav.settings().agent_radius - 0.2F, 0.1F)),
      height_(site.nav.settings().agent_height),
      least_floor_normal_(static_cast<float>(math::cos_degrees(site.nav.settings().max_slope))) {}

std::optional<NavPoint> Surveyor::footing_near(Vec3 position, Vec3 reach) const {
    const std::optional<NavPoint> point = query_.nearest(position, reach);
    const bool open = point && site_.nav.island_of(point->polygon) < site_.nav.open_islands();
    return open ? point : std::nullopt;
}

std::optional<Vec3> Surveyor::floor_under(Vec3 above, float depth) const {
    const Sweep ray{above, above - up(depth)};
    const std::optional<Hit> hit = site_.level.cast(ray);
    if (!hit || hit->fixture != no_fixture || hit->normal.y < least_floor_normal_)
        return std::nullopt;
    return ray.at(hit->fraction);
}

float Surveyor::headroom(Vec3 feet, float most) const {
    const Sweep ray{feet + up(knee_height), feet + up(std::max(most, 1.0F))};
    const std::optional<Hit> hit = site_.level.cast(ray);
    return ray.at(hit ? hit->fraction : 1).y - feet.y - (hit ? 0.05F : 0);
}

/// Narrows down the edge between a point on a floor and one beyond it.
Vec3 Surveyor::last_floor(Vec3 floor, Vec3 beyond) const {
    for (int halving = 0; halving < 3; ++halving) {
        const Vec3 middle = flat(lerp(floor, beyond, 0.5F)) + up(floor.y);
        if (const auto found = floor_under(middle + up(0.3F), 0.6F)) {
            floor = *found;
        } else {
            beyond = middle;
        }
    }
    return floor;
}

std::optional<Surveyor::Brink> Surveyor::walk_to_brink(Vec3 from, Vec3 ahead, float most) const {
    constexpr float stride = 0.15F;
    // The navmesh only approximates the floor's height.
    std::optional<Vec3> feet = floor_under(from + up(0.6F), 1.4F);
    for (int step = 0; feet && static_cast<float>(step) * stride < most; ++step) {
        const Vec3 next = *feet + ahead * stride;
        const Sweep shin{*feet + up(knee_height), next + ahead * 0.01F + up(knee_height)};
        if (const std::optional<Hit> wall = site_.level.cast(shin)) {
            const bool square_on = wall->fixture == no_fixture && dot(wall->normal, ahead) < -0.85F;
            if (!square_on) return std::nullopt;
            return Brink{shin.at(wall->fraction) - up(knee_height), true};
        }
        const std::optional<Vec3> floor = floor_under(next + up(knee_height), 2 * knee_height);
        if (!floor) return Brink{last_floor(*feet, next)};
        feet = floor;
    }
    return std::nullopt;
}

std::optional<Link> Surveyor::clamber(Vec3 from, Vec3 foot, Vec3 ahead, float highest) const {
    const float reach = headroom(foot - ahead * radius_, highest + 0.05F);
    const std::optional<Vec3> top =
        floor_under(foot + ahead * 0.05F + up(reach), reach - knee_height);
    if (!top) return std::nullopt;
    return Link{.kind = LinkKind::clamber, .from = from, .take_off = foot, .landing = *top};
}

/// Gives links with no `to`, the nearest first.
std::vector<Link> Surveyor::ways_from(Vec3 from, Vec3 ahead, float run_up, Range range) const {
    constexpr float stride = 0.25F;
    constexpr std::size_t most_landings = 8;
    std::vector<Link> ways;
    const std::optional<Brink> brink = walk_to_brink(from, ahead, run_up);
    if (!brink) return ways;
    const Vec3 edge = brink->feet;
    if (brink->is_wall) {
        if (const auto way = clamber(from, edge, ahead, range.above)) ways.push_back(*way);
        return ways;
    }

    // Each floor that begins well above the one before it is somewhere to land.
    const float above = headroom(edge - ahead * 0.1F, range.above);
    float floor_before = -Box::huge;
    for (float out = radius_ + 0.1F; out <= range.ahead && ways.size() < most_landings;) {
        const Vec3 over = edge + ahead * out;
        const std::optional<Vec3> floor = floor_under(over + up(above), above + range.below);
        if (floor && floor->y > floor_before + 0.9F) {
            const bool drops = out < radius_ + 0.4F && floor->y < edge.y - knee_height;
            ways.push_back({.kind = drops ? LinkKind::drop : LinkKind::jump,
                            .from = from,
                            .take_off = edge,
                            .landing = drops ? *floor : last_floor(*floor, over - ahead * stride)});
        }
        floor_before = floor ? floor->y : -Box::huge;
        out += stride;
    }
    return ways;
}

bool Surveyor::sweeps_clear(Vec3 from, Vec3 to, float height) const {
    // The ray finds a triangle that the sphere starts on, which its sweep misses.
    return !site_.level.blocked(from + up(height), to + up(height)) &&
           !site_.level.cast({from + up(height), to + up(height), radius_});
}

bool Surveyor::is_clear(Vec3 from, Vec3 to) const {
    return sweeps_clear(from, to, radius_ + knee_height);
}

bool Surveyor::has_room(const Link& link) const {
    const float low = radius_ + 0.35F;
    const float high = std::max(height_ - radius_ - 0.15F, low);
    const Vec3 ahead = normalised(flat(link.to - link.from));
    const float top = std::max(link.take_off.y, link.landing.y);
    const Vec3 start = link.take_off - ahead * (radius_ + 0.1F);
    const Vec3 over_start = flat(start) + up(top);
    const Vec3 over_end = flat(link.landing) + up(top);
    const bool crosses = is_clear(link.from, start) && sweeps_clear(over_start, over_end, low) &&
                         sweeps_clear(over_start, over_end, high) &&
                         sweeps_clear(start + up(low - high), over_start, high) &&
                         sweeps_clear(over_end, link.landing + up(0.01F), low);
    if (!crosses) return false;
    // Beyond a fence the way goes on at the height of its top.
    const Vec3 over_goal = flat(link.to) + up(std::max(link.to.y, link.landing.y));
    if (!is_clear(link.landing, over_goal)) return false;
    if (link.kind != LinkKind::jump) return true;
    constexpr float usual_jump = 1;
    const Vec3 peak =
        flat(lerp(link.take_off, link.landing, 0.5F)) + up(link.take_off.y + usual_jump);
    return sweeps_clear(link.take_off, peak, high) &&
           sweeps_clear(peak, link.landing + up(0.3F), low);
}

bool Surveyor::avoids_keep_outs(const Link& link) const {
    const Vec3 over_end = flat(link.landing) + up(std::max(link.take_off.y, link.landing.y));
    const std::array way{link.from, link.take_off, over_end, link.landing, link.to};
    Box around;
    for (const Vec3 point : way) around.include(point);
    return std::ranges::none_of(site_.keep_outs, [&](const Volume& box) {
        if (!box.bounds().grown(0.3F).overlaps(around)) return false;
        constexpr int samples = 16;
        for (std::size_t leg = 1; leg < way.size(); ++leg) {
            for (int i = 0; i <= samples; ++i) {
                const Vec3 feet = lerp(way[leg - 1], way[leg], static_cast<float>(i) / samples);
                if (Zone{.box = box}.holds(feet)) return true;
            }
        }
        return false;
    });
}

std::vector<Link> Surveyor::leaps_from(Vec3 edge, Vec3 ahead) const {
    // The navmesh keeps a radius, and a cell or two more, from a wall or a ledge.
    const float margin = site_.nav.settings().agent_radius + site_.nav.settings().cell_size;
    std::vector<Link> leaps;
    for (Link link :
         ways_from(edge, ahead, margin + 0.9F, {widest_gap, highest_wall, deepest_drop})) {
        const float onward = link.kind == LinkKind::drop ? margin - radius_ + 0.3F : margin + 0.2F;
        const auto to = footing_near(link.landing + ahead * onward, {0.6F, 0.6F, 0.6F});
        if (!to || dot(to->position - link.landing, ahead) < 0) continue;
        link.found = 1;
        link.to = to->position;
        const bool has_floor =
            floor_under(lerp(link.landing, link.to, 0.5F) + up(0.5F), 1).has_value();
        if (has_floor && has_room(link) && avoids_keep_outs(link)) leaps.push_back(link);
    }
    return leaps;
}

std::optional<Link> Surveyor::leap_between(Vec3 from, Vec3 to) const {
    const Vec3 ahead = normalised(flat(to - from));
    const float span = length(flat(to - from));
    const Range range{span, std::max(to.y - from.y + 1, highest_wall),
                      std::max(from.y - to.y, 0.0F) + 1};
    std::vector<Link> ways = ways_from(from, ahead, span, range);
    std::erase_if(ways, [&](const Link& way) { return dot(to - way.landing, ahead) < -0.3F; });
    if (ways.empty()) {
        // With no edge and no wall, it is a plank too narrow for the navmesh, and is simply walked.
        if (walk_to_brink(from, ahead, span) || std::abs(to.y - from.y) > span ||
            !is_clear(from, to))
            return std::nullopt;
        return Link{.kind = LinkKind::drop, .from = from, .take_off = to, .landing = to, .to = to};
    }
    Link link = ways.back();
    link.to = to;
    const bool arrives = to.y < link.landing.y + 1 + length(flat(to - link.landing)) / 2;
    return arrives && has_room(link) && avoids_keep_outs(link) ? std::optional{link} : std::nullopt;
}

}  // namespace sortie
