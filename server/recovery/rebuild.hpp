#pragma once

#include <mutex>

#include "server/room_state.hpp"
#include "server/storage/storage.hpp"
#include "sim/replay/recorder.hpp"
#include "sim/replay/replay_reader.hpp"

namespace sortie {

/// A match whose server has gone, and whose replay this one has locked.
struct Orphan {
    LockedFile file;
    RoomState room;
    std::unique_ptr<std::istream> stream;
    std::unique_ptr<ReplayReader> reader;
    bool keeps_crashing = false;
};

/// Such a match, at the last tick that its replay holds.
struct RecoveredMatch {
    Match match;
    RoomState room;
    ReopenedReplay replay;
    RecordingSoFar recording;
    bool resumed = false;   ///< It first began from a saved game.
    bool complete = false;  ///< Its replay has an end, and only its result is missing.
    bool recovered = true;  ///< This is what its result says.
    bool keeps_crashing = false;
};

/// Brings orphans back from their replays. Several threads may use it at once.
class Rebuilder {
public:
    /// Matches share the server's own campaign wherever their replays hold the same.
    explicit Rebuilder(std::shared_ptr<const Campaign> own) : campaigns_{std::move(own)} {}

    /// Plays on from the last keyframe, and drops any chunk that was half written. Only then does
    /// it take the file from the orphan. Throws InputError.
    RecoveredMatch rebuild(Orphan& orphan);

private:
    using Levels = std::map<std::uint16_t, Asset>;

    std::shared_ptr<const Campaign> campaign_for(const Bytes& pack, Levels levels);

    std::mutex mutex_;
    std::vector<std::shared_ptr<const Campaign>> campaigns_;  // The server's own is first.
};

}  // namespace sortie
