#pragma once

#include "tools/replays/open_replay.hpp"
#include "tools/viewer/host/frames.hpp"
#include "tools/viewer/host/insight.hpp"

namespace sortie::viewer {

/// A replay at whichever tick the page asks for: simulated if this build can, and otherwise read
/// from its view track.
class ReplayShow : public Show {
public:
    static constexpr std::size_t most_marks = 4096;

    /// Throws InputError.
    explicit ReplayShow(const std::filesystem::path& file);

    const char* use() const override { return "replay"; }
    /// Reads on a little for the timeline's marks, so that a long replay opens at once.
    void advance() override;
    void answer(const Json& request, Reply& reply) override;

private:
    void note_mark(const Json& event);
    void show_simulated(Tick tick, const Json& request, Reply& reply);
    void show_tracked(Tick tick, const Json& request, Reply& reply);
    void tell_level(std::uint16_t level, const Json& request, Reply& reply);

    std::string title_;
    OpenReplay replay_;
    std::optional<std::string> why_not_simulated_;
    std::vector<ChunkLocation> chunks_;
    FrameTeller teller_;
    Insight insight_;
    std::optional<Match> match_;

    std::optional<Tick> tracked_chunk_;  // The last tick of the one in tracked_.
    Json tracked_;
    Tick last_tracked_ = 0;

    std::vector<Json> marks_;
    Tick marked_until_ = 0;
    std::string marking_error_;
};

}  // namespace sortie::viewer
