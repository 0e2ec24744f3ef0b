#pragma once

#include <functional>
#include <optional>

#include "shared/net/replication/relevance.hpp"

namespace sortie {

/// What a client needs to pick up shots that it was not told of when they were fired.
struct ShotsInFlight {
    ReliableEvents events;        ///< The launches and the courses are in the order of their ids.
    std::vector<ShotPath> paths;  ///< There is one for each launch.

    const Timed<HomingState>* course_of(std::uint32_t id) const;
};

/// The events since the last frame, with what a match's clients can share of the work on them.
class EventFrame {
public:
    /// `catch_up` gives what a late joiner is told. It is called at most once, and only on need.
    EventFrame(Tick now, ReliableEvents events, const View& seen, const Content& defs,
               std::function<ReliableEvents()> catch_up);

    const Bytes& packed() const { return packed_; }
    /// Gives the path of each of the launches, from its muzzle.
    const std::vector<ShotPath>& paths();
    const ShotsInFlight& in_flight();

    const Tick tick;
    const ReliableEvents fresh;
    const View& view;
    const Content& content;

private:
    Bytes packed_;
    std::function<ReliableEvents()> catch_up_;
    std::vector<ShotPath> paths_;
    std::optional<ShotsInFlight> in_flight_;
};

}  // namespace sortie
