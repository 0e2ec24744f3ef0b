#pragma once

#include <memory>
#include <optional>

#include "server/host.hpp"
#include "sim/match.hpp"
#include "sim/replay/recorder.hpp"

namespace sortie {

/// A match that is recorded if the server records, and saved if it saves. A failure to write ends
/// the recording, and not the match.
class RecordedMatch {
public:
    RecordedMatch(Match match, const Host& host);
    RecordedMatch(const RecordedMatch&) = delete;
    RecordedMatch& operator=(const RecordedMatch&) = delete;

    void step(std::span<const Command> commands);
    /// Closes the replay, and saves a match that is not yet decided.
    void finish();
    /// Ends the replay after a fault, as truncated, with the last tick that was whole.
    void abandon();

    const Match& match() const { return match_; }
    /// Tests set a scene through this, after which the replay will not verify.
    Match& match() { return match_; }

private:
    void begin_recording();
    void save() const;

    Host host_;
    Match match_;
    bool stepped_ = false;
    bool recording_ = false;
    std::shared_ptr<Storage::Replay> replay_;
    std::optional<Recorder> recorder_;
};

}  // namespace sortie
