#include "sim/agents/inventory.hpp"

namespace sortie {

namespace {

struct Claim {
    float distance = 0;
    EntityId agent;
    EntityId pickup;

    friend auto operator<=>(const Claim&, const Claim&) = default;
};

/// The hand-overs of one tick.
struct Trade {
    Table<Pickup>& pickups;
    Table<Hands>& hands;
    const ItemTables& item_tables;
    Events& events;
    const Content& content;
    const Collision& level;

    const AgentDef& def_of(EntityId agent) const {
        return content.agent[item_tables.agents.at(agent).def];
    }

    void drop_from_hand(EntityId agent) const {
        Arsenal& arsenal = item_tables.arsenals.at(agent);
        if (!arsenal.in_hand().weapon) return;
        const Body& body = item_tables.bodies.at(agent);
        const Vec3 hand = def_of(agent).body.at(body).centre();
        events.drop.push_back({{hand, body.velocity}, std::exchange(arsenal.in_hand(), {})});
        arsenal.draw(arsenal.held, content);
        events.mark(CueKind::dropped, agent, hand);
    }

    /// Another of a weapon that it has only adds to its rounds.
    void take_weapon(EntityId agent, const Gear& gear) const {
        Arsenal& arsenal = item_tables.arsenals.at(agent);
        const auto slots = std::span{arsenal.slots}.first(def_of(agent).slots);
        if (const auto twin = std::ranges::find(slots, gear.weapon, &Gear::weapon);
            twin != slots.end()) {
            const std::int32_t most = content.weapon[*gear.weapon].reserve.value_or(0);
            twin->reserve = std::min(twin->reserve + gear.loaded + gear.reserve, most);
            return;
        }
        const auto free = std::ranges::find(slots, MaybeId<WeaponDef>{}, &Gear::weapon);
        if (arsenal.in_hand().weapon && free != slots.end()) {
            *free = gear;
            return;
        }
        drop_from_hand(agent);
        arsenal.in_hand() = gear;
        arsenal.draw(arsenal.held, content);
    }

    bool wants_weapon(EntityId agent) const {
        const Hands* own = hands.find(agent);
        return own != nullptr && own->pressed && def_of(agent).slots > 0;
    }

    void settle(const Claim& claim) const {
        Pickup& pickup = pickups.at(claim.pickup);
        if (pickup.gear.weapon && wants_weapon(claim.agent)) {
            take_weapon(claim.agent, pickup.gear);
            hands.at(claim.agent).pressed = false;
        } else if (!pickup.item || !give_item(content.item[*pickup.item], claim.agent, item_tables,
                                              events, content)) {
            return;
        }
        events.collection.push_back({claim.agent, claim.pickup, pickup.gear.weapon, pickup.item});
        pickup = {pickup.body};
        events.removal.push_back(claim.pickup);
        events.mark(CueKind::picked_up, claim.agent, pickup.body.position, claim.pickup);
    }

    void add_claims(EntityId agent, std::vector<Claim>& claims) const {
        const Capsule shape = def_of(agent).body.at(item_tables.bodies.at(agent));
        const float farthest = shape.radius + content.pickups.reach + 0.01F;
        for (const auto& [id, pickup] : pickups) {
            if (length_squared(flat(pickup.body.position - shape.foot)) > farthest * farthest)
                continue;
            if (!pickup.item && !wants_weapon(agent)) continue;
            const float distance = shape.distance_to(pickup.body.position);
            if (distance <= content.pickups.reach &&
                !level.blocked(shape.centre(), pickup.body.position + up(DroppedBody::radius))) {
                claims.push_back({distance, agent, id});
            }
        }
    }
};

void remove_oldest(Table<Pickup>& pickups, Events& events, std::ptrdiff_t most) {
    const auto is_dropped = [](const Pickup& pickup) { return pickup.expires != never; };
    for (auto count = std::ranges::count_if(pickups.rows(), is_dropped); count > most; --count) {
        const auto oldest = std::ranges::min_element(pickups.rows(), {}, &Pickup::expires);
        events.removal.push_back(pickups.ids()[oldest - pickups.rows().begin()]);
        oldest->expires = never;
    }
}

}  // namespace

void trade_pickups(Table<Pickup>& pickups, Table<Hands>& hands, const ItemTables& item_tables,
                   Events& events, const Table<Intent>& intents, const Stage& stage) {
    const Trade trade{pickups, hands, item_tables, events, stage.content, stage.collision};
    std::vector<Claim> claims;
    for (const auto& [id, intent] : intents) {
        if (intent.buttons.drop) trade.drop_from_hand(id);
        if (pickups.empty()) continue;
        if (intent.buttons.use || item_tables.agents.at(id).seat != no_seat)
            trade.add_claims(id, claims);
    }
    std::ranges::sort(claims);
    for (const Claim& claim : claims) trade.settle(claim);
}

void run_pickups(Table<Pickup>& pickups, Entities& entities, Events& events, const Stage& stage,
                 Tick now) {
    const PickupRules& rules = stage.content.pickups;
    for (auto [id, pickup] : pickups) {
        pickup.body.fall(stage.collision, stage.content.match);
        const bool lost = pickup.body.position.y < stage.collision.bounds().min.y - 1;
        if (lost || now >= pickup.expires) events.removal.push_back(id);
    }
    if (events.drop.empty()) return;
    for (Pickup dropped : events.drop) {
        dropped.expires = now + rules.life.ticks;
        if (const EntityId id = entities.create()) pickups.insert(id, dropped);
    }
    remove_oldest(pickups, events, rules.most);
}

}  // namespace sortie
