#include <set>

#include <gmock/gmock.h>

#include "shared/client/controls.hpp"
#include "shared/net/transport/keys.hpp"
#include "sim/state/column_packing.hpp"
#include "sim/state/save.hpp"
#include "tests/harness/replays.hpp"
#include "tests/harness/stages.hpp"

namespace sortie::testing {

namespace {

using ::testing::HasSubstr;

/// One player who walks in a circle and fires.
std::vector<Command> circling(Ticks tick) {
    Input input = to_input({.move = Aim{Angle::of(tick), {}}.direction(), .fire = true});
    input.sequence = tick;
    return {Command{tick == 0 ? CommandKind::join : CommandKind::input, 0, input}};
}

std::string replay_of(Ticks ticks) {
    return record({built_in_stage(), MatchSetup{}}, ticks, circling);
}

/// Its level is tiny, and it is signed.
std::string small_replay(const KeyPair& key = KeyPair::from_seed({})) {
    const Signer signer{key.public_key,
                        [&](ByteView message) { return sign(message, key.seed.bytes); }};
    return file_of(
        chunks_of(record({stage_of("", square_floor(6)), MatchSetup{}}, 70, circling, false)),
        ChunkWriter{FileKind::replay, signer});
}

template <class Part, class Alter>
std::string forge_nth(const std::string& file, int nth, const Alter& alter) {
    return forge(file, [&](Chunk& chunk) {
        auto* part = std::get_if<Part>(&chunk);
        nth -= part ? 1 : 0;
        if (part && nth == -1) alter(*part);
    });
}

TEST(Verify, AReplayHoldsAllThatItNeedsAndItsResultComesFromTheSimulation) {
    const ReplayVerdict verdict = verify(replay_of(2000));
    EXPECT_EQ(verdict.status, ReplayStatus::ok) << verdict.cause;
    EXPECT_EQ(verdict.ticks, 2000);
    EXPECT_GT(verdict.result.value_or(MatchResult{}).roster.players.at(0).shots, 50);
    EXPECT_EQ(verdict.pack, built_in_stage()->pack.digest);
}

TEST(Verify, AnAlteredCommandWithRecomputedChecksumsDivergesAtItsTick) {
    const ReplayVerdict verdict =
        verify(forge_nth<TicksChunk>(replay_of(300), 2, [](TicksChunk& ticks) {
            CommandLog log = CommandLog::unpack(ticks.commands, ticks.hashes.size());
            log.commands.at(9).input.jump = true;
            ticks.commands = log.pack();
        }));
    EXPECT_EQ(verdict.status, ReplayStatus::diverged);
    EXPECT_EQ(verdict.first_bad_tick, 2 * 60 + 10);
    EXPECT_EQ(verdict.ticks, 2 * 60 + 9);
    EXPECT_EQ(verdict.differences_tick, 300);
    EXPECT_THAT(verdict.differences,
                ::testing::Contains(::testing::Field(&Difference::table, "bodies")));
}

TEST(Verify, AnAlteredSeedOrKeyframeDiverges) {
    const std::string file = small_replay();
    EXPECT_EQ(verify(forge_nth<StartChunk>(file, 0, [](StartChunk& start) { ++start.setup.seed; }))
                  .first_bad_tick,
              0);
    for (const int keyframe : {0, 1}) {
        const ReplayVerdict boastful =
            verify(forge_nth<KeyframeChunk>(file, keyframe, [](KeyframeChunk& chunk) {
                World world = load_world(chunk.state);
                world.score.kills = 99;
                chunk.state = save_world(world);
            }));
        EXPECT_EQ(boastful.first_bad_tick, 70 * keyframe);
        EXPECT_EQ(boastful.result.value_or(MatchResult{}).score.kills, 0);
        EXPECT_EQ(describe(boastful.differences.at(0)), "score.kills: 0 != 99");
    }
}

TEST(Verify, AnAlteredViewOrEventDiverges) {
    const std::string file = replay_of(300);
    for (const auto& place :
         {std::pair{"agents", "position.y"}, {"events.launches", "item.launch.speed"}}) {
        const std::string table = place.first;
        const std::string column = place.second;
        Tick tick = 0;
        const ReplayVerdict verdict = verify(forge_nth<TicksChunk>(file, 1, [&](TicksChunk& ticks) {
            std::vector<ColumnTable> view = unpack_columns(ViewTrack::layout(), ticks.view);
            ColumnTable& found = *std::ranges::find(view, table, &ColumnTable::name);
            ++std::ranges::find(found.columns, column, &Column::name)->values.at(0);
            tick =
                static_cast<Tick>(found.find(found.find("tick") ? "tick" : "item.tick")->bits(0));
            ticks.view = pack_columns(view);
        }));
        EXPECT_EQ(verdict.status, ReplayStatus::diverged);
        EXPECT_EQ(verdict.first_bad_tick, tick);
        EXPECT_EQ(verdict.differences.at(0).table + " " + verdict.differences[0].field,
                  fmt::format("view.{} {}", table, column));
    }
}

TEST(Verify, AResumedMatchStartsFromItsSaveAndSaysSo) {
    Match earlier{built_in_stage(), MatchSetup{}};
    for (Ticks tick = 0; tick < 200; ++tick) earlier.step(four_on_autoplay(tick));
    const std::string file = record({built_in_stage(), earlier.world()}, 100,
                                    [](Ticks /*tick*/) { return std::vector<Command>{}; });
    const ReplayVerdict verdict = verify(file);
    EXPECT_EQ(verdict.status, ReplayStatus::ok) << verdict.cause;
    EXPECT_TRUE(verdict.result.value_or(MatchResult{}).resumed);
    EXPECT_EQ(
        verify(forge_nth<StartChunk>(file, 0, [](StartChunk& start) { start.resumed = false; }))
            .status,
        ReplayStatus::diverged);
}

TEST(Verify, OtherRulesOrArithmeticAreNotCalledForgery) {
    const std::string file = small_replay();
    const ReplayVerdict newer = verify(
        forge_nth<StartChunk>(file, 0, [](StartChunk& start) { start.rules_version = 900; }));
    EXPECT_EQ(newer.status, ReplayStatus::incompatible);
    EXPECT_THAT(newer.cause, HasSubstr("rules version 900"));
    const ReplayVerdict foreign = verify(
        forge_nth<StartChunk>(file, 0, [](StartChunk& start) { ++start.arithmetic_fingerprint; }));
    EXPECT_EQ(foreign.status, ReplayStatus::incompatible);
    EXPECT_THAT(foreign.cause, HasSubstr("arithmetic"));
}

TEST(Verify, ARunOnOtherContentOrFromAnotherServerIsRefused) {
    const KeyPair ours = KeyPair::generate();
    const KeyPair theirs = KeyPair::generate();
    const std::string file = small_replay(ours);
    const ReplayVerdict known = verify(file);
    const VerifyOptions strict{{Digest{}, known.pack.value_or(Digest{})},
                               known.levels,
                               {theirs.public_key, ours.public_key}};
    EXPECT_EQ(verify(file, strict).status, ReplayStatus::ok);

    EXPECT_THAT(verify(file, {.packs = {Digest{}}}).cause, HasSubstr("another pack"));
    EXPECT_THAT(verify(file, {.levels = {Digest{}}}).cause, HasSubstr("another level"));
    EXPECT_THAT(verify(file, {.server_keys = {theirs.public_key}}).cause,
                HasSubstr("another server"));
    EXPECT_EQ(verify(file_of(chunks_of(file)), strict).status, ReplayStatus::refused);

    const Signer impostor{ours.public_key,
                          [&](ByteView message) { return sign(message, theirs.seed.bytes); }};
    EXPECT_THAT(
        verify(file_of(chunks_of(file), ChunkWriter{FileKind::replay, impostor}), strict).cause,
        HasSubstr("false signature"));
}

/// The offsets are shared among a few tests, which can run at once.
struct EveryOffset : ::testing::TestWithParam<std::size_t> {
    static constexpr std::size_t parts = 4;
};

TEST_P(EveryOffset, ACutVerifiesUpToTheCutAndAFlippedBitIsDamage) {
    const std::string file = small_replay();
    constexpr std::size_t opening_bytes = 12;
    std::set<Tick> reached;
    for (std::size_t at = GetParam(); at < file.size(); at += parts) {
        const ReplayVerdict cut = verify(file.substr(0, at));
        ASSERT_EQ(cut.status, at < opening_bytes ? ReplayStatus::damaged : ReplayStatus::truncated)
            << at;
        reached.insert(cut.ticks);
        if (at / parts % 3 != 0 && at > 64) continue;
        std::string damaged = file;
        damaged[at] = static_cast<char>(damaged[at] ^ (1 << (at / parts % 8)));
        ASSERT_EQ(verify(damaged).status, ReplayStatus::damaged) << at;
    }
    EXPECT_EQ(reached, (std::set<Tick>{0, 60, 70}));
    EXPECT_EQ(verify(file + '\n').status, ReplayStatus::damaged);
}

INSTANTIATE_TEST_SUITE_P(Verify, EveryOffset, ::testing::Range<std::size_t>(0, EveryOffset::parts));

}  // namespace

}  // namespace sortie::testing
