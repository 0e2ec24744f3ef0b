// The capsule floats a step's height above the feet, and a ray under it finds the ground. So the
// floor's inner edges and low steps never touch the capsule, which meets only walls and ceilings.

#include "shared/level/collision.hpp"
#include "shared/rules/agents/movement.hpp"

namespace sortie {
namespace {

constexpr float tolerated_overlap = 0.01F;

class Slider {
public:
    Slider(Body& body, const BodyDef& def, const Collision& level)
        : body_(body),
          def_(def),
          level_(level),
          least_floor_normal_(static_cast<float>(math::cos_degrees(def.max_slope))) {}

    void advance(float seconds) {
        const Vec3 start = body_.position;
        body_.position += body_.velocity * seconds;
        support_ = {};
        bool fits = push_out();
        if (fits && body_.velocity.y <= 0) fits = find_ground();
        // One that began inside something may still move in any way that makes it no worse.
        if (fits || (overlap_at(start) > tolerated_overlap &&
                     overlap_at(body_.position) <= overlap_at(start))) {
            return;
        }
        body_ = {.position = start, .grounded = body_.velocity.y <= 0, .stance = body_.stance};
    }

private:
    Capsule capsule_at(Vec3 foot) const {
        return {foot + up(def_.step_height), def_.radius,
                def_.height_in(body_.stance) - def_.step_height};
    }

    float overlap_at(Vec3 foot) const {
        return level_.deepest_contact(capsule_at(foot)).value_or(Contact{}).depth;
    }

    /// False if it stays wedged.
    bool push_out() {
        constexpr int attempts = 5;
        constexpr float touching = 1e-4F;
        for (int attempt = 0; attempt < attempts; ++attempt) {
            std::optional<Contact> contact = level_.deepest_contact(capsule_at(body_.position));
            if (!contact || contact->depth < touching) return true;
            if (body_.grounded) {
                // On foot every obstacle is a wall, or a walker would ride up ledges and slopes.
                const float sideways = length(flat(contact->normal));
                if (sideways < 0.2F) return contact->depth < tolerated_overlap;
                contact = {std::min(contact->depth / sideways, def_.radius / 2),
                           flat(contact->normal) / sideways};
            }
            body_.position += contact->normal * contact->depth;
            body_.velocity -=
                contact->normal * std::min(dot(body_.velocity, contact->normal), 0.0F);
            support_ += contact->normal;
        }
        return overlap_at(body_.position) < tolerated_overlap;
    }

    /// False if the ground here leaves no room to stand.
    bool find_ground() {
        const Vec3 foot = body_.position;
        // A walker follows the ground down a step; a faller must reach it.
        const Sweep probe{foot + up(def_.step_height + def_.radius),
                          foot - up(body_.grounded ? def_.step_height + tolerated_overlap : 0)};
        const std::optional<Hit> ground = level_.cast(probe);
        const float rise = ground ? probe.at(ground->fraction).y - foot.y : 0;
        if (!ground || ground->normal.y < least_floor_normal_) {
            const bool wading_into_slope = ground && body_.grounded && rise >= 0;
            const bool perched = normalised(support_).y >= least_floor_normal_;
            body_.grounded = wading_into_slope || perched;
            if (body_.grounded) body_.velocity.y = 0;
            return true;
        }
        body_.grounded = true;
        body_.velocity.y = 0;
        if (std::abs(rise) < 1e-4F) return true;
        if (rise > 0 && level_.blocked(probe.from, foot + up(rise + def_.height_in(body_.stance))))
            return false;
        body_.position.y += rise;
        return push_out();
    }

    Body& body_;
    const BodyDef& def_;
    const Collision& level_;
    float least_floor_normal_;
    Vec3 support_;  // The sum of this move's contact normals: two steep sides can make a floor.
};

}  // namespace

bool has_room_to_stand(const Body& body, const BodyDef& def, const Collision& level) {
    // The top of the capsule, swept up to where it would be. It is thin enough to clear a wall.
    const auto crown = [&](Stance stance) {
        return body.position + up(def.height_in(stance) - def.radius);
    };
    return !level.cast(
        {crown(Stance::crouching), crown(Stance::standing), def.radius - 2 * tolerated_overlap});
}

void slide(Body& body, const BodyDef& def, const Collision& level, const MatchRules& rules) {
    // No piece is long enough to carry the capsule's axis across a wall.
    const float dt = rules.tick_seconds();
    const int pieces = 1 + math::floor_to_int(length(body.velocity) * dt / (def.radius / 2));
    Slider slider{body, def, level};
    for (int piece = 0; piece < pieces; ++piece) slider.advance(dt / static_cast<float>(pieces));
}

}  // namespace sortie
