#pragma once

#include <istream>
#include <optional>
#include <vector>

#include "shared/core/columns.hpp"
#include "sim/replay/embedded_game.hpp"
#include "sim/replay/framing.hpp"

namespace sortie {

/// A replay that is read at any tick. It checks each chunk that it reads, but takes keyframes on
/// trust: only verification proves a match. Everything throws InputError.
class ReplayReader {
public:
    static constexpr std::size_t most_chunks = 1U << 21U;

    /// The stream must seek, and outlive it.
    explicit ReplayReader(std::istream& stream);

    const StartChunk& start() const { return start_; }
    Tick first_tick() const { return start_.setup.start_tick; }
    Tick last_tick() const { return places_.empty() ? first_tick() : places_.back().tick; }
    bool complete() const { return reader_.ended(); }
    const ChunkTail& tail() const { return tail_; }
    /// Whether another process took its match up. It reads the keyframes to find out.
    bool was_recovered();
    /// Whether this build can play it, and so show the ticks between its keyframes.
    bool can_simulate() const { return !incompatibility_of(start_); }
    bool has_view_track() const { return !start_.view_layout.empty(); }

    /// In order.
    std::vector<ChunkLocation> places(ChunkKind kind) const;
    template <class Part>
    Part read(const ChunkLocation& place) {
        return std::get<Part>(reader_.read_at(place));
    }

    /// The last one that is no later than `tick`.
    ChunkLocation keyframe_before(Tick tick) const;
    const std::shared_ptr<const Campaign>& campaign() { return game().campaign(); }

    /// The match as that tick ended, stepped from the keyframe before it.
    Match match_at(Tick tick);
    /// Steps on to that tick, checking hashes, and calls `visit` after each step.
    void play(Match& match, Tick until, const std::function<void(const Match&)>& visit = {});

    /// What a spectator saw of one chunk of ticks, as view_columns gave it under the replay's own
    /// rules. With no view track, it is simulated.
    std::vector<ColumnTable> view(const ChunkLocation& ticks);

private:
    EmbeddedGame& game();
    void require_tick(Tick tick) const;

    ChunkReader reader_;
    StartChunk start_;
    std::vector<ChunkLocation> places_;
    ChunkTail tail_;
    std::vector<ColumnTable> view_layout_;
    std::optional<EmbeddedGame> game_;
    std::optional<Match> viewed_;  // Where the last simulated view ended.
};

}  // namespace sortie
