#include "sim/state/migration.hpp"

#include <sstream>

#include <gmock/gmock.h>

#include "shared/core/files.hpp"
#include "sim/replay/saved_game.hpp"
#include "sim/state/column_codec.hpp"
#include "sim/state/save.hpp"
#include "tests/harness/replays.hpp"
#include "tests/harness/scenario.hpp"

namespace sortie::testing {
namespace {

std::string release_1_save() {
    return std::string{as_text(read_file("tests/golden/rules-1-game.save", 1U << 30U))};
}

LoadedGame load_from(const std::string& file) {
    std::istringstream stream{file};
    return load_game(stream);
}

LoadedGame release_1_save_with(void (*change)(World&)) {
    return load_from(forge(
        release_1_save(),
        [&](Chunk& chunk) {
            auto* keyframe = std::get_if<KeyframeChunk>(&chunk);
            if (!keyframe) return;
            World world = load_world(keyframe->state);
            change(world);
            keyframe->state = save_world(world);
        },
        FileKind::save));
}

std::vector<ColumnTable> release_1_columns() {
    const std::vector<Chunk> chunks = chunks_of(release_1_save(), FileKind::save);
    return decode_columns(std::get<KeyframeChunk>(chunks.at(chunks.size() - 2)).state);
}

TEST(Migration, ASaveOfRelease1ResumesWithEveryColumnThatItHad) {
    const LoadedGame game = load_from(release_1_save());
    EXPECT_FALSE(game.from_checkpoint) << game.warning;
    const std::vector<ColumnTable> resumed = world_columns(game.world);
    int compared = 0;
    for (const ColumnTable& saved : release_1_columns()) {
        const auto table = std::ranges::find(resumed, saved.name, &ColumnTable::name);
        ASSERT_NE(table, resumed.end()) << saved.name;
        for (const Column& column : saved.columns) {
            const Column* kept = table->find(column.name);
            // The memory of a behaviour tree means nothing if the tree has changed.
            EXPECT_TRUE(saved.name == "brains" ||
                        (kept != nullptr && kept->values == column.values))
                << saved.name << '.' << column.name;
            compared += column.values.empty() ? 0 : 1;
        }
    }
    EXPECT_GT(compared, 300);
}

TEST(Migration, ItsPlayersKeepTheirRecordsAndGoOnScoring) {
    const LoadedGame game = load_from(release_1_save());
    const auto kills_by_players = [](const World& world) {
        std::int64_t kills = 0;
        for (const PlayerRecord& player : world.roster.players) kills += player.kills;
        return kills;
    };
    for (const Seat& seat : game.world.seats.list) {
        if (!seat.agent) continue;
        EXPECT_EQ(game.world.agents.at(seat.agent).record, game.world.roster.key_of(seat.record));
    }
    Match match{game.stage, game.world};
    for (int tick = 0; tick < 900; ++tick) match.step();
    EXPECT_GT(kills_by_players(match.world()), kills_by_players(game.world));
}

TEST(Migration, ALoadoutAndAShotInFlightOfVersion1AreStillTheirPlayers) {
    Scenario run{"loadout.own = {}\nprojectile.dart = {}"};
    const EntityId player = run.join("Ada", 1);
    run.launch("dart", {0, 5, 0}, {0, 9, 0}, player);
    // Version 1 had none of these fields.
    World& world = run.edit();
    world.seats.list[0].equipped = {};
    world.agents.at(player).record = world.projectiles.live.at(0).launch.owner.record = 0;

    migrate_world(world, 1, run.stage().content);
    run.run(1);
    EXPECT_TRUE(run.alive(player));
    EXPECT_EQ(world.projectiles.live.at(0).launch.owner.record, world.roster.key_of(0));
}

TEST(Migration, ABrainWhoseTreeHasChangedStartsItAgainAndTheWorldIsKept) {
    const LoadedGame game =
        release_1_save_with([](World& world) { world.brains.rows()[0].nodes.pop_back(); });
    EXPECT_FALSE(game.from_checkpoint) << game.warning;
}

TEST(Migration, OnlyAWorldThatCannotBeSteppedGoesBackToItsCheckpointAndSaysSo) {
    const LoadedGame game = release_1_save_with([](World& world) { world.intents.clear(); });
    EXPECT_TRUE(game.from_checkpoint);
    EXPECT_THAT(game.warning,
                ::testing::ContainsRegex("rules version 1 .*row is missing.*checkpoint"));
    Match match{game.stage, game.world};
    match.step();
    EXPECT_TRUE(match.world().seats.list[0].agent);
    EXPECT_EQ(match.world().score.kills, load_from(release_1_save()).world.score.kills);
}

TEST(Migration, AWorldThatGoesBackToItsCheckpointKeepsNoIdOrShotOfTheOldOne) {
    const LoadedGame sound = release_1_save_with([](World& world) { world.intents.clear(); });
    const LoadedGame game = release_1_save_with([](World& world) {
        world.intents.clear();
        world.entities.slots_used = EntityId::slot_limit + 1;
        world.entities.recycled.assign(100, world.agents.ids()[0]);
    });
    ASSERT_TRUE(game.from_checkpoint);
    EXPECT_EQ(save_world(game.world), save_world(sound.world));
    EXPECT_TRUE(game.world.projectiles.live.empty());
}

}  // namespace
}  // namespace sortie::testing
