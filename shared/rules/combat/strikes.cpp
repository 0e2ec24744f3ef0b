#include "shared/rules/combat/strikes.hpp"

namespace sortie {
namespace {

/// The box is grown by the sweep's radius, corners and all.
std::optional<Hit> cast_at_box(const Pose& pose, Vec3 size, const Sweep& sweep) {
    const Vec3d from = Vec3d::of(sweep.from) - pose.origin;
    const Vec3d travel = Vec3d::of(sweep.to - sweep.from);
    double enter = 0;
    double leave = 1;
    Vec3 normal = normalised(sweep.from - sweep.to);  // For a sweep that starts inside.
    for (const auto& [axis, extent] :
         {std::pair{pose.left, size.x}, {pose.above, size.y}, {pose.forward, size.z}}) {
        const double half = extent / 2 + sweep.radius;
        const double start = axis.dot(from);
        const double change = axis.dot(travel);
        if (change == 0) {
            if (std::abs(start) > half) return std::nullopt;
            continue;
        }
        const double side = change > 0 ? -1 : 1;
        if (const double entry = (side * half - start) / change; entry > enter) {
            enter = entry;
            normal = (axis * side).rounded();
        }
        leave = std::min(leave, (-side * half - start) / change);
    }
    if (enter > leave) return std::nullopt;
    return Hit{static_cast<float>(enter), normal};
}

}  // namespace

void consider_agent(Strike& strike, const Hitbox& agent, std::uint8_t broken, const Sweep& sweep,
                    std::span<const Piercing> passed, const Content& content) {
    const auto is_behind = [&](std::uint8_t part) {
        return std::ranges::find(passed, Piercing{agent.id, part}) != passed.end();
    };
    // Parts first, so that a shield wins a tie with the body that it covers.
    const AgentDef& def = content.agent[agent.def];
    for (std::size_t index = 0; index < def.parts.size(); ++index) {
        const auto part = static_cast<std::uint8_t>(index);
        if ((broken >> part & 1U) != 0 || is_behind(part)) continue;
        Pose pose = Pose::of(Vec3d::of(agent.shape.foot), agent.yaw.degrees(), 0);
        Vec3 centre = def.parts[part].position;
        centre.y *= agent.shape.height / def.body.height;  // It sinks as the agent crouches.
        pose.origin = pose.place(Vec3d::of(centre));
        if (const auto hit = cast_at_box(pose, def.parts[part].size, sweep)) {
            strike.consider({hit->fraction, agent.id, hit->normal, part});
        }
    }
    if (!is_behind(Strike::no_part)) strike.consider(agent.id, agent.shape, sweep);
}

HitResponses respond_to(const Strike& strike, const AgentDef& agent,
                        DefId<ProjectileDef> projectile, std::span<const Piercing> passed,
                        const Content& content) {
    constexpr auto pierce = HitResponses::of({HitResponse::pierce});
    HitResponses responses = HitResponses::of({HitResponse::damage});
    if (strike.part == Strike::no_part) {
        const auto bodies = std::ranges::count(passed, Strike::no_part, &Piercing::part);
        if (bodies < content.projectile[projectile].pierce) responses = responses | pierce;
    } else {
        const PartDef& part = agent.parts[strike.part];
        const auto exception = std::ranges::find_if(part.against, [&](const PartException& rule) {
            return std::ranges::count(rule.projectiles, projectile, &Ref<ProjectileDef>::id) > 0;
        });
        responses = exception == part.against.end() ? part.response : exception->response;
    }
    return passed.size() < max_piercings ? responses : responses.without(pierce);
}

float longest_overhang(const Content& content) {
    float longest = 0;
    for (const AgentDef& agent : content.agent.definitions) {
        for (const PartDef& part : agent.parts) {
            const Vec3 corner{std::abs(part.position.x) + part.size.x / 2, 0,
                              std::abs(part.position.z) + part.size.z / 2};
            longest = std::max(longest, length(corner) - agent.body.radius);
        }
    }
    return longest;
}

}  // namespace sortie
