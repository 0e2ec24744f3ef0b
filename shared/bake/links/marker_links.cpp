#include "shared/bake/links/marker_links.hpp"

#include <fmt/format.h>

#include "shared/bake/geometry.hpp"

namespace sortie {

namespace {

/// Gives the lowest floor of a mover that lies over the middle of its box.
std::optional<Vec3> deck_of(const Fixture& mover) {
    std::optional<Vec3> deck;
    const Vec3 middle = mover.box.foot;
    for (std::size_t triangle = 0; triangle < mover.shape.triangles.size(); ++triangle) {
        const auto [a, b, c] = mover.shape.corners(triangle);
        const Vec3 normal = normalised(area_vector({a, b, c}));
        const auto within = [&](Vec3 p, Vec3 q) { return cross(q - p, middle - p).y >= -1e-4F; };
        if (normal.y < 0.9F || !within(a, b) || !within(b, c) || !within(c, a)) continue;
        const Vec3 floor = middle + up(dot(normal, a - middle) / normal.y);
        if (!deck || floor.y < deck->y) deck = floor;
    }
    return deck;
}

class MarkerLinker {
public:
    MarkerLinker(const LinkSite& site, std::vector<Link>& links)
        : site_(site), links_(links), surveyor_(site), radius_(site.nav.settings().agent_radius) {}

    // These two give the fault, if there is one.
    std::string add_leaps(const Marker& marker) {
        const std::optional<NavPoint> from = end_near(marker.position);
        const std::optional<NavPoint> to = end_near(marker.to.value_or(marker.position));
        if (!from) return "this link begins nowhere; move it over a floor";
        if (!to) return lands_nowhere(marker);
        const std::size_t before = links_.size();
        for (const auto& [start, end] : {std::pair{*from, *to}, std::pair{*to, *from}}) {
            if (const auto link = surveyor_.leap_between(start.position, end.position)) add(*link);
        }
        return links_.size() > before
                   ? ""
                   : "something is in the way of this link; move its ends so that "
                     "a straight drop, jump or climb joins them";
    }

    std::string add_pad(const Marker& marker) {
        const JumpPad pad = JumpPad::of(marker);
        const std::optional<NavPoint> to = end_near(pad.to);
        // A pad may well throw one onto a mover, onto another pad, or straight up.
        if (!to) return is_kept_out(pad.to) ? "" : lands_nowhere(marker);
        if (const std::optional<Vec3> at = obstacle_to(pad))
            return fmt::format(
                "its arc is blocked at ({:.1f}, {:.1f}, {:.1f}); change its 'height'", at->x, at->y,
                at->z);
        for (const Vec3 dock : docks_round(pad.zone.outer_box(), pad.zone.centre))
            add({.kind = LinkKind::pad,
                 .from = dock,
                 .take_off = pad.zone.centre,
                 .landing = pad.to,
                 .to = to->position});
        return {};
    }

    void add_rides(FixtureId id) {
        const Fixture& mover = site_.level.fixtures()[id];
        const std::optional<Vec3> deck = deck_of(mover);
        if (!deck || std::min(mover.box.size.x, mover.box.size.z) < 2 * (radius_ - 0.2F)) return;
        const std::vector<Vec3> near_docks = docks_round(mover.box, *deck);

        // At the far end, the walls of a cab decide its docks too.
        Collision arrived = site_.level;
        struct Row {
            FixtureId fixture;
            Motion motion;
        };
        arrived.set_motions(std::array{Row{id, Motion::resting(0, mover.track_length())}});
        const Vec3 far_deck = *deck + mover.travel;
        std::vector<Link> unused;
        for (const Vec3 far :
             MarkerLinker{{site_.nav, arrived, site_.keep_outs}, unused}.docks_round(
                 mover.box_at(mover.travel), far_deck)) {
            for (const Vec3 near : near_docks) {
                add({LinkKind::ride, 0, id, near, *deck, far_deck, far});
                add({LinkKind::ride, 0, id, far, far_deck, *deck, near});
            }
        }
    }

private:
    void add(const Link& link) {
        if (links_.size() < max_links) links_.push_back(link);
    }

    std::optional<NavPoint> end_near(Vec3 position) const {
        return surveyor_.footing_near(position, {radius_ + 0.9F, 1, radius_ + 0.9F});
    }

    bool is_kept_out(Vec3 feet) const {
        return std::ranges::any_of(site_.keep_outs, [&](const Volume& box) {
            return distance(box.nearest_to(feet), feet) < 0.5F;
        });
    }

    static std::string lands_nowhere(const Marker& marker) {
        const auto [x, y, z] = marker.to.value_or(marker.position);
        return fmt::format(
            "this {} lands nowhere: there is no floor to walk on at ({:g}, {:g}, {:g})",
            marker.kind, x, y, z);
    }

    std::optional<Vec3> obstacle_to(const JumpPad& pad) const {
        // An arc's shape is the same under any gravity.
        constexpr int pieces = 24;
        const Vec3 start = pad.zone.centre;
        const Vec3 velocity = pad.launch_velocity(start, 1);
        const float flight =
            velocity.y +
            std::sqrt(std::max(velocity.y * velocity.y - 2 * (pad.to.y - start.y), 0.0F));
        Vec3 feet = start;
        for (int piece = 1; piece <= pieces; ++piece) {
            const float time = flight * static_cast<float>(piece) / pieces;
            const Vec3 next = start + velocity * time - up(time * time / 2);
            if (!surveyor_.is_clear(feet, next)) return next;
            feet = next;
        }
        return std::nullopt;
    }

    /// Gives a point of the navmesh on each side of the box from which one can step to `middle`.
    std::vector<Vec3> docks_round(const Volume& box, Vec3 middle) const {
        constexpr float highest_step = 0.5F;
        std::vector<Vec3> docks;
        for (const auto& [side, extent] : {std::pair{box.facing, box.size.z},
                                           {-box.facing, box.size.z},
                                           {box.across(), box.size.x},
                                           {-box.across(), box.size.x}}) {
            const auto dock = surveyor_.footing_near(middle + side * (extent / 2 + radius_ + 0.5F),
                                                     {0.8F, 1, 0.8F});
            if (!dock) continue;
            // The navmesh lies a little above its floor, which must reach nearly to the box.
            const Vec3 lip = middle + side * (extent / 2 + 0.35F);
            if (site_.level.blocked(lip + up(highest_step), lip - up(highest_step)) &&
                surveyor_.is_clear(flat(dock->position) + up(std::max(dock->position.y, middle.y)),
                                   middle))
                docks.push_back(dock->position);
        }
        return docks;
    }

    LinkSite site_;
    std::vector<Link>& links_;
    Surveyor surveyor_;
    float radius_;
};

}  // namespace

bool makes_links(const Marker& marker) {
    return marker.kind == "link" || marker.kind == "jump_pad" || marker.kind == "mover";
}

std::vector<Link> links_of_markers(std::span<const Marker> markers, const LinkSite& site,
                                   std::vector<MarkerFault>& faults) {
    std::vector<Link> links;
    MarkerLinker linker{site, links};
    for (std::size_t index = 0; index < markers.size(); ++index) {
        std::string fault;
        if (markers[index].kind == "link") fault = linker.add_leaps(markers[index]);
        if (markers[index].kind == "jump_pad") fault = linker.add_pad(markers[index]);
        if (!fault.empty()) faults.push_back({index, std::move(fault)});
    }
    for (FixtureId id = 0; std::cmp_less(id, site.level.fixtures().size()); ++id) {
        if (site.level.fixtures()[id].kind == FixtureKind::mover) linker.add_rides(id);
    }
    return links;
}

}  // namespace sortie
