// Other people's levels, with the paths that other builds of Recast found in them.

#include <map>
#include <sstream>

#include <gmock/gmock.h>

#include "loaders/levels/open_level.hpp"
#include "shared/core/files.hpp"
#include "shared/level/collision.hpp"
#include "shared/nav/nav_query.hpp"
#include "tests/support/errors.hpp"
#include "tests/support/files.hpp"

namespace sortie::testing {
namespace {

using ::testing::HasSubstr;

const std::filesystem::path levels = reference_file("levels");

struct Row {
    std::string level;
    BakeOptions options;
    std::string origin;
    Vec3 from;
    Vec3 to;
    std::string status;
    float length = 0;
};

Row parse_row(std::string line) {
    std::ranges::replace(line, ',', ' ');
    std::istringstream words{line};
    Row row;
    std::string up;
    words >> row.level >> row.options.scale >> up >> row.origin;
    for (Vec3* point : {&row.from, &row.to}) words >> point->x >> point->y >> point->z;
    words >> row.status >> row.length;
    row.options.up = up == "z" ? UpAxis::z : UpAxis::y;
    if (row.level.starts_with("town")) row.options.bounds = Box{{-100, -10, -100}, {100, 30, 100}};
    return row;
}

NavMesh navmesh_of(const std::string& name, const BakeOptions& options = {}) {
    return NavMesh{open_level(levels / name, options).level};
}

TEST(ReferenceLevels, PathsAgreeWithinFivePerCentOrHalfAMetre) {
    SKIP_WITHOUT(levels / "paths.tsv");
    std::ifstream table = open_for_reading(levels / "paths.tsv");
    std::map<std::string, NavQuery> queries;
    std::string line;
    std::getline(table, line);
    while (std::getline(table, line)) {
        const Row row = parse_row(line);
        if (!queries.contains(row.level))
            queries.emplace(row.level, navmesh_of(row.level, row.options));
        const Path path = queries.at(row.level).find_path(row.from, row.to);
        EXPECT_EQ(name_of(path.status), row.status) << line;
        if (row.status != "complete") continue;
        EXPECT_NEAR(path.length(), row.length, std::max(0.5F, row.length / 20)) << line;
    }
    EXPECT_FALSE(queries.empty());
}

TEST(ReferenceLevels, ThoseThatNeedAFlagSayWhichAndThenBake) {
    SKIP_WITHOUT(levels);
    const auto error_of = [](const char* name) { return error_from([&] { navmesh_of(name); }); };
    EXPECT_THAT(error_of("stadium.obj"), HasSubstr("--up z"));
    EXPECT_THAT(error_of("godot_level_mesh.obj"), HasSubstr("--scale 4"));
    EXPECT_THAT(error_of("tower-big.glb"), HasSubstr("--scale 10"));
    EXPECT_GT(navmesh_of("tower-big.glb", {.scale = 10}).island_areas().front(), 500);
}

TEST(ReferenceLevels, TheShooterMapsMainIslandIsItsArenaAndNotItsRoofs) {
    SKIP_WITHOUT(levels / "zdm2.glb");
    const NavMesh nav = navmesh_of("zdm2.glb");
    EXPECT_EQ(nav.island_of(NavQuery{nav}.nearest({0.4F, -2, 16.1F}).value().polygon), 0);
}

TEST(ReferenceLevels, FaultyOnesGiveTheirRightResults) {
    SKIP_WITHOUT(levels / "faults");
    EXPECT_THAT(error_from([] { navmesh_of("faults/reversed.obj"); }), HasSubstr("point down"));
    EXPECT_THAT(error_from([] { navmesh_of("faults/centimetres.obj"); }),
                HasSubstr("--scale 0.01"));
    EXPECT_EQ(navmesh_of("faults/stray_low.obj").island_areas().front(),
              navmesh_of("faults/control.obj").island_areas().front());
    EXPECT_TRUE(NavQuery{navmesh_of("faults/mirrored.gltf")}.nearest({-10, 0, 10}));

    NavQuery concave{navmesh_of("faults/concave.obj")};
    EXPECT_GT(concave.find_path({2.5F, 0, 18}, {17.5F, 0, 18}).length(), 36);

    const NavMesh boxed = navmesh_of("faults/hollow_box.obj");
    EXPECT_GE(boxed.island_of(NavQuery{boxed}.nearest({10, 0, 10})->polygon), boxed.open_islands());
    const Collision walls{open_level(levels / "faults/hollow_box.obj", {}).level.collision};
    const Sweep ray{{2, 10, 2}, {2, -10, 2}};
    EXPECT_NEAR(ray.at(walls.cast(ray).value_or(Hit{}).fraction).y, 0, 1e-4);
}

}  // namespace
}  // namespace sortie::testing
