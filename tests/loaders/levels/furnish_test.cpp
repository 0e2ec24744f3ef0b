#include "sim/scene/furnish.hpp"

#include <gmock/gmock.h>

#include "loaders/game/open_game.hpp"
#include "sim/match.hpp"
#include "tests/support/errors.hpp"
#include "tests/support/files.hpp"

namespace sortie::testing {
namespace {

using ::testing::HasSubstr;

/// A floor 20 m square, and a smaller one apart from it, from x = 30.
const std::string two_floors =
    "v 0 0 0\nv 0 0 20\nv 20 0 20\nv 20 0 0\nf -4 -3 -2 -1\n"
    "v 30 0 0\nv 30 0 12\nv 42 0 12\nv 42 0 0\nf -4 -3 -2 -1\n";

/// Stands on the first floor, from 4 to 16 m on both axes.
const std::string closed_box =
    "v 4 0 4\nv 4 0 16\nv 16 0 16\nv 16 0 4\nv 4 3 4\nv 4 3 16\nv 16 3 16\nv 16 3 4\n"
    "f -4 -3 -2 -1\nf -8 -7 -3 -4\nf -7 -6 -2 -3\nf -6 -5 -1 -2\nf -5 -8 -4 -1\n";

std::shared_ptr<const Stage> stage_of(const std::string& obj, const std::string& markers = "") {
    const TemporaryFolder folder;
    folder.write("a.markers.toml", fmt::format("marker = [{}]", markers));
    return open_game({.level = folder.write("a.obj", obj)});
}

std::vector<Marker> furnished(const Stage& stage, std::uint64_t seed) {
    NavQuery nav{stage.nav};
    Random random = Random::stream(seed, "furnish");
    return furnish(stage, nav, random);
}

TEST(Furnish, ABareMeshGetsAWholeFightOnItsLargestOpenIsland) {
    const auto stage = stage_of(two_floors + closed_box);
    const Box inside{{4, -1, 4}, {16, 4, 16}};
    for (std::uint64_t seed = 1; seed <= 10; ++seed) {
        const std::vector<Marker> markers = furnished(*stage, seed);
        for (const char* kind : {"player_spawn", "encounter", "enemy_spawn", "flammable"}) {
            EXPECT_GT(std::ranges::count(markers, kind, &Marker::kind), 0) << kind;
        }
        for (const Marker& marker : markers) {
            EXPECT_LT(marker.position.x, 20) << describe(marker);
            EXPECT_FALSE(inside.contains(marker.position)) << describe(marker);
        }
    }
}

TEST(Furnish, TheSeedAloneDecidesThePlaces) {
    const auto stage = stage_of(two_floors);
    EXPECT_EQ(furnished(*stage, 1).back().position, furnished(*stage, 1).back().position);
    EXPECT_NE(furnished(*stage, 1).back().position, furnished(*stage, 2).back().position);
}

TEST(Furnish, ASpawnerWithNoGroupServesEveryEncounterAndDrawsTheFightToItsIsland) {
    const Match match{stage_of(two_floors, "{kind = 'enemy_spawn', position = [36, 0, 6]}"),
                      MatchSetup{}};
    ASSERT_GT(match.world().encounters.size(), 1);
    for (const auto& [id, encounter] : match.world().encounters) {
        ASSERT_EQ(encounter.spawners.size(), 1);
        EXPECT_EQ(flat(encounter.spawners[0].position), (Vec3{36, 0, 6}));
    }
    for (const Vec3 start : match.world().seats.spawn_points) EXPECT_GT(start.x, 30);
}

TEST(Furnish, AMarkerThatCannotBePlayedIsRefusedByItsPlace) {
    const auto error_with = [](const std::string& markers) {
        return error_from([&] { return Match{stage_of(two_floors, markers), MatchSetup{}}; });
    };
    EXPECT_THAT(error_with("{kind = 'player_spawn', position = [25, 0, 6]}"),
                HasSubstr("the player_spawn marker at (25, 0, 6) is not near the navmesh"));
    EXPECT_THAT(error_with("{kind = 'flammable', definition = 'no such', position = [5, 0, 6]}"),
                HasSubstr("names 'no such', which the pack lacks"));
    EXPECT_THAT(error_with("{kind = 'encounter', name = 'a', position = [5, 0, 6]},"
                           "{kind = 'enemy_spawn', position = [36, 0, 6]}"),
                HasSubstr("no path leads from the enemy_spawn marker at (36, 0, 6)"));
}

}  // namespace
}  // namespace sortie::testing
