#include "sim/encounters/encounters.hpp"

#include <numeric>

#include "sim/navigation/scatter.hpp"

namespace sortie {
namespace {

bool is_triggered(const Encounter& encounter, const Crowd& crowd) {
    return std::ranges::any_of(crowd[Team::players].all(), [&](const Presence& player) {
        return distance(player.shape.foot, encounter.position) <= encounter.trigger_radius;
    });
}

std::int32_t tickets_left(const Encounter& encounter) {
    return std::accumulate(encounter.tickets.begin(), encounter.tickets.end(), 0);
}

/// Each ticket that is left is as likely as any other.
DefId<AgentDef> take_ticket(Encounter& encounter, const EncounterDef& def, Random& random) {
    auto drawn = static_cast<std::int32_t>(random.below(tickets_left(encounter)));
    std::size_t kind = 0;
    for (; drawn >= encounter.tickets[kind]; ++kind) drawn -= encounter.tickets[kind];
    --encounter.tickets[kind];
    return def.tickets[kind].agent;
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

void run_encounters(Table<Encounter>& encounters, Random& random, Events& events,
                    const Table<EncounterMember>& members, std::size_t agent_count,
                    const Crowd& crowd, const NavQuery& nav, const Content& content, Tick now) {
    for (auto [id, encounter] : encounters) {
        if (encounter.phase == EncounterPhase::waiting && is_triggered(encounter, crowd)) {
            encounter.phase = EncounterPhase::running;
            encounter.next_wave = now;
        }
        if (encounter.phase != EncounterPhase::running) continue;

        const EncounterDef& def = content.encounter[encounter.def];
        const auto alive = static_cast<std::int32_t>(
            std::ranges::count(members.rows(), id, &EncounterMember::encounter));
        const std::int32_t left = tickets_left(encounter);
        if (left == 0 && alive == 0) encounter.phase = EncounterPhase::cleared;
        const std::int32_t room_in_match =
            content.match.max_agents -
            static_cast<std::int32_t>(agent_count + events.spawn_request.size());
        const std::int32_t room = std::min({left, def.most_alive - alive, room_in_match});
        if (room <= 0 || (now < encounter.next_wave && alive >= def.least_alive)) continue;

        const std::int32_t size =
            std::min(std::max(draw_wave_size(def, random), def.least_alive - alive), room);
        for (std::int32_t i = 0; i < size; ++i) {
            const DefId<AgentDef> agent = take_ticket(encounter, def, random);
            const NavPoint& spawner = encounter.spawners[random.below(encounter.spawners.size())];
            const Vec3 position = scatter(spawner, 1.5F, nav, random).position;
            events.spawn_request.push_back({.def = agent, .position = position, .encounter = id});
        }
        encounter.next_wave = now + draw_wave_delay(def, random);
        events.wave.push_back({id, ++encounter.waves, size});
    }
}

std::optional<Vec3> next_objective(const Table<Encounter>& encounters) {
    for (const Encounter& encounter : encounters.rows()) {
        if (encounter.phase != EncounterPhase::cleared) return encounter.position;
    }
    return std::nullopt;
}

}  // namespace sortie
