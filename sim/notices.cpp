#include "sim/notices.hpp"

#include <iterator>

namespace sortie {

namespace {

/// A late joiner is told of this many projectiles at most, which keeps them to one message.
constexpr std::size_t most_launches_in_flight = 8192;
constexpr std::size_t most_courses_in_flight = 2048;
constexpr std::size_t most_script_news = 8192;

template <class Event>
void stamp(std::vector<Timed<Event>>& notices, const std::vector<Event>& events, Tick now) {
    for (const Event& event : events) notices.push_back({now, event});
}

}  // namespace

void add_notices(Notices& notices, const Events& events, Tick now) {
    std::ranges::copy(events.lone_launch, std::back_inserter(notices.launches));
    std::ranges::copy(events.volley, std::back_inserter(notices.volleys));
    stamp(notices.whereabouts, events.whereabouts, now);
    stamp(notices.retargets, events.retarget, now);
    stamp(notices.scripts, events.script_start, now);
    std::ranges::copy(events.script_news, std::back_inserter(notices.script_news));
    stamp(notices.hits, events.hit, now);
    stamp(notices.deaths, events.death, now);
    stamp(notices.ignitions, events.ignition, now);
    stamp(notices.waves, events.wave, now);
    stamp(notices.endings, events.ending, now);
    stamp(notices.tells, events.tell, now);
    stamp(notices.cues, events.cue, now);
    stamp(notices.combat, events.combat, now);
    stamp(notices.narrations, events.narration, now);
    stamp(notices.hints, events.hint, now);
}

Notices catching_up(const World& world) {
    const ProjectilePool& pool = world.projectiles;
    Notices notices;
    for (const Projectile& projectile :
         std::span{pool.live}.last(std::min(pool.live.size(), most_launches_in_flight))) {
        if (const Course* course = pool.find_course(projectile.id)) {
            if (notices.courses.size() == most_courses_in_flight) continue;
            notices.courses.push_back({world.now, *course});
        }
        notices.launches.push_back(projectile);
    }
    for (const auto& [id, position] : world.whereabouts)
        notices.whereabouts.push_back({world.now, {id, position}});
    for (const auto& [run, news] : pool.scripts) {
        if (notices.script_news.size() + news.size() > most_script_news) continue;
        notices.scripts.push_back({world.now + 1, run.start});
        std::ranges::copy(news, std::back_inserter(notices.script_news));
    }
    if (world.score.outcome != Outcome::running) {
        notices.endings.push_back({world.now, world.score.outcome});
    }
    return notices;
}

}  // namespace sortie
