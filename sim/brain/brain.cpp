#include "sim/brain/brain.hpp"

#include "shared/rules/weapons/marksmanship.hpp"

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
        intent = {.aim = intent.aim, .sequence = intent.sequence + 1, .weapon = intent.weapon};
        route.wanted = false;
        const Awareness& mind = situation.awareness.at(self.entity);
        if (mind.visible) {
            const Body& target = situation.bodies.at(mind.target);
            manoeuvre(target.position, random);
            attack(mind, target);
        } else if (mind.target) {
            go_to(mind.last_known);
        } else if (self.team == Team::players && situation.objective) {
            go_to(*situation.objective);
        }
        if (self.seat != no_seat) jump_if_hindered();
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
        }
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
        if (def.weapons.empty()) return;
        const Arsenal& arsenal = situation.arsenals.at(self.entity);
        // Aiming is the dearest part of thinking, and matters only for a shot or a fresh look.
        const bool just_looked = mind.next_look == now + def.senses.interval.ticks;
        if (arsenal.cooldown > 1 && !just_looked) return;

        const Vec3 eye = def.body.eye(body.position);
        const BodyDef& target_def = content.agent[situation.agents.at(mind.target).def].body;
        const Vec3 chest = target_def.at(target.position).centre();
        const float range = distance(eye, chest);
        intent.weapon = choose_weapon(def, arsenal.held, range, content);
        const WeaponDef& weapon = content.weapon[def.weapons[intent.weapon]];
        intent.aim =
            lead_target(eye, chest, flat(target.velocity), content.projectile[weapon.projectile]);
        intent.fire = range <= weapon.range && now - mind.seen_since >= def.brain.reaction.ticks;
    }

    /// The navmesh may cross a step that is too high for a player's legs.
    void jump_if_hindered() {
        if (route.wanted && !route.arrived && hindered_for(content.match.tick_rate / 2)) {
            intent.jump = true;
            brain.circling = -brain.circling;
        }
    }

    bool hindered_for(Ticks limit) {
        const bool slow = length(flat(body.velocity)) < def.body.speed * 0.4F;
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
