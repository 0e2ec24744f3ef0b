#include "sim/ai/tactics/squads.hpp"

namespace sortie {
namespace {

/// A leader tries one random recruit at each look, so one behind a wall does not hide the rest.
EntityId find_recruit(const Identity& leader, const SquadDef& def, const Table<Follower>& followers,
                      const SquadInputs& inputs, const Stage& stage, Random lots) {
    const Vec3 eye = stage.content.agent[leader.def].body.eye(inputs.bodies.at(leader.entity));

    const BroadphaseProxy* drawn = nullptr;
    std::uint64_t lowest = 0;
    inputs.crowd[faction_of(leader)].near(eye, def.range, [&](const BroadphaseProxy& other) {
        const Follower* follower = followers.find(other.id);
        if (!follower || follower->leader || other.id == leader.entity ||
            distance(eye, other.shape.centre()) > def.range)
            return;
        const std::uint64_t lot = lots.keyed(other.id.raw).state;
        if (drawn && lot >= lowest) return;
        drawn = &other;
        lowest = lot;
    });
    return drawn && !stage.collision.blocked(eye, drawn->shape.centre()) ? drawn->id : EntityId{};
}

void post_soldiers(const Squad& squad, Vec3 centre, const SquadDef& def,
                   Table<Follower>& followers) {
    const auto count = static_cast<float>(squad.soldiers.size());
    for (float rank = 0.5F; const EntityId soldier : squad.soldiers) {
        const Aim bearing{Angle::of(squad.facing.degrees() + 180 * (rank++ / count - 0.5F)), {}};
        followers.at(soldier).post =
            centre + bearing.direction() * (def.radius + def.radius_each * count);
    }
}

}  // namespace

void update_squads(Table<Squad>& squads, Table<Follower>& followers, Random& random,
                   const SquadInputs& inputs, const Stage& stage, Tick now) {
    for (Follower& follower : followers.rows()) {
        if (!squads.contains(follower.leader)) follower.leader = {};
    }
    for (auto [id, squad] : squads) {
        const Awareness& mind = inputs.awareness.at(id);
        const Identity& leader = inputs.agents.at(id);
        const std::optional<SquadDef>& def = stage.content.agent[leader.def].brain.squad;
        if (mind.last_look != now || !def) continue;

        auto& soldiers = squad.soldiers;
        const auto dead = std::ranges::remove_if(
            soldiers, [&](EntityId soldier) { return !followers.contains(soldier); });
        soldiers.erase(dead.begin(), dead.end());
        if (std::ssize(soldiers) < def->most) {
            if (const EntityId recruit =
                    find_recruit(leader, *def, followers, inputs, stage, Random{random.bits()})) {
                soldiers.push_back(recruit);
                followers.at(recruit).leader = id;
            }
        }
        const Vec3 centre = inputs.bodies.at(id).position;
        squad.facing =
            mind.target ? Aim::along(mind.last_known - centre).yaw : inputs.sights.at(id).aim.yaw;
        post_soldiers(squad, centre, *def, followers);
    }
}

}  // namespace sortie
