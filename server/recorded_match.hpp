#pragma once

#include <memory>
#include <optional>

#include "server/host.hpp"
#include "server/recovery/rebuild.hpp"

namespace sortie {

/// A match that is recorded if the server records, and saved if it saves. A failure to write ends
/// the recording, and not the match.
class RecordedMatch {
public:
    /// Recovery plays on from the last keyframe, so a server that expects one writes them closer.
    static constexpr int recovery_keyframe_seconds = 10;
    /// A match that runs for this long has got past whatever its last server died of.
    static constexpr int probation_seconds = 3;

    RecordedMatch(Match match, const Host& host);
    RecordedMatch(RecoveredMatch recovered, const Host& host);
    RecordedMatch(const RecordedMatch&) = delete;
    RecordedMatch& operator=(const RecordedMatch&) = delete;

    /// Notes the room as it is now, for a server that may have to take the match up.
    void keep(const std::string& name, const std::optional<MatchRequest>& request,
              const Seating& seating);
    /// From here on the match has a replay and gives a result. The first step does this too.
    void begin();
    void step(std::span<const Command> commands);
    /// Closes the replay, and saves a match that is not yet decided.
    void finish();
    /// Ends the replay after a fault, as truncated, with the last tick that was whole.
    void abandon();
    /// Leaves the match for another server. Returns false if its replay is not whole.
    bool hand_over();

    Json result() const;
    const RoomState& room() const { return room_; }
    /// This is null if the server does not record.
    const std::shared_ptr<Storage::Replay>& replay() const { return replay_; }
    const Match& match() const { return match_; }
    /// Tests set a scene through this, after which the replay will not verify.
    Match& match() { return match_; }

    void prefetch(int wave) const { match_.prefetch(wave); }

private:
    Recorder::Sink sink();
    void space_keyframes(Recorder& recorder) const;
    void write_room() const;
    void save() const;

    Host host_;
    Match match_;
    RoomState room_;
    bool resumed_;
    bool recovered_ = false;
    bool begun_ = false;
    bool recording_ = false;
    Tick steps_ = 0;
    std::shared_ptr<Storage::Replay> replay_;
    std::optional<Recorder> recorder_;
};

}  // namespace sortie
