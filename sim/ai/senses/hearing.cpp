#include "sim/ai/senses/hearing.hpp"

namespace sortie {
namespace {

bool can_be_startled(const Awareness& mind) {
    return mind.profile && mind.unaware();
}

void feel_wounds(Table<Awareness>& awareness, Events& events, const HearingInputs& inputs,
                 const Content& content, Tick now) {
    for (const Damage& damage : events.damage) {
        Awareness* mind = awareness.find(damage.target);
        if (!mind || !can_be_startled(*mind) || inputs.health.at(damage.target).points <= 0)
            continue;
        const Identity& victim = inputs.agents.at(damage.target);
        const Body* attacker = inputs.bodies.find(damage.source.entity);
        if (!attacker || !content.match.are_hostile(damage.source, victim)) continue;
        mind->turn_to(damage.source.entity, attacker->position, now);
        events.shout(victim, inputs.bodies.at(victim.entity).position,
                     content.alert[*mind->profile].shout, damage.source.entity);
    }
}

void make_noises(Events& events, const HearingInputs& inputs, const Content& content, Tick now) {
    const Loudness& loudness = content.stealth.loudness;
    const auto sound = [&](Vec3 position, float share) {
        if (share > 0) events.noise.push_back({position, share * content.stealth.hearing_radius});
    };
    for (const Blast& blast : events.blast) sound(blast.position, 1);
    for (const Shot& shot : events.shot) {
        const Arsenal* arsenal = inputs.arsenals.find(shot.owner.entity);
        const WeaponDef* weapon = arsenal ? arsenal->weapon(content) : nullptr;
        sound(shot.origin, weapon ? weapon->loudness.value_or(loudness.gunfire) : loudness.gunfire);
    }
    for (const Vec3 position : events.landing) sound(position, loudness.prop);
    for (const Impact& impact : events.impact) sound(impact.position, loudness.impact);
    for (const Death& death : events.death) {
        if (death.cause == DamageType::takedown || death.cause == DamageType::out_of_bounds)
            continue;
        events.noise.push_back({inputs.bodies.at(death.victim.entity).position,
                                loudness.death * content.stealth.hearing_radius,
                                faction_of(death.victim), death.killer.entity});
    }

    const Ticks stride = content.match.tick_rate / 2;
    for (const auto& [id, agent] : inputs.agents) {
        if (agent.seat == no_seat || (now + agent.seat) % stride != 0) continue;
        const Body& body = inputs.bodies.at(id);
        if (!body.grounded || body.stance == Stance::crouching || length(body.velocity) < 1)
            continue;
        sound(body.position, body.stance == Stance::sprinting ? loudness.sprint : loudness.walk);
    }
}

void keep_loudest(std::vector<Noise>& noises) {
    const auto rank = [](const Noise& noise) {
        return std::pair{static_cast<bool>(noise.alerts), noise.radius};
    };
    const std::size_t kept = std::min(noises.size(), max_noises);
    for (std::size_t i = 0; i < kept; ++i) {
        const auto next = noises.begin() + static_cast<std::ptrdiff_t>(i);
        std::iter_swap(next, std::ranges::max_element(next, noises.end(), {}, rank));
    }
    noises.resize(kept);
}

void hear(Awareness& mind, const Noise& noise, const Identity& own, const AlertDef& profile,
          const HearingInputs& inputs, const MatchRules& rules, Tick now) {
    const Identity* accused = inputs.agents.find(noise.accused);
    const bool from_ally = noise.alerts && rules.are_allied(noise.alerts, own);
    if (from_ally && accused && rules.are_hostile(*accused, own)) {
        mind.turn_to(noise.accused, inputs.bodies.at(noise.accused).position, now);
        return;
    }
    mind.last_known = noise.position;
    mind.last_seen = now;
    mind.meter = std::min(mind.meter + profile.sound_step, 1.0F);
    if (from_ally || mind.meter == 1) {
        mind.alertness = Alertness::searching;
    } else if (mind.alertness == Alertness::idle && mind.meter >= profile.suspicious_at) {
        mind.alertness = Alertness::suspicious;
    }
}

}  // namespace

void listen(Table<Awareness>& awareness, Events& events, const HearingInputs& inputs,
            const Content& content, Tick now) {
    if (std::ranges::none_of(awareness.rows(), can_be_startled)) return;
    feel_wounds(awareness, events, inputs, content, now);
    make_noises(events, inputs, content, now);
    if (events.noise.empty()) return;
    keep_loudest(events.noise);
    for (auto [id, mind] : awareness) {
        if (!can_be_startled(mind)) continue;
        const AlertDef& profile = content.alert[*mind.profile];
        const Vec3 position = inputs.bodies.at(id).position;
        const auto heard = std::ranges::find_if(events.noise, [&](const Noise& noise) {
            return distance(position, noise.position) < noise.radius * profile.hearing;
        });
        if (heard != events.noise.end())
            hear(mind, *heard, inputs.agents.at(id), profile, inputs, content.match, now);
    }
}

}  // namespace sortie
