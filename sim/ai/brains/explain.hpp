#pragma once

#include "sim/ai/brains/ability_choice.hpp"

namespace sortie {

/// Why an agent does what it does, as of the end of a tick, with names in place of ids.
struct Explanation {
    struct Senses {
        Alertness alertness = Alertness::idle;
        std::optional<std::string> profile;
        float meter = 0;
        std::optional<EntityId> target;
        bool sees_target = false;
        std::optional<float> target_exposure;
        std::optional<Vec3> last_known;
        float recent_damage = 0;
    };
    struct Tickets {
        std::optional<EntityId> engaged;
        std::int32_t attack_weight = 0;
        std::optional<Tick> waiting_since;
    };
    struct Step {
        std::string node;
        std::string name;
        std::string at;
        int depth = 0;
    };
    struct Entry {
        std::string key;
        std::string value;
    };
    struct Option {
        std::string ability;
        std::optional<float> score;
        std::optional<AbilityBlocker> refused;
        std::optional<std::size_t> failed_trace;  ///< Traces are counted from 1.
    };

    EntityId entity;
    std::string agent;
    Vec3 position;
    Senses senses;
    Tickets tickets;
    std::optional<EntityId> leader;
    std::optional<Order> order;
    std::optional<Vec3> goal;
    std::optional<Progress> progress;
    std::optional<std::string> casting;
    std::vector<Step> branch;  ///< The nodes that are running.
    std::vector<Entry> blackboard;
    std::vector<Option> abilities;
};
SORTIE_FIELDS(Explanation::Senses, alertness, profile, meter, target, sees_target, target_exposure,
              last_known, recent_damage);
SORTIE_FIELDS(Explanation::Tickets, engaged, attack_weight, waiting_since);
SORTIE_FIELDS(Explanation::Step, node, name, at, depth);
SORTIE_FIELDS(Explanation::Entry, key, value);
SORTIE_FIELDS(Explanation::Option, ability, score, refused, failed_trace);
SORTIE_FIELDS(Explanation, entity, agent, position, senses, tickets, leader, order, goal, progress,
              casting, branch, blackboard, abilities);

/// The agent must have a brain.
Explanation explain(EntityId agent, const World& world, const Stage& stage);

}  // namespace sortie
