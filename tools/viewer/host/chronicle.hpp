#pragma once

#include <deque>

#include "tools/replays/open_replay.hpp"

namespace sortie::viewer {

/// The events of a replay that the page shows, for any stretch of ticks, whichever way it is moved
/// through. They are in the form of a view track. A death also has its victim's last row, as
/// "body", and the cue of a down has the rows of both agents, as "body" and "dealer".
class Chronicle {
public:
    static constexpr std::size_t most_kept_chunks = 16;

    /// The replay must outlive it.
    explicit Chronicle(OpenReplay& replay);

    /// These are the replay's chunks of ticks.
    const std::vector<ChunkLocation>& chunks() const { return chunks_; }
    /// Reads one chunk's events. Throws InputError or a JSON exception if it is damaged.
    Json read(std::size_t chunk);
    /// Gives the newest so many of each kind. A damaged chunk has none.
    Json between(Tick after, Tick until);

private:
    const Json& kept(std::size_t chunk);
    ColumnTable agents_of(std::size_t chunk);
    Json last_row(const ColumnTable& agents, const Json& id, Tick tick) const;

    OpenReplay& replay_;
    std::vector<ChunkLocation> chunks_;
    ColumnsJson json_;
    std::deque<std::pair<std::size_t, Json>> kept_;
};

}  // namespace sortie::viewer
