#include "sim/brain/brain.hpp"

#include "shared/rules/brain/attack.hpp"

namespace sortie {
namespace {

/// One agent's turn to think.
struct Thinker {
    Brain& brain;
    Intent& intent;
    Route& route;
    const Identity& self;
    const Body& body;
    const AgentDef& def;
    const Situation& situation;
    const Content& content;
    Tick now;

    void think(Random& random) {
        const bool was_scoped = intent.buttons.scope;
        intent = {.aim = intent.aim, .sequence = intent.sequence + 1, .weapon = intent.weapon};
        route.wanted = false;
        const Awareness& mind = situation.awareness.at(self.entity);
        const bool rescuing = self.seat != no_seat && rescue();
        if (mind.visible) {
            const Body& target = situation.bodies.at(mind.target);
            if (!rescuing) manoeuvre(target.position, random);
            intent.buttons.scope = was_scoped;
            attack(mind, target);
        } else if (!rescuing) {
            search(mind);
        }
        if (self.seat != no_seat) jump_if_hindered();
        // Full hands cannot fire, so it throws whatever it has come to hold.
        if (const Hands* hands = situation.hands.find(self.entity); hands && hands->full())
            intent.buttons.use = !hands->held;
    }

    void search(const Awareness& mind) {
        intent.buttons.sprint = def.brain.sprints;
        intent.buttons.reload = intent.buttons.light = true;
        if (mind.target) {
            go_to(mind.last_known);
        } else if (self.team == Team::players && situation.objective) {
            go_to(*situation.objective);
        }
    }

    /// Whether it has a downed teammate to see to.
    bool rescue() {
        constexpr float farthest = 20;
        for (const auto& [id, condition] : situation.conditions) {
            if (!condition.has(StandardStatus::downed) || id == self.entity ||
                situation.agents.at(id).team != self.team)
                continue;
            const Vec3 place = situation.bodies.at(id).position;
            const float away = distance(body.position, place);
            if (away > farthest) continue;
            intent.buttons.use = away < def.hands.reach * 0.7F;
            if (!intent.buttons.use) go_to(place);
            return true;
        }
        return false;
    }

    Flourish pick_flourish(Random& random) const {
        float drawn = random.fraction();
        for (const auto& [flourish, chance] :
             {std::pair{Flourish::dash, def.brain.dash_chance.value},
              {Flourish::block, def.brain.block_chance.value},
              {Flourish::crouch, def.brain.crouch_chance.value}}) {
            drawn -= chance;
            if (drawn < 0) return flourish;
        }
        return Flourish::none;
    }

    void go_to(Vec3 goal) {
        route.wanted = true;
        route.goal = goal;
    }

    void manoeuvre(Vec3 target, Random& random) {
        const float range = distance(body.position, target);
        const float wanted = def.brain.fighting_distance;
        // The band between the two limits keeps it from dithering at one.
        brain.closing = range > wanted * (brain.closing ? 1 : 1.4F);
        if (brain.closing) {
            go_to(target);
            return;
        }
        if (now >= brain.next_turn || brain.circling == 0) {
            brain.circling = random.chance(0.5F) ? 1 : -1;
            const auto mean = static_cast<float>(def.brain.strafe_time.ticks);
            brain.next_turn = now + math::round_to_int(mean * random.between(0.5F, 1.5F));
            brain.flourish = pick_flourish(random);
            intent.buttons.dash = brain.flourish == Flourish::dash && self.seat == no_seat;
        }
        intent.buttons.block = brain.flourish == Flourish::block;
        intent.buttons.crouch = brain.flourish == Flourish::crouch;
        const Vec3 ahead = normalised(flat(target - body.position));
        const Vec3 retreat = range < wanted / 2 ? -ahead : Vec3{};
        intent.move = normalised(cross(ahead, up(brain.circling)) + retreat);
        if (self.seat != no_seat) {
            // Nothing keeps a player's body from a ledge, so it circles by way of the navmesh.
            go_to(body.position + intent.move * 3);
        } else if (hindered_for(content.match.tick_rate / 4)) {
            brain.circling = -brain.circling;
        }
    }

    void attack(const Awareness& mind, const Body& target) {
        const Arsenal& arsenal = situation.arsenals.at(self.entity);
        // Aiming is the dearest part of thinking, and matters only for a shot or a fresh look.
        const bool just_looked = mind.next_look == now + def.senses.interval.ticks;
        const bool ready =
            arsenal.in_hand().weapon && arsenal.cooldown <= 1 && arsenal.reloading <= 1;
        const bool close = length_squared(target.position - body.position) < 25;
        if (!ready && !close && !just_looked) return;

        const BodyDef& target_def = content.agent[situation.agents.at(mind.target).def].body;
        const Attack plan = plan_attack(def, body, arsenal,
                                        {target_def.at(target), flat(target.velocity)}, content);
        const bool reacted = now - mind.seen_since >= def.brain.reaction.ticks;
        intent.aim = plan.aim;
        intent.focus = plan.focus;
        intent.quarry = mind.target;
        intent.weapon = plan.weapon;
        intent.fire = plan.fire && reacted;
        intent.buttons.melee = plan.melee && reacted;
        intent.buttons.scope = plan.scope;
    }

    /// The navmesh may cross a step that is too high for a player's legs.
    void jump_if_hindered() {
        if (route.wanted && !route.arrived && hindered_for(content.match.tick_rate / 2)) {
            intent.jump = true;
            brain.circling = -brain.circling;
        }
    }

    bool hindered_for(Ticks limit) {
        const bool slow = length(flat(body.velocity)) < def.body.speed * 0.2F;
        brain.hindered = slow ? brain.hindered + 1 : 0;
        if (brain.hindered < limit) return false;
        brain.hindered = 0;
        return true;
    }
};

}  // namespace

void think(Table<Brain>& brains, Table<Intent>& intents, Table<Route>& routes, Random& random,
           const Situation& situation, const Content& content, Tick now) {
    for (auto [id, brain] : brains) {
        const Identity& self = situation.agents.at(id);
        Thinker{brain,
                intents.at(id),
                routes.at(id),
                self,
                situation.bodies.at(id),
                content.agent[self.def],
                situation,
                content,
                now}
            .think(random);
    }
}

}  // namespace sortie
