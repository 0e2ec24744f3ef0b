#include <cstdlib>
#include <fstream>

#include <gmock/gmock.h>

#include "loaders/game/open_game.hpp"
#include "loaders/game/pack_folder.hpp"
#include "shared/bake/bake.hpp"
#include "shared/client/controls.hpp"
#include "shared/core/files.hpp"
#include "shared/rules/version.hpp"
#include "sim/replay/saved_game.hpp"
#include "sim/state/column_codec.hpp"
#include "sim/state/save.hpp"
#include "tests/harness/replays.hpp"
#include "tests/harness/stages.hpp"
#include "tests/harness/works.hpp"
#include "tests/support/files.hpp"
#include "tools/bench/event_counts.hpp"
#include "tools/replays/open_replay.hpp"

namespace sortie::testing {

namespace {

// The files of tests/golden were made by other builds, and those of older rules by older releases.
// docs/development.md says what to do when the rules change on purpose.
const std::filesystem::path golden = "tests/golden";

constexpr std::array golden_replays{"run.replay", "inputs.replay",   "pen.replay",
                                    "pit.replay", "oddities.replay", "salvage.replay"};

std::filesystem::path present(std::string_view name) {
    return golden / fmt::format("rules-{}-{}", rules_version, name);
}

/// A small pen, crowded with what the built-in game's autoplay never meets.
std::shared_ptr<const Stage> pen() {
    Pack pack = built_in_pack();
    pack["pen.toml"] = to_bytes(as_bytes(R"(
        loadout.frail.agent = "frail"
        agent.frail = { extends = "ranger", block = { arc = 180, cooldown = 0 }, weapons = ["shotgun", "rifle"], health = { points = 40, bleed_out = 0, last_stand = false } }
        agent.sleeper = { extends = "rifleman", senses.sight_range = 0, health = { points = 5, head_share = 1 } }
        agent.mirror = { extends = "sleeper", health.points = 900, poise = { toughness = 0, stunned_at = 1 }, parts = [{ name = "mirror", position = [0, 0.5, 0.6], size = [1, 1.4, 0.1], response = ["reflect"] }] }
    )"));
    Mesh mesh = square_floor(20);
    for (const float x : {-1.0F, 20.0F}) add_block(mesh, {x, 0, 0}, {x + 1, 6, 20});
    for (const float z : {-1.0F, 20.0F}) add_block(mesh, {0, 0, z}, {20, 6, z + 1});
    add_block(mesh, {15, 0, 0}, {20, 1.3F, 20});
    std::vector<Marker> markers{
        {.kind = "player_spawn", .position = {2, 0, 10}},
        {.kind = "player_spawn", .position = {14, 0, 10}},
        {.kind = "encounter", .name = "a", .definition = "arson", .position = {9, 0, 10}}};
    for (const float z : {3.0F, 7.0F, 9.0F, 11.0F, 13.0F, 17.0F}) {
        markers.push_back(
            {.kind = "enemy", .definition = "sleeper", .position = {4, 0, z}, .yaw = 90});
        markers.push_back({.kind = "prop", .definition = "box", .position = {7, 2, z}});
        markers.push_back({.kind = "enemy",
                           .definition = "mirror",
                           .position = {9, 0, z},
                           .yaw = z < 10 ? -90.0F : 90.0F});
    }

    return std::make_shared<Stage>(encode_pack(pack),
                                   encode_level(bake_mesh(mesh, {}, markers).level));
}

/// Two players who press everything at random, beside `helpers` on autoplay.
CommandsAt monkeys(std::uint16_t loadout, std::uint8_t helpers) {
    return [=, random = Random{1}, held = std::array<Controls, 2>{}](Ticks tick) mutable {
        std::vector<Command> commands;
        for (std::uint8_t seat = 0; tick == 0 && seat < 2 + helpers; ++seat)
            commands.push_back({.kind = seat < 2 ? CommandKind::join : CommandKind::autoplay,
                                .seat = seat,
                                .choice = loadout});
        if (tick == 900)
            commands = {{.kind = CommandKind::difficulty, .choice = 3}, {CommandKind::input, 9}};
        for (std::uint8_t seat = 0; seat < 2; ++seat) {
            Controls& controls = held.at(seat);
            if (random.chance(0.06F)) {
                controls.yaw = random.between(0, 180);
                controls.move = Aim{Angle::of(random.between(-60, 240)), {}}.direction();
                controls.weapon = static_cast<std::uint8_t>(random.below(3));
                controls.fire = random.chance(0.6F);
                controls.jump = random.chance(0.2F);
                controls.stick = {
                    random.chance(0.1F), {{}, Angle::of(-60)}, Angle::of(controls.yaw)};
                for_each_field<Buttons>([&](std::string_view /*name*/, auto button) {
                    controls.buttons.*button = random.chance(0.12F);
                });
                controls.buttons.block = random.chance(0.25F);
            }
            Input input = to_input(controls);
            input.sequence = tick;
            input.view_tick = std::max(tick - 8, 0);
            commands.push_back({CommandKind::input, seat, input});
        }
        return commands;
    };
}

/// A player walks into a pit with no way out, and leaves and comes back while in it.
std::string stranded_replay() {
    const auto stage =
        stage_of("", floor_with_pit(6, 4), {{.kind = "player_spawn", .position = {-6, 0, 0}}});
    return record(
        {stage, MatchSetup{}}, 1200,
        [](Ticks tick) -> std::vector<Command> {
            if (tick == 0 || tick == 200)
                return {{CommandKind::join, static_cast<std::uint8_t>(tick / 200)}};
            if (tick == 150) return {{CommandKind::leave, 0}};
            return std::vector<Command>(tick < 80 ? 1 : 0,
                                        {CommandKind::input, 0, {.move_x = 127}});
        },
        false);
}

/// A yard in which a script does once what no game would.
std::string oddities_replay() {
    const auto stage = stage_of(R"(
        match.rules = ["rules.lua"]
        agent.soldier = { health.shield.points = 5, melee.takedown_time = 0.5 }
        area.balm = { effects.heal = 5, affects = ["neutrals"] }
        message.hello = {}
        agent.sentry = { extends = "dummy", health = { points = 1, head_share = 1 }, death.helmet = "helmet" }
        item.helmet = {}
        projectile.dart.hitscan = true
    )",
                                two_floors(8, 4),
                                {start_at({-4, 0, 0}),
                                 jump_pad(),
                                 {.kind = "wall", .position = {-10, 0, 0}, .size = {1, 1, 1}}},
                                {{"rules.lua", to_bytes(as_bytes(R"(
            on("timer", "victim", function()
              spawn("dummy", find("soldier")[1].position + vec(0, 0, 1.5))
            end)
            on("spawn", "soldier", function(agent)
              timer("victim"):start(2)
              print("spawned")
              send("hello", {})
              agent:hurt(50)
              agent:shoot("dart", spawn("sentry", vec(-4, 0, 5)))
              area("balm", agent)
              for _, wall in ipairs(find("walls")) do wall:hurt(1000) end
              error("on purpose")
            end))"))}});
    return record({stage, MatchSetup{}}, 1200, [](Ticks tick) {
        if (tick == 200)
            return std::vector<Command>{{CommandKind::input, 0, {.buttons = {.melee = true}}}};
        return std::vector<Command>(tick == 0 ? 1 : 0, {CommandKind::join, 0});
    });
}

/// Those between the first and the last would be most of the file.
std::string with_few_keyframes(const std::string& file) {
    std::vector<Chunk> chunks = chunks_of(file);
    const auto is_keyframe = [](const Chunk& chunk) {
        return std::holds_alternative<KeyframeChunk>(chunk);
    };
    chunks.erase(std::remove_if(chunks.begin() + 3, chunks.end() - 2, is_keyframe),
                 chunks.end() - 2);
    return file_of(chunks);
}

TEST(Golden, TheFilesOfThePresentRulesAreThere) {
    if (std::getenv("SORTIE_RECORD_GOLDEN") != nullptr && !exists(present("run.replay"))) {
        const auto stage = built_in_stage();
        write_file(present("run.replay"),
                   as_bytes(with_few_keyframes(
                       record({stage, MatchSetup{}}, 100'000, four_on_autoplay, false))));
        write_file(present("inputs.replay"),
                   as_bytes(record({stage, MatchSetup{}}, 1200, monkeys(2, 2))));
        write_file(present("pen.replay"), as_bytes(with_few_keyframes(record(
                                              {pen(), MatchSetup{}}, 6000, monkeys(2, 0), false))));
        write_file(present("pit.replay"), as_bytes(stranded_replay()));
        write_file(present("oddities.replay"), as_bytes(oddities_replay()));
        write_file(present("salvage.replay"),
                   as_bytes(with_few_keyframes(
                       record({open_game({.pack = "templates/salvage"}), MatchSetup{}}, 100'000,
                              four_on_autoplay, false))));
        Match match{stage, MatchSetup{}};
        for (Ticks tick = 0;
             match.world().score.checkpoints == 0 || match.world().projectiles.scripts.empty();
             ++tick)
            match.step(four_on_autoplay(tick));
        write_file(present("game.save"), frame_saved_game(save_game(match)));
    }
    const auto is_there = [](const char* name) { return exists(present(name)); };
    EXPECT_TRUE(std::ranges::all_of(golden_replays, is_there) && is_there("game.save"))
        << "record them with: SORTIE_RECORD_GOLDEN=1 ./dev test -R Golden.TheFiles";
}

TEST(Golden, TheyStillVerifyAndBetweenThemHaveEveryKindOfEvent) {
    EventCounts counts;
    for (const char* name : golden_replays) {
        std::ifstream stream{present(name), std::ios::binary};
        ReplayReader reader{stream};
#ifndef __x86_64__
        if (!reader.can_simulate())
            GTEST_SKIP() << "this machine's Bullet and Detour round differently";
#endif
        Match match = reader.match_at(0);
        ASSERT_EQ(match.hash(), (Match{match.stage(), reader.start().setup}.hash()))
            << "the rules have changed; raise rules_version";
        reader.play(match, reader.last_tick(),
                    [&](const Match& played) { counts.add(played.events()); });
    }
    const ReplayVerdict verdict =
        verify(std::string{as_text(read_file(present("inputs.replay"), 1U << 30U))});
    EXPECT_EQ(verdict.status, ReplayStatus::ok) << verdict.cause;

    std::map<std::string, std::int64_t> seen;
    counts.add_to(seen);
    std::vector<std::string> missing;
    for (const auto& [name, count] : seen) {
        if (count == 0) missing.push_back(name);
    }
    EXPECT_THAT(missing, ::testing::IsEmpty());
}

void expect_to_open(const std::filesystem::path& file) {
    OpenReplay replay{file};
    const Json info = replay.info();
    EXPECT_EQ(info["complete"], true);

    const Json dump = replay.dump(1000);
    EXPECT_EQ(dump["tick"], replay.reader().can_simulate() ? 1000 : 0);
    const Json last = replay.dump(info["ticks"]);
    EXPECT_THAT(last["tables"]["agents"].at(0)["team"].get<std::string>(),
                ::testing::AnyOf("players", "enemies"));
    if (!replay.reader().has_view_track()) return;

    std::int64_t kills = 0;
    replay.for_each_event(0, info["ticks"], [&](const Json& event) {
        kills += event["event"] == "deaths" && event["victim"]["team"] == "enemies" ? 1 : 0;
    });
    EXPECT_EQ(kills, last["tables"]["score"]["kills"]);
    std::size_t frames = 0;
    for (const ChunkLocation& place : replay.reader().places(ChunkKind::ticks))
        frames += replay.view(place)["frames"].size();
    EXPECT_EQ(frames * 3, info["ticks"]);
}

TEST(Golden, EveryReplayAndSaveOfAnyRulesOpens) {
    int opened = 0;
    for (const auto& entry : std::filesystem::directory_iterator{golden}) {
        SCOPED_TRACE(entry.path());
        if (entry.path().extension() == ".replay") expect_to_open(entry.path());
        if (entry.path().extension() != ".save") continue;
        std::ifstream stream{entry.path(), std::ios::binary};
        const LoadedGame game = load_game(stream);
        EXPECT_FALSE(game.from_checkpoint) << game.warning;
        Match match{game.stage, game.world};
        const std::int64_t kills = match.world().score.kills;
        for (int tick = 0; tick < 1800; ++tick) match.step();
        EXPECT_GT(match.world().score.kills, kills);
        ++opened;
    }
    EXPECT_GT(opened, 0);
}

TEST(Golden, OneOfOtherRulesWithOtherColumnsOpensWhole) {
    const auto rename = [](Bytes& state) {
        std::vector<ColumnTable> tables = decode_columns(state);
        for (Column& column : std::ranges::find(tables, "agents", &ColumnTable::name)->columns) {
            if (column.name == "seat" || column.name == "pitch") column.name = "retired";
        }
        state = encode_columns(tables);
    };
    const TemporaryFolder folder;
    const auto file = folder.write(
        "old.replay", forge(std::string{as_text(read_file(present("inputs.replay"), 1U << 30U))},
                            [&](Chunk& chunk) {
                                if (auto* keyframe = std::get_if<KeyframeChunk>(&chunk))
                                    rename(keyframe->state);
                                if (auto* ticks = std::get_if<TicksChunk>(&chunk))
                                    ticks->commands = {1, 2, 3};
                                if (auto* start = std::get_if<StartChunk>(&chunk)) {
                                    start->rules_version = 0;
                                    rename(start->view_layout);
                                }
                            }));
    expect_to_open(file);
    OpenReplay replay{file};
    EXPECT_TRUE(replay.dump(0)["tables"]["agents"][0].contains("retired"));
    EXPECT_TRUE(
        replay.view(replay.reader().places(ChunkKind::ticks)[0])["agents"][0].contains("retired"));
}

}  // namespace

}  // namespace sortie::testing
