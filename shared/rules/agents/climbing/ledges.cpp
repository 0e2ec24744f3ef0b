#include "shared/rules/agents/climbing/ledges.hpp"

namespace sortie {
namespace {

class LedgeFinder {
public:
    LedgeFinder(Vec3 foot, const BodyDef& def, const ClimbDef& climb, const Collision& level)
        : foot_(foot), def_(def), climb_(climb), level_(level) {}

    std::optional<Glide> find(Vec3 forward) const {
        const std::optional<Face> face = face_ahead(forward);
        if (!face) return std::nullopt;
        const std::optional<Vec3> top = top_of(*face);
        if (!top) return std::nullopt;

        const float rise = top->y - face->point.y;
        const float edge = std::min(rise * face->run, dot(*top - face->point, face->inward));
        const Vec3 corner = face->point + face->inward * (edge - def_.radius) + up(rise);
        // A slimmer body lets it brush past an overhang or a rough face.
        if (!has_way(foot_, corner, def_, level_, 0.5F)) return std::nullopt;

        // Well onto it if there is room, or else on its very edge, as on a fence.
        const Vec3 beyond = *top + face->inward * def_.radius;
        const float step = def_.step_height + slack;
        for (const auto& end : {floor_under(beyond + up(step), beyond.y - step), top}) {
            if (end && has_way(corner, *end, def_, level_)) return Glide{foot_, corner, *end};
        }
        return std::nullopt;
    }

private:
    /// So that a shape which is exactly at a limit is within it.
    static constexpr float slack = 1e-3F;

    struct Face {
        Vec3 point;
        Vec3 inward;
        float run = 0;  ///< How far it leans away for each metre up.
    };

    static float cosine(float degrees) { return static_cast<float>(math::cos_degrees(degrees)); }

    std::optional<Face> face_ahead(Vec3 forward) const {
        const float reach = def_.radius + climb_.reach;
        const float least_facing = cosine(climb_.facing_angle) - slack;
        const Vec3 start = foot_ + up(climb_.min_height * 0.9F);
        const Sweep ray{start, start + forward * (reach / least_facing)};
        const std::optional<Hit> hit = level_.cast(ray);
        // A climb ends where it was planned to, and a mover may have left by then.
        if (!hit || level_.moves(hit->fixture) ||
            hit->normal.y > cosine(climb_.min_slope) + slack ||
            hit->normal.y < cosine(climb_.max_slope) - slack) {
            return std::nullopt;
        }
        const Face face{ray.at(hit->fraction), -normalised(flat(hit->normal)),
                        hit->normal.y / length(flat(hit->normal))};
        const bool near = dot(face.point - start, face.inward) <= reach;
        if (!near || dot(forward, face.inward) < least_facing) return std::nullopt;
        return face;
    }

    /// The first floor behind the face that is in the range of heights.
    std::optional<Vec3> top_of(const Face& face) const {
        constexpr float first_depth = 0.05F;
        constexpr float stride = 0.15F;
        constexpr float widest_bevel = 0.4F;
        // Looking down from above a ceiling would find the floor upstairs.
        const Sweep headroom{flat(foot_) + up(face.point.y), foot_ + up(climb_.max_height + slack)};
        const std::optional<Hit> ceiling = level_.cast(headroom);
        const float highest = ceiling ? headroom.at(ceiling->fraction).y - slack : headroom.to.y;

        const float deepest = std::max((highest - face.point.y) * face.run, 0.0F) + widest_bevel;
        const int probes = 1 + math::floor_to_int(deepest / stride);
        for (int probe = 0; probe < probes; ++probe) {
            const float depth = first_depth + stride * static_cast<float>(probe);
            const Vec3 above = flat(face.point) + face.inward * depth + up(highest);
            if (const auto top = floor_under(above, foot_.y + climb_.min_height - slack))
                return top;
        }
        return std::nullopt;
    }

    std::optional<Vec3> floor_under(Vec3 above, float lowest) const {
        const Sweep ray{above, flat(above) + up(lowest)};
        const std::optional<Hit> hit = level_.cast(ray);
        if (!hit || level_.moves(hit->fixture) || hit->normal.y < cosine(def_.max_slope))
            return std::nullopt;
        return ray.at(hit->fraction);
    }

    Vec3 foot_;
    const BodyDef& def_;
    const ClimbDef& climb_;
    const Collision& level_;
};

}  // namespace

std::optional<Glide> find_ledge(const Body& body, Aim aim, const BodyDef& def,
                                const ClimbDef& climb, const Collision& level) {
    if (!climb.obstacles || !body.grounded) return std::nullopt;
    return LedgeFinder{body.position, def, climb, level}.find(Aim{aim.yaw, {}}.direction());
}

}  // namespace sortie
