#include "sim/ai/senses/sight.hpp"

#include "shared/rules/agents/facing.hpp"

namespace sortie {
namespace {

constexpr int rays_for_a_look = 3;
/// Sorting this many opponents costs a ray, so two large sides cannot compare all pairs.
constexpr std::size_t opponents_for_a_ray = 128;
constexpr float touching_gap = 0.2F;
/// One who is alert makes out even a concealed player this near.
constexpr float arms_length = 3;

struct Candidate {
    const BroadphaseProxy* proxy = nullptr;
    float distance_squared = Box::huge;
};

using Candidates = std::array<Candidate, rays_for_a_look>;

/// The nearest come first, and a tie goes to the earlier faction and then to the lower id.
void keep_nearest(Candidates& nearest, const SpatialGrid& opponents,
                  const Table<Condition>& conditions, Vec3 eye) {
    for (const BroadphaseProxy& proxy : opponents.all()) {
        const Candidate candidate{&proxy, length_squared(proxy.shape.centre() - eye)};
        if (candidate.distance_squared >= nearest.back().distance_squared) continue;
        if (conditions.at(proxy.id).has(StandardStatus::downed)) continue;
        std::size_t rank = nearest.size() - 1;
        for (; rank > 0 && candidate.distance_squared < nearest[rank - 1].distance_squared;
             --rank) {
            nearest[rank] = nearest[rank - 1];
        }
        nearest[rank] = candidate;
    }
}

/// One agent's look round.
struct Glance {
    Awareness& mind;
    Events& events;
    const SightInputs& inputs;
    const Stage& stage;
    const Identity& self;
    Tick now;
    const AgentDef& def = stage.content.agent[self.def];
    const Body& body = inputs.bodies.at(self.entity);
    Vec3 eye = def.body.eye(body);
    int rays = 0;

    void look() {
        if (mind.profile && mind.unaware()) {
            watch(stage.content.alert[*mind.profile]);
        } else {
            track();
        }
        mind.last_look = now;
        mind.next_look = now + def.senses.interval.ticks;
    }

    Candidates nearest() {
        Candidates found;
        for (const Faction faction : inputs.crowd.factions()) {
            if (!stage.content.match.are_hostile(self, faction)) continue;
            const SpatialGrid& opponents = inputs.crowd[faction];
            rays += static_cast<int>(opponents.all().size() / opponents_for_a_ray);
            keep_nearest(found, opponents, inputs.conditions, eye);
        }
        return found;
    }

    /// Gives a hostile NPC, if one is nearer than any player.
    Candidate nearer_npc() {
        const auto has_rivals = [&](Faction faction) {
            return inputs.crowd.has_npcs(faction) && stage.content.match.are_hostile(self, faction);
        };
        if (std::ranges::none_of(inputs.crowd.factions(), has_rivals)) return {};
        const Candidate first = nearest().front();
        return first.proxy && inputs.agents.at(first.proxy->id).seat == no_seat ? first
                                                                                : Candidate{};
    }

    bool in_sight(Vec3 centre) {
        if (length_squared(centre - eye) > def.senses.sight_range * def.senses.sight_range)
            return false;
        ++rays;
        return !stage.collision.blocked(eye, centre);
    }

    void see(const BroadphaseProxy& opponent) {
        if (!mind.visible) mind.seen_since = now;
        mind.target = opponent.id;
        mind.visible = true;
        mind.turn_to(opponent.id, opponent.shape.foot, now);
    }

    /// It sees all round, and keeps to the player whose ticket it holds unless an NPC is nearer.
    void track() {
        BroadphaseProxy engaged{inputs.engagements.at(self.entity).player};
        Candidates candidates;
        if (const Identity* player = inputs.agents.find(engaged.id)) {
            engaged.shape = stage.content.agent[player->def].body.at(inputs.bodies.at(engaged.id));
            candidates[0] = nearer_npc();
            candidates[candidates[0].proxy ? 1 : 0] = {
                &engaged, length_squared(engaged.shape.centre() - eye)};
        } else {
            candidates = nearest();
        }
        for (const auto& [opponent, distance_squared] : candidates) {
            if (!opponent) break;
            const Exposure* exposure = mind.profile ? inputs.exposures.find(opponent->id) : nullptr;
            if (exposure && exposure->share == 0 && distance_squared > arms_length * arms_length)
                continue;
            if (!in_sight(opponent->shape.centre())) continue;
            see(*opponent);
            return;
        }
        lose_sight(candidates[0].proxy);
    }

    void lose_sight(const BroadphaseProxy* nearest_opponent) {
        mind.visible = false;
        if (def.senses.hunts && nearest_opponent) {
            mind.alertness = Alertness::alert;
            mind.target = nearest_opponent->id;
            mind.last_known = nearest_opponent->shape.foot;
        } else if (!mind.profile) {
            if (!mind.target) mind.alertness = Alertness::idle;
        } else if (now - mind.last_seen >= stage.content.alert[*mind.profile].memory.ticks) {
            mind.alertness = Alertness::searching;
            mind.target = {};
            mind.last_seen = now;
        }
    }

    /// How much of the meter this opponent fills in that time.
    float impression(const BroadphaseProxy& opponent, const AlertDef& profile, float seconds) {
        const Vec3 centre = opponent.shape.centre();
        const Capsule own = def.body.at(body);
        if (opponent.shape.distance_to(own.centre()) <= own.radius + touching_gap)
            return in_sight(centre) ? 1 : 0;
        const Exposure* exposure = inputs.exposures.find(opponent.id);
        if (!exposure) return in_sight(centre) ? 1 : 0;

        const bool ahead =
            is_within_arc(inputs.sights.at(self.entity).aim.yaw, centre - eye, profile.view);
        if (!ahead || exposure->share == 0 || !in_sight(centre)) return 0;
        return profile.sight_rate * exposure->share *
               (1 - distance(eye, centre) / def.senses.sight_range) * seconds;
    }

    void watch(const AlertDef& profile) {
        const float seconds =
            static_cast<float>(now - mind.last_look) * stage.content.match.tick_seconds();
        const BroadphaseProxy* glimpsed = nullptr;
        for (const Candidate& candidate : nearest()) {
            if (!candidate.proxy) break;
            const float gain = impression(*candidate.proxy, profile, seconds);
            if (!(gain > 0)) continue;
            glimpsed = candidate.proxy;
            mind.meter += gain;
            mind.last_known = glimpsed->shape.foot;
            break;
        }
        if (!glimpsed) mind.meter = std::max(mind.meter - profile.drain * seconds, 0.0F);

        if (glimpsed && mind.meter >= 1) {
            see(*glimpsed);
            events.shout(self, body.position, profile.shout, glimpsed->id);
        } else if (mind.alertness == Alertness::searching) {
            if (now - mind.last_seen >= profile.search.ticks) mind = {.profile = mind.profile};
        } else if (mind.meter >= profile.suspicious_at) {
            mind.alertness = Alertness::suspicious;
        } else if (mind.meter == 0) {
            mind.alertness = Alertness::idle;
        }
    }
};

}  // namespace

void perceive(Table<Awareness>& awareness, RoundRobinBudget& budget, Events& events,
              const SightInputs& inputs, const Stage& stage, Tick now) {
    const int most_rays = std::max<int>(stage.content.match.sight_rays_per_tick, rays_for_a_look);
    int rays = 0;
    budget.go_round(awareness.ids(), [&](std::size_t row) {
        Awareness& mind = awareness.rows()[row];
        const Condition* target = inputs.conditions.find(mind.target);
        if (mind.target && (!target || target->has(StandardStatus::downed))) {
            mind.target = {};
            mind.visible = false;
        }
        const EntityId id = awareness.ids()[row];
        if (now < mind.next_look || rays + rays_for_a_look > most_rays) return;
        if (mind.unaware() && inputs.conditions.at(id).blocked.has(Capability::look)) {
            mind.last_look = now;
            return;
        }
        Glance glance{mind, events, inputs, stage, inputs.agents.at(id), now};
        glance.look();
        rays += glance.rays;
        budget.serve(id, glance.rays);
    });
}

}  // namespace sortie
