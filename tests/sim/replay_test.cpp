#include <fstream>
#include <sstream>

#include <gmock/gmock.h>

#include "shared/rules/version.hpp"
#include "sim/replay/recorder.hpp"
#include "sim/replay/summary.hpp"
#include "sim/replay/verify.hpp"
#include "sim/state/save.hpp"
#include "tests/harness/replays.hpp"
#include "tests/harness/scenario.hpp"

namespace sortie::testing {
namespace {

using ::testing::HasSubstr;

/// One player who walks in a circle and fires.
std::string record(const std::shared_ptr<const Stage>& stage, Ticks ticks) {
    std::string file;
    Match match{stage, MatchSetup{}};
    Recorder recorder{*stage, MatchSetup{}, [&](ByteView bytes) { file += as_text(bytes); }};
    for (Ticks tick = 0; tick < ticks; ++tick) {
        Input input = to_input({.move = Aim{Angle::of(tick), {}}.direction(), .fire = true});
        input.sequence = tick;
        const std::array commands{
            Command{tick == 0 ? CommandKind::join : CommandKind::input, 0, input}};
        match.step(commands);
        recorder.record(match, commands);
    }
    recorder.finish(match);
    return file;
}

std::string small_replay() {
    return record(stage_of("", square_floor(6)), 70);
}

ReplayVerdict verify(const std::string& file) {
    std::istringstream stream{file};
    return verify_replay(stream);
}

TEST(Replay, ItHoldsAllThatItNeedsAndItsResultComesFromTheSimulation) {
    const std::string file = record(built_in_stage(), 2000);
    const ReplayVerdict verdict = verify(file);
    EXPECT_EQ(verdict.status, ReplayStatus::ok) << verdict.cause;
    EXPECT_EQ(verdict.ticks, 2000);
    EXPECT_GT(verdict.result.shots, 100);

    std::istringstream stream{file};
    const ReplaySummary summary = summarise_replay(stream);
    EXPECT_EQ(summary.hash, verdict.hash);
    EXPECT_EQ(summary.commands, 2000);
    EXPECT_EQ(summary.keyframes, 2);
    EXPECT_EQ(summary.pack, built_in_stage()->pack.digest);
}

TEST(Replay, AnAlteredCommandWithRecomputedChecksumsDivergesAtItsTick) {
    int second = 0;
    const ReplayVerdict verdict = verify(forge(record(built_in_stage(), 300), [&](Chunk& chunk) {
        auto* ticks = std::get_if<TicksChunk>(&chunk);
        if (ticks && second++ == 2) ticks->log.commands.at(9).input.jump = true;
    }));
    EXPECT_EQ(verdict.status, ReplayStatus::diverged);
    EXPECT_EQ(verdict.first_bad_tick, 2 * 60 + 10);
    EXPECT_EQ(verdict.ticks, 2 * 60 + 9);
    EXPECT_EQ(verdict.differences_tick, 300);
    EXPECT_THAT(verdict.differences,
                ::testing::Contains(::testing::Field(&Difference::table, "bodies")));
}

TEST(Replay, AnAlteredSeedOrKeyframeDiverges) {
    const std::string file = small_replay();
    const ReplayVerdict reseeded = verify(forge(file, [](Chunk& chunk) {
        if (auto* start = std::get_if<StartChunk>(&chunk)) ++start->setup.seed;
    }));
    EXPECT_EQ(reseeded.first_bad_tick, 1);

    const ReplayVerdict boastful = verify(forge(file, [](Chunk& chunk) {
        auto* keyframe = std::get_if<KeyframeChunk>(&chunk);
        if (!keyframe) return;
        World world = load_world(keyframe->state);
        world.score.kills = 99;
        keyframe->state = save_world(world);
    }));
    EXPECT_EQ(boastful.status, ReplayStatus::diverged);
    EXPECT_EQ(boastful.result.kills, 0);
    EXPECT_EQ(describe(boastful.differences.at(0)), "score.kills: 0 != 99");
}

TEST(Replay, OtherRulesOrArithmeticAreNotCalledForgery) {
    const std::string file = small_replay();
    const ReplayVerdict newer = verify(forge(file, [](Chunk& chunk) {
        if (auto* start = std::get_if<StartChunk>(&chunk)) start->rules_version = 900;
    }));
    EXPECT_EQ(newer.status, ReplayStatus::incompatible);
    EXPECT_THAT(newer.cause, HasSubstr("rules version 900"));

    const ReplayVerdict foreign = verify(forge(file, [](Chunk& chunk) {
        if (auto* start = std::get_if<StartChunk>(&chunk)) ++start->arithmetic_fingerprint;
    }));
    EXPECT_EQ(foreign.status, ReplayStatus::incompatible);
    EXPECT_THAT(foreign.cause, HasSubstr("arithmetic"));
}

TEST(Replay, OneThatIsCutShortVerifiesUpToTheCut) {
    const std::string file = small_replay();
    constexpr std::size_t signature_bytes = 12;
    std::set<Tick> reached;
    for (std::size_t size = signature_bytes; size < file.size(); size += 13) {
        const ReplayVerdict verdict = verify(file.substr(0, size));
        ASSERT_EQ(verdict.status, ReplayStatus::truncated) << size;
        reached.insert(verdict.ticks);
    }
    EXPECT_EQ(reached, (std::set<Tick>{0, 60, 70}));
}

TEST(Replay, AFlippedBitOrATailIsDamage) {
    const std::string file = small_replay();
    for (std::size_t at = 0; at < file.size(); at += at < 32 ? 1 : 13) {
        std::string damaged = file;
        damaged[at] = static_cast<char>(damaged[at] ^ (1 << (at % 8)));
        ASSERT_EQ(verify(damaged).status, ReplayStatus::damaged) << at;
    }
    EXPECT_EQ(verify(file + '\n').status, ReplayStatus::damaged);
    EXPECT_EQ(verify("").status, ReplayStatus::damaged);
}

// It was recorded by another build, so this holds every compiler and setting to the same bits.
// docs/replays.md says what to do when the rules change on purpose.
TEST(Replay, TheGoldenOneStillVerifies) {
    std::ifstream stream{"tests/sim/golden/rules-" + std::to_string(rules_version) + ".replay",
                         std::ios::binary};
    const ReplayVerdict verdict = verify_replay(stream);
#ifndef __x86_64__
    if (verdict.status == ReplayStatus::incompatible) GTEST_SKIP() << verdict.cause;
#endif
    EXPECT_EQ(verdict.status, ReplayStatus::ok) << verdict.cause;
    EXPECT_GT(verdict.result.kills, 0);
    EXPECT_GT(verdict.result.ignitions, 0);
}

}  // namespace
}  // namespace sortie::testing
