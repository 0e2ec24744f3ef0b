#pragma once

#include <map>

#include "sim/match.hpp"
#include "sim/replay/framing.hpp"
#include "sim/replay/recorder.hpp"
#include "sim/script/runtime.hpp"

namespace sortie::script {

/// The match of one pack test. It runs the real step, and is driven by commands as a server's is.
class TestRun {
public:
    static constexpr int longest_seconds = 7200;

    /// What a player of the test holds down.
    struct Controls {
        Input input;
        EntityId watched;  ///< They keep aiming at this, if it is not null.
    };

    TestRun(Runtime& runtime, std::shared_ptr<const Stage> stage, bool records)
        : runtime_(runtime), stage_(std::move(stage)), records_(records) {}

    const Stage& first_stage() const { return *stage_; }
    void begin(LevelId level, const MatchSetup& setup);

    /// Steps for so many ticks, or until `done` holds, and tells whether it did. Each call first
    /// saves the match and loads it anew, so a rule that a save would break fails its tests.
    bool run(Ticks ticks, const std::function<bool()>& done = {});
    /// Ends the replay, and gives it.
    Bytes finish();

    std::vector<Command> commands;  ///< These go into the next tick.
    std::map<std::uint8_t, Controls> controls;
    /// These are the last messages that each seat was sent.
    std::map<std::uint8_t, std::deque<GameMessage>> inboxes;
    std::vector<int> setups;  ///< Each test's set-up table has this reference in the registry.

private:
    void reload();
    void step();
    void add_inputs();

    Runtime& runtime_;
    std::shared_ptr<const Stage> stage_;
    bool records_;
    std::unique_ptr<Match> match_;
    std::uint64_t last_hash_ = 0;
    std::unique_ptr<Recorder> recorder_;
    World last_world_;
    Bytes replay_;
};

/// Begins the match with the set-up table at the index, which may be nil.
void begin_test(Call& call, int setup);

}  // namespace sortie::script
