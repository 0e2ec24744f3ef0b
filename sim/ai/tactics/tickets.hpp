#pragma once

#include "shared/core/table.hpp"
#include "sim/agents/awareness.hpp"
#include "sim/events.hpp"

namespace sortie {

struct RecentHit {
    EntityId source;
    float amount = 0;
    Tick tick = 0;
};
SORTIE_FIELDS(RecentHit, source, amount, tick);

/// The tickets that an agent holds. Only these rows say who has one, so none can be lost.
struct Engagement {
    EntityId player;
    Tick settled_until = 0;
    std::int32_t attack = 0;  ///< This is the weight of the attack ticket that it holds.
    /// Its brain must ask for this weight in every tick, or the ticket goes back.
    std::int32_t wanted = 0;
    Tick waiting_since = 0;        ///< This is zero while it is in no queue.
    bool provoked = false;         ///< It has been hurt, and has yet to reconsider.
    std::vector<RecentHit> blows;  ///< These are the recent hits on it, before armour.

    /// Sums the recent damage from everyone, or from one agent.
    float recent_damage(std::optional<EntityId> source = {}) const {
        float total = 0;
        for (const RecentHit& blow : blows)
            total += blow.source == source.value_or(blow.source) ? blow.amount : 0;
        return total;
    }
};
SORTIE_FIELDS(Engagement, player, settled_until, attack, wanted, waiting_since, provoked, blows);

/// What each player who is standing has handed out. It is counted afresh in each tick.
class TicketLedger {
public:
    struct Account {
        EntityId player;
        Vec3 position;
        Faction faction;
        std::int32_t engaged = 0;
        std::int32_t attacks = 0;
        std::int32_t queued = 0;
    };

    void open(const Table<Identity>& agents, const Table<Body>& bodies,
              const Table<Condition>& conditions);
    std::span<Account> accounts() { return accounts_; }
    Account* find(EntityId player);

    /// Asks for an attack on the player whose ticket it holds. Returns true on its turn.
    bool ask_for_attack(Engagement& engagement, int weight, const TacticsRules& rules, Tick now);
    void end_attack(Engagement& engagement);

    /// Serves each player's queue in order, so that a heavy attack is not starved by light ones.
    void grant_attacks(Table<Engagement>& engagements, const TacticsRules& rules, Tick now);

private:
    std::vector<Account> accounts_;
    std::vector<std::pair<Tick, EntityId>> queue_;
};

struct Caster;

/// What the dealing of tickets may read.
struct TicketInputs {
    const Table<Identity>& agents;
    const Table<Body>& bodies;
    const Table<Condition>& conditions;
    const Table<Caster>& casters;
};

/// Takes back the tickets that have lapsed, and lets enemies take or change theirs. The player
/// whose ticket an enemy holds is its target.
void deal_tickets(Table<Engagement>& engagements, Table<Awareness>& awareness, TicketLedger& ledger,
                  const TicketInputs& inputs, const Content& content, Tick now);

void remember_blows(Table<Engagement>& engagements, const Events& events, const TacticsRules& rules,
                    Tick now);

}  // namespace sortie
