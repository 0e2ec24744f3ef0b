#pragma once

#include "shared/rules/reliable_events.hpp"
#include "sim/replay/view_track.hpp"
#include "tools/replays/columns_json.hpp"
#include "tools/viewer/host/show.hpp"

// Every use tells its frames in the form of a view track, so the page has one way to draw.
namespace sortie::viewer {

/// Eight floats, as the page reads them.
struct DrawnShot {
    /// In place of a team: the server's copy of a shot that is also drawn as predicted.
    static constexpr float server_copy = 3;

    Vec3 position;
    Vec3 stride;  ///< Metres in a tick.
    float def = 0;
    float team = 0;

    static DrawnShot of(Vec3 position, Vec3 stride, const Launch& launch) {
        return {position, stride, static_cast<float>(launch.def.raw),
                static_cast<float>(launch.owner.team)};
    }
};

/// The events since the last frame that the page shows: the newest so many of each kind.
class News {
public:
    static constexpr std::size_t most_of_a_kind = 256;

    void add(const ReliableEvents& reliable_events);
    void add(const Match& match);
    ReliableEvents take() { return std::exchange(reliable_events_, {}); }

private:
    ReliableEvents reliable_events_;
};

class FrameTeller {
public:
    explicit FrameTeller(std::shared_ptr<const Content> content)
        : json_(ViewTrack::layout(), std::move(content)) {}

    void tell(Reply& reply, const ViewFrame& frame, const ReliableEvents& reliable_events) const;
    /// Tells a match's frame together with its projectiles.
    void tell(Reply& reply, const Match& match, const ReliableEvents& reliable_events) const;

private:
    ColumnsJson json_;
};

}  // namespace sortie::viewer
