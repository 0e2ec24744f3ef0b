#include "sim/notices.hpp"

namespace sortie {

namespace {

/// A late joiner is told of this many projectiles at most, which keeps them to one message.
constexpr std::size_t most_launches_in_flight = 8192;

template <class Event>
void stamp(std::vector<Timed<Event>>& notices, const std::vector<Event>& events, Tick now) {
    for (const Event& event : events) notices.push_back({now, event});
}

}  // namespace

void add_notices(Notices& notices, const Events& events, Tick now) {
    notices.launches.insert(notices.launches.end(), events.launch.begin(), events.launch.end());
    stamp(notices.hits, events.hit, now);
    stamp(notices.deaths, events.death, now);
    stamp(notices.ignitions, events.ignition, now);
    stamp(notices.waves, events.wave, now);
    stamp(notices.endings, events.ending, now);
    stamp(notices.cues, events.cue, now);
}

Notices catching_up(const World& world) {
    const std::span live{world.projectiles.live};
    const auto told = live.last(std::min(live.size(), most_launches_in_flight));
    Notices notices{.launches = {told.begin(), told.end()}};
    if (world.score.outcome != Outcome::running) {
        notices.endings.push_back({world.now, world.score.outcome});
    }
    return notices;
}

}  // namespace sortie
