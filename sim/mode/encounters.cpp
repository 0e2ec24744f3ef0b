#include "sim/mode/encounters.hpp"

#include <numeric>

#include "shared/nav/scatter.hpp"

namespace sortie {
namespace {

bool is_triggered(const Encounter& encounter, const EncounterInputs& inputs) {
    return std::ranges::any_of(inputs.crowd.players(), [&](const BroadphaseProxy& player) {
        return std::ranges::any_of(encounter.triggers,
                                   [&](const Zone& zone) { return zone.holds(player.shape.foot); });
    });
}

std::int32_t quota_left(const Encounter& encounter) {
    return std::accumulate(encounter.tickets.begin(), encounter.tickets.end(), 0);
}

/// Each enemy that is left in the spawn quotas is as likely as any other.
DefId<AgentDef> draw_from_quota(Encounter& encounter, const EncounterDef& def, Random& random) {
    auto drawn = static_cast<std::int32_t>(random.below(quota_left(encounter)));
    std::size_t kind = 0;
    for (; drawn >= encounter.tickets[kind]; ++kind) drawn -= encounter.tickets[kind];
    --encounter.tickets[kind];
    return def.tickets.at(kind).agent;
}

/// Scales a count, but never rounds one that is positive down to zero.
std::int32_t scaled(std::int32_t count, float size) {
    return std::clamp(math::round_to_int(static_cast<float>(count) * size), std::min(count, 1),
                      1'000'000);
}

void begin(Encounter& encounter, const EncounterDef& def, float size, Tick now) {
    encounter.phase = EncounterPhase::lurking;
    encounter.size = size;
    encounter.next_wave = now;
    for (const SpawnQuota& quota : def.tickets)
        encounter.tickets.push_back(scaled(quota.count, quota.scales ? size : 1));
}

void send_wave(EntityId id, Encounter& encounter, std::int32_t count, Random& random,
               Events& events, const NavQuery& nav, const EncounterDef& def) {
    for (std::int32_t i = 0; i < count; ++i) {
        const DefId<AgentDef> agent = draw_from_quota(encounter, def, random);
        const NavPoint& spawner = encounter.spawners.at(random.below(encounter.spawners.size()));
        const Vec3 position = scatter(spawner, 1.5F, nav, random).position;
        events.spawn_request.push_back({.def = agent, .position = position, .encounter = id});
    }
    events.wave.push_back({id, ++encounter.waves, count});
}

}  // namespace

std::int32_t draw_wave_size(const EncounterDef& def, Random& random) {
    // Rounding adds a twelfth to the variance, so that much is left out of the draw.
    const float variance = def.wave_size_deviation * def.wave_size_deviation - 1.0F / 12;
    const float size = random.normal(def.wave_size, std::sqrt(std::max(variance, 0.0F)));
    return std::max(math::round_to_int(size), 1);
}

Ticks draw_wave_delay(const EncounterDef& def, Random& random) {
    const float delay = random.binomial(static_cast<float>(def.wave_delay.ticks),
                                        static_cast<float>(def.wave_delay_deviation.ticks));
    return std::max(math::round_to_int(delay), 1);
}

void run_at_once(Encounter& encounter, const Content& content, float size, Tick now) {
    if (encounter.phase == EncounterPhase::waiting)
        begin(encounter, content.encounter[encounter.def], size, now);
    if (encounter.phase == EncounterPhase::lurking) encounter.phase = EncounterPhase::running;
}

void run_again(Encounter& encounter, const Content& content, float size, Tick now) {
    encounter.phase = EncounterPhase::waiting;
    encounter.tickets.clear();
    run_at_once(encounter, content, size, now);
}

void start_over(Encounter& encounter, const Content& content, float size, Tick now) {
    if (encounter.phase == EncounterPhase::cleared) return;
    if (std::exchange(encounter.phase, EncounterPhase::waiting) == EncounterPhase::running)
        run_at_once(encounter, content, size, now);
}

void run_encounters(Table<Encounter>& encounters, Random& random, Events& events,
                    const EncounterInputs& inputs, const NavQuery& nav, const Content& content,
                    Tick now) {
    for (auto [id, encounter] : encounters) {
        const EncounterDef& def = content.encounter[encounter.def];
        if (encounter.phase == EncounterPhase::waiting && is_triggered(encounter, inputs))
            begin(encounter, def, inputs.size, now);
        if (encounter.phase == EncounterPhase::waiting ||
            encounter.phase == EncounterPhase::cleared)
            continue;
        if (inputs.in_combat) encounter.phase = EncounterPhase::running;

        const auto alive = static_cast<std::int32_t>(
            std::ranges::count(inputs.members.rows(), id, &EncounterMember::encounter));
        // No one is left to call the rest, so an unaware wave that dies unnoticed is the last.
        const bool holds_back = encounter.phase == EncounterPhase::lurking && encounter.waves > 0;
        const std::int32_t left = holds_back ? 0 : quota_left(encounter);
        if (left == 0 && alive == 0) {
            encounter.phase = EncounterPhase::cleared;
            if (!def.scripted) events.clearance.push_back(Point::of(encounter.position));
            events.mark(CueKind::encounter_cleared, id, encounter.position);
        }

        const std::int32_t least = scaled(def.least_alive, encounter.size);
        const std::int32_t room_in_match =
            content.match.max_agents -
            static_cast<std::int32_t>(inputs.agents.size() + events.spawn_request.size());
        const std::int32_t room =
            std::min({left, scaled(def.most_alive, encounter.size) - alive, room_in_match});
        if (room <= 0 || (now < encounter.next_wave && alive >= least)) continue;

        const std::int32_t drawn = scaled(draw_wave_size(def, random), encounter.size);
        send_wave(id, encounter, std::min(std::max(drawn, least - alive), room), random, events,
                  nav, def);
        encounter.next_wave = now + draw_wave_delay(def, random);
    }
}

}  // namespace sortie
