#include "sim/reliable_events.hpp"

#include <iterator>

namespace sortie {

namespace {

/// A client is caught up on this many projectiles at most, which bounds the work of ranking them.
constexpr std::size_t most_launches_in_flight = 8192;
constexpr std::size_t most_homing_in_flight = 2048;
constexpr std::size_t most_bulletml_updates = 8192;

template <class Event>
void stamp(std::vector<Timed<Event>>& reliable_events, const std::vector<Event>& events, Tick now) {
    for (const Event& event : events) reliable_events.push_back({now, event});
}

}  // namespace

void add_reliable_events(ReliableEvents& reliable_events, const Events& events, Tick now) {
    std::ranges::copy(events.lone_launch, std::back_inserter(reliable_events.launches));
    std::ranges::copy(events.volley, std::back_inserter(reliable_events.volleys));
    stamp(reliable_events.whereabouts, events.whereabouts, now);
    stamp(reliable_events.retargets, events.retarget, now);
    stamp(reliable_events.scripts, events.script_start, now);
    std::ranges::copy(events.script_news, std::back_inserter(reliable_events.script_news));
    stamp(reliable_events.hits, events.hit, now);
    stamp(reliable_events.deaths, events.death, now);
    stamp(reliable_events.ignitions, events.ignition, now);
    stamp(reliable_events.waves, events.wave, now);
    stamp(reliable_events.endings, events.ending, now);
    stamp(reliable_events.tells, events.tell, now);
    stamp(reliable_events.cues, events.cue, now);
    stamp(reliable_events.combat, events.combat, now);
    stamp(reliable_events.narrations, events.narration, now);
    stamp(reliable_events.hints, events.hint, now);
}

ReliableEvents catch_up_events(const World& world) {
    const ProjectilePool& pool = world.projectiles;
    ReliableEvents reliable_events;
    for (const Projectile& projectile :
         std::span{pool.live}.last(std::min(pool.live.size(), most_launches_in_flight))) {
        if (const HomingState* homing_state = pool.find_course(projectile.id)) {
            if (reliable_events.courses.size() == most_homing_in_flight) continue;
            reliable_events.courses.push_back({world.now, *homing_state});
        }
        reliable_events.launches.push_back(projectile);
    }
    for (const auto& [id, position] : world.whereabouts)
        reliable_events.whereabouts.push_back({world.now, {id, position}});
    for (const auto& [run, news] : pool.scripts) {
        if (reliable_events.script_news.size() + news.size() > most_bulletml_updates) continue;
        reliable_events.scripts.push_back({world.now + 1, run.start});
        std::ranges::copy(news, std::back_inserter(reliable_events.script_news));
    }
    if (world.score.outcome != Outcome::running) {
        reliable_events.endings.push_back({world.now, world.score.outcome});
    }
    return reliable_events;
}

}  // namespace sortie
