#pragma once

#include "tools/replays/open_replay.hpp"
#include "tools/viewer/host/frames.hpp"
#include "tools/viewer/host/insight.hpp"
#include "tools/viewer/host/marks.hpp"

namespace sortie::viewer {

/// A replay at whichever tick the page asks for: simulated if this build can, and otherwise read
/// from its view track.
class ReplayShow : public Show {
public:
    /// After a jump, the page is told the events of this long before.
    static constexpr int recalled_seconds = 10;

    /// Throws InputError.
    explicit ReplayShow(const std::filesystem::path& file);

    const char* use() const override { return "replay"; }
    void advance() override { marks_.read_on(); }
    void answer(const Json& request, Reply& reply) override;

private:
    /// Why a tick cannot be shown.
    struct Failure {
        Tick tick = 0;
        std::string cause;
    };

    void show(Tick tick, const Json& request, Reply& reply);
    void show_simulated(Tick tick, const Json& request, Reply& reply);
    void show_tracked(Tick tick, const Json& request, Reply& reply);
    std::optional<Tick> next_start_after(Tick tick);
    void tell_level(std::uint16_t level, const Json& request, Reply& reply);

    std::string title_;
    OpenReplay replay_;
    std::optional<std::string> why_not_simulated_;
    std::string end_fault_;
    Chronicle chronicle_;
    Marks marks_;
    FrameTeller teller_;
    Insight insight_;
    std::optional<Match> match_;

    std::optional<Tick> tracked_chunk_;  // The last tick of the one in tracked_.
    Json tracked_;

    std::optional<Failure> failure_;
};

}  // namespace sortie::viewer
