#pragma once

#include <functional>
#include <set>

#include "sim/match.hpp"
#include "sim/replay/chunks.hpp"
#include "sim/replay/command_log.hpp"
#include "sim/replay/view_track.hpp"

namespace sortie {

/// Of a match as it stands.
StartChunk start_chunk_of(const Match& match);

/// What a replay that was cut short holds already.
struct RecordingSoFar {
    Tick ticks = 0;
    std::set<std::uint16_t> levels;
    bool has_view_track = false;
};

/// Turns a match into a replay as it is played, and hands chunks on once a second. Compressing,
/// signing and writing them is left to the sink, which may do so on another thread.
class Recorder {
public:
    using Sink = std::function<void(Chunk)>;

    static constexpr int keyframe_seconds = 30;  ///< Keyframes are never further apart.

    /// The match is new, or has just been resumed.
    Recorder(const Match& match, Sink sink, bool with_view_track = true,
             std::string match_name = {});
    /// Goes on with a replay whose last tick the match has been brought to.
    Recorder(const Match& match, Sink sink, RecordingSoFar earlier);

    /// Closer keyframes make a larger replay, whose match is quicker to take up.
    void set_keyframe_interval(int seconds) { keyframe_interval_ = seconds; }

    /// Call it after each step, with that step's commands.
    void record(const Match& match, std::span<const Command> commands);
    /// Hands on the ticks that it holds.
    void flush();
    /// Hands those on with a keyframe, from which another recorder can go on at once.
    void pause(const Match& match);
    /// Without this, the replay reads as cut short.
    void finish(const Match& match);

private:
    void embed_level(const Stage& stage);

    Sink sink_;
    std::optional<ViewTrack> view_;
    std::vector<std::uint64_t> hashes_;
    CommandLog commands_;
    std::set<std::uint16_t> levels_;
    Tick ticks_ = 0;
    Tick earlier_ticks_ = 0;
    int keyframe_interval_ = keyframe_seconds;
};

}  // namespace sortie
