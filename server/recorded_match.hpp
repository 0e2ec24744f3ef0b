#pragma once

#include "server/options.hpp"
#include "sim/replay/recorder.hpp"

namespace sortie {

/// A match that is recorded if the server records. A failure to write ends the recording, and not
/// the match.
class RecordedMatch {
public:
    /// Takes the server's next seed.
    RecordedMatch(std::shared_ptr<const Stage> stage, const ServerOptions& options,
                  ServerCounters& counters);

    void step(std::span<const Command> commands);
    /// Closes the replay.
    void finish();

    const Match& match() const { return match_; }
    /// For setting a scene; its replay will not verify afterwards.
    Match& match() { return match_; }

private:
    template <class Write>
    void write_or_give_up(const Write& write);

    const ServerOptions& options_;
    ServerCounters& counters_;
    MatchSetup setup_;
    Match match_;
    std::filesystem::path file_;
    std::optional<Recorder> recorder_;
};

}  // namespace sortie
