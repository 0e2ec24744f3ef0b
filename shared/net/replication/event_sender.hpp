#pragma once

#include "shared/net/replication/event_frame.hpp"

namespace sortie {

/// Each kind of event is taken only while all that has been taken is under so many bytes.
struct EventBudget {
    std::ptrdiff_t harmless = 0;
    std::ptrdiff_t threats = 0;
    std::ptrdiff_t hits = 0;  ///< This is for the hits of shots that the client knows.
};

/// The shots in flight that a client has not been told of.
struct UntoldShots {
    std::vector<std::uint32_t> ids;  ///< These are in order.
    std::vector<BulletmlStart> runs;

    bool empty() const { return ids.empty() && runs.empty(); }
    bool contains(std::uint32_t id) const;
};

/// Chooses what one client is told in one round. What the game depends on always goes. The rest
/// goes by its relevance while it fits, and a shot that was left out is offered again while it
/// flies.
class EventSender {
public:
    /// The `opening` cues go in the first message, which otherwise only catches the client up.
    explicit EventSender(std::vector<Timed<Cue>> opening = {}) : opening_(std::move(opening)) {}

    /// Gives the bits of the next reliable events message.
    Bytes write(EventFrame& frame, const Viewpoint& viewer, std::uint8_t seat,
                const EventBudget& budget);

private:
    std::vector<Timed<Cue>> opening_;
    bool started_ = false;
    UntoldShots untold_;
};

}  // namespace sortie
