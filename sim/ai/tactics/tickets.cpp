#include "sim/ai/tactics/tickets.hpp"

#include "sim/combat/casting.hpp"

namespace sortie {
namespace {

using Account = TicketLedger::Account;

bool try_attack(Engagement& engagement, Account& account, const TacticsRules& rules) {
    const std::int32_t more = engagement.wanted - engagement.attack;
    if (account.queued > 0 || account.attacks + more > rules.attack_tickets) return false;
    account.attacks += more;
    engagement.attack = engagement.wanted;
    engagement.waiting_since = 0;
    return true;
}

/// One enemy's choice of whom to go for.
struct Suitor {
    Engagement& engagement;
    Awareness& mind;
    TicketLedger& ledger;
    const TacticsRules& rules;
    Vec3 position;
    Tick now;
    const Identity& self;
    const MatchRules& match;

    bool has_free_ticket(const Account& account) const {
        return account.engaged < rules.engagement_tickets &&
               match.are_hostile(self, account.faction);
    }

    template <class Test>
    Account* nearest(const Test& fits) const {
        Account* best = nullptr;
        for (Account& account : ledger.accounts()) {
            if (!has_free_ticket(account) || !fits(account)) continue;
            if (!best || length_squared(account.position - position) <
                             length_squared(best->position - position))
                best = &account;
        }
        return best;
    }

    Account* worst_tormentor() const {
        Account* worst = nullptr;
        float most = 0;
        for (Account& account : ledger.accounts()) {
            const float total = engagement.recent_damage(account.player);
            if (total <= most) continue;
            most = total;
            worst = &account;
        }
        return worst;
    }

    void take(Account* account) const {
        if (!account || account->player == engagement.player || !has_free_ticket(*account)) return;
        if (Account* old = ledger.find(engagement.player)) --old->engaged;
        ++account->engaged;
        engagement.player = account->player;
        engagement.settled_until = now + rules.commitment.ticks;
        engagement.attack = engagement.wanted = 0;
        mind.turn_to(account->player, account->position, now);
    }

    void choose() const {
        if (engagement.player && now < engagement.settled_until) return;
        if (std::exchange(engagement.provoked, false)) take(worst_tormentor());

        const Account* own = ledger.find(engagement.player);
        if (!own) {
            if (mind.visible && ledger.find(mind.target))
                take(nearest([](const Account& /*any*/) { return true; }));
        } else if (mind.last_look == now && engagement.attack == 0 &&
                   now >= engagement.settled_until &&
                   engagement.recent_damage(engagement.player) == 0) {
            take(nearest([&](const Account& other) {
                return other.engaged <= own->engaged - 2 &&
                       distance(other.position, position) <= rules.switch_range;
            }));
        }
    }
};

}  // namespace

void TicketLedger::open(const Table<Identity>& agents, const Table<Body>& bodies,
                        const Table<Condition>& conditions) {
    accounts_.clear();
    for (const auto& [id, agent] : agents) {
        if (agent.seat != no_seat && !conditions.at(id).has(StandardStatus::downed))
            accounts_.push_back({id, bodies.at(id).position, faction_of(agent)});
    }
}

Account* TicketLedger::find(EntityId player) {
    const auto account = std::ranges::find(accounts_, player, &Account::player);
    return account == accounts_.end() ? nullptr : &*account;
}

bool TicketLedger::ask_for_attack(Engagement& engagement, int weight, const TacticsRules& rules,
                                  Tick now) {
    weight = std::min<int>(weight, rules.attack_tickets);
    engagement.wanted = std::max(engagement.wanted, weight);
    if (engagement.attack >= weight) return true;
    Account* account = find(engagement.player);
    if (!account || engagement.waiting_since != 0) return false;
    if (try_attack(engagement, *account, rules)) return true;
    engagement.waiting_since = now;
    ++account->queued;
    return false;
}

void TicketLedger::end_attack(Engagement& engagement) {
    if (Account* account = find(engagement.player)) account->attacks -= engagement.attack;
    if (engagement.wanted <= engagement.attack) engagement.wanted = 0;
    engagement.attack = 0;
}

void TicketLedger::grant_attacks(Table<Engagement>& engagements, const TacticsRules& rules,
                                 Tick now) {
    queue_.clear();
    for (auto [id, engagement] : engagements) {
        if (!engagement.player) engagement.wanted = 0;
        engagement.attack = std::min(engagement.attack, engagement.wanted);
        if (engagement.attack > 0) find(engagement.player)->attacks += engagement.attack;
        if (engagement.wanted == engagement.attack) {
            engagement.waiting_since = 0;
            continue;
        }
        if (engagement.waiting_since == 0) engagement.waiting_since = now;
        queue_.emplace_back(engagement.waiting_since, id);
    }
    std::ranges::sort(queue_);
    for (const auto& [since, id] : queue_) {
        Engagement& engagement = engagements.at(id);
        Account& account = *find(engagement.player);
        if (!try_attack(engagement, account, rules)) ++account.queued;
    }
    for (Engagement& engagement : engagements.rows()) engagement.wanted = 0;
}

void deal_tickets(Table<Engagement>& engagements, Table<Awareness>& awareness, TicketLedger& ledger,
                  const TicketInputs& inputs, const Content& content, Tick now) {
    const TacticsRules& rules = content.tactics;
    ledger.open(inputs.agents, inputs.bodies, inputs.conditions);
    const auto can_engage = [&](EntityId id, const Awareness& mind) {
        // Tickets ration attacks on players, so one that is fighting an NPC holds none, once
        // any cast that it had begun is over.
        const Identity* target = mind.visible ? inputs.agents.find(mind.target) : nullptr;
        if (target && target->seat == no_seat && !inputs.casters.at(id).ability) return false;
        return !mind.unaware() && !inputs.conditions.at(id).has(StandardStatus::stunned);
    };
    for (auto [id, engagement] : engagements) {
        if (!engagement.player) continue;
        const Awareness& mind = awareness.at(id);
        Account* account = ledger.find(engagement.player);
        if (account && can_engage(id, mind) && now - mind.last_seen <= rules.patience.ticks) {
            ++account->engaged;
        } else {
            engagement.player = {};
        }
    }
    const auto has_room = [&](const Account& account) {
        return account.engaged < rules.engagement_tickets;
    };
    const bool any_free = std::ranges::any_of(ledger.accounts(), has_room);
    for (auto [id, engagement] : engagements) {
        // While every ticket is held, no one can change target.
        if (!any_free && !engagement.provoked) continue;
        Awareness& mind = awareness.at(id);
        if (inputs.agents.at(id).team != Team::enemies || !can_engage(id, mind)) continue;
        if (inputs.casters.at(id).ability && (engagement.player || !ledger.find(mind.target)))
            continue;
        Suitor{
            engagement,           mind,         ledger, rules, inputs.bodies.at(id).position, now,
            inputs.agents.at(id), content.match}
            .choose();
    }
    ledger.grant_attacks(engagements, rules, now);
}

void remember_blows(Table<Engagement>& engagements, const Events& events, const TacticsRules& rules,
                    Tick now) {
    constexpr std::size_t most_blows = 32;
    for (Engagement& engagement : engagements.rows()) {
        std::erase_if(engagement.blows,
                      [&](const RecentHit& blow) { return now - blow.tick >= rules.grudge.ticks; });
    }
    for (const Damage& damage : events.damage) {
        Engagement* engagement = engagements.find(damage.target);
        if (!engagement) continue;
        engagement->provoked = true;
        // Blows that come close together share an entry, so that quick weapons do not fill the
        // list.
        std::vector<RecentHit>& blows = engagement->blows;
        auto entry = std::ranges::find_if(blows, [&](const RecentHit& blow) {
            return blow.source == damage.source.entity && now - blow.tick <= rules.grudge.ticks / 6;
        });
        if (entry == blows.end()) {
            if (blows.size() == most_blows) blows.erase(blows.begin());
            entry = blows.insert(blows.end(), {damage.source.entity, 0, now});
        }
        entry->amount += damage.amount * damage.share;
    }
}

}  // namespace sortie
