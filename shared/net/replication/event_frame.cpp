#include "shared/net/replication/event_frame.hpp"

#include "shared/net/replication/messages.hpp"

namespace sortie {
namespace {

std::uint32_t id_of_course(const Timed<HomingState>& course) {
    return course.event.projectile;
}

}  // namespace

const Timed<HomingState>* ShotsInFlight::course_of(std::uint32_t id) const {
    const auto found = std::ranges::lower_bound(events.courses, id, {}, id_of_course);
    return found != events.courses.end() && id_of_course(*found) == id ? &*found : nullptr;
}

EventFrame::EventFrame(Tick now, ReliableEvents events, const View& seen, const Content& defs,
                       std::function<ReliableEvents()> catch_up)
    : tick(now),
      fresh(std::move(events)),
      view(seen),
      content(defs),
      packed_(pack_reliable_events(fresh)),
      catch_up_(std::move(catch_up)) {}

const std::vector<ShotPath>& EventFrame::paths() {
    while (paths_.size() < fresh.launches.size())
        paths_.push_back(ShotPath::of(fresh.launches[paths_.size()].launch, 0, content));
    return paths_;
}

const ShotsInFlight& EventFrame::in_flight() {
    if (in_flight_) return *in_flight_;
    ShotsInFlight& shots = in_flight_.emplace(ShotsInFlight{catch_up_(), {}});
    std::ranges::sort(shots.events.launches, {}, &Projectile::id);
    std::ranges::sort(shots.events.courses, {}, id_of_course);
    for (const Projectile& shot : shots.events.launches) {
        const auto age = static_cast<Ticks>(std::max<Tick>(tick + 1 - shot.tick, 0));
        ShotPath& path = shots.paths.emplace_back(ShotPath::of(shot.launch, age, content));
        if (const Timed<HomingState>* course = shots.course_of(shot.id))
            path = {course->event.position, course->event.stride, path.ticks_left,
                    course->event.target};
    }
    return shots;
}

}  // namespace sortie
