#pragma once

#include "sim/match.hpp"
#include "sim/replay/framing.hpp"

namespace sortie {

/// Turns a match into a replay as it is played, and hands the bytes on once a second.
class Recorder {
public:
    using Append = std::function<void(ByteView)>;
    static constexpr int keyframe_seconds = 30;

    Recorder(const Stage& stage, const MatchSetup& setup, Append append);

    /// Call it after each step, with that step's commands.
    void record(const Match& match, std::span<const Command> commands);

    /// Without this, the replay reads as cut short.
    void finish(const Match& match);

private:
    void flush_ticks();

    Append append_;
    ChunkWriter writer_;
    TicksChunk pending_;
    Tick ticks_ = 0;
    Tick tick_rate_;
};

}  // namespace sortie
