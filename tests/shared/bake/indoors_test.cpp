// Which island of a building is the main one.

#include <gmock/gmock.h>

#include "shared/bake/bake.hpp"
#include "shared/nav/nav_query.hpp"
#include "tests/support/shapes.hpp"

namespace sortie::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

void add_brush(Mesh& mesh, Vec3 min, Vec3 max) {
    add_block(mesh, min, max);
    add_quad(mesh, min, {max.x, min.y, min.z}, {max.x, min.y, max.z}, {min.x, min.y, max.z});
}

void add_walls_round(Mesh& mesh, Vec3 min, Vec3 max) {
    add_brush(mesh, {min.x - 1, min.y, min.z - 1}, {min.x, max.y, max.z + 1});
    add_brush(mesh, {max.x, min.y, min.z - 1}, {max.x + 1, max.y, max.z + 1});
    add_brush(mesh, {min.x, min.y, min.z - 1}, {max.x, max.y, min.z});
    add_brush(mesh, {min.x, min.y, max.z}, {max.x, max.y, max.z + 1});
}

/// Six solid blocks round the box, as a Quake map has them.
Mesh brush_room(Vec3 min, Vec3 max) {
    Mesh mesh;
    add_walls_round(mesh, min, max);
    add_brush(mesh, min - Vec3{1, 0.5F, 1}, {max.x + 1, min.y, max.z + 1});
    add_brush(mesh, {min.x - 1, max.y, min.z - 1}, max + Vec3{1, 0.5F, 1});
    return mesh;
}

float height_of_main_island(const BakedLevel& level) {
    const NavMesh nav{decode_level(encode_level(level))};
    return std::ranges::find(nav.polygons(), 0U, &NavPolygon::island)->centre.y;
}

TEST(Indoors, TheMainIslandIsTheRoomAndNotItsLargerRoof) {
    BakeResult baked = bake_mesh(brush_room({}, {24, 4, 24}), {});
    EXPECT_NEAR(height_of_main_island(baked.level), 0, 0.3F);
    EXPECT_THAT(baked.warnings, IsEmpty());

    // A level that was baked with no such choice keeps its largest island.
    baked.level.main_polygon = 0;
    EXPECT_NEAR(height_of_main_island(baked.level), 4.5F, 0.3F);
}

TEST(Indoors, OfSeveralRoomsUnderOneRoofTheLargestIsChosen) {
    Mesh mesh = brush_room({}, {36, 4, 16});
    for (const float x : {9.0F, 26.0F}) add_brush(mesh, {x, 0, 0}, {x + 1, 4, 16});
    const NavMesh nav{bake_mesh(mesh, {}).level};
    EXPECT_EQ(nav.island_of(NavQuery{nav}.nearest({18, 0, 8}).value().polygon), 0);
}

TEST(Indoors, ACourtyardIsChosenOverTheWideTopsOfItsWalls) {
    Mesh mesh = square_floor(24);
    add_walls_round(mesh, {}, {24, 5, 24});
    add_brush(mesh, {-8, 5, -8}, {4, 6, 32});
    add_brush(mesh, {20, 5, -8}, {32, 6, 32});
    add_brush(mesh, {2, 5, -8}, {22, 6, 2});
    add_brush(mesh, {2, 5, 22}, {22, 6, 32});
    EXPECT_NEAR(height_of_main_island(bake_mesh(mesh, {}).level), 0, 0.3F);
}

TEST(Indoors, AFieldOverASmallCellarStaysTheMainIsland) {
    Mesh mesh = brush_room({20, -5, 20}, {28, -1, 28});
    add_floor(mesh, {}, {50, 0, 50});
    const BakeResult baked = bake_mesh(mesh, {});
    EXPECT_NEAR(height_of_main_island(baked.level), 0, 0.3F);
    EXPECT_THAT(baked.warnings, IsEmpty());
}

TEST(Indoors, WhereItCannotBeToldAWarningSaysHowToChoose) {
    Mesh yard_over_basement = brush_room({}, {24, 4, 24});
    add_walls_round(yard_over_basement, {-1, 4, -1}, {25, 9, 25});
    Mesh canopy = square_floor(20);
    add_floor(canopy, {-2, 4, -2}, {22, 4, 22});
    for (const Mesh& mesh : {yard_over_basement, canopy}) {
        EXPECT_THAT(bake_mesh(mesh, {}).warnings,
                    ElementsAre(AllOf(HasSubstr("may be a roof"), HasSubstr("player_spawn"))));
        EXPECT_THAT(bake_mesh(mesh, {}, {{.kind = "player_spawn", .position = {9, 0, 9}}}).warnings,
                    IsEmpty());
    }
}

TEST(Indoors, AnAwningDoesNotMakeARoofARoom) {
    Mesh mesh = brush_room({}, {30, 4, 30});
    add_brush(mesh, {0, 8, 0}, {20, 8.5F, 30});
    EXPECT_NEAR(height_of_main_island(bake_mesh(mesh, {}).level), 0, 0.3F);
}

TEST(Indoors, AWalledRoofOverManySmallRoomsIsDoubted) {
    Mesh mesh = brush_room({}, {30, 4, 30});
    add_walls_round(mesh, {-1, 4, -1}, {31, 7, 31});
    for (const float at : {6.0F, 12.0F, 18.0F, 24.0F}) {
        add_brush(mesh, {at, 0, 0}, {at + 0.5F, 4, 30});
        add_brush(mesh, {0, 0, at}, {30, 4, at + 0.5F});
    }
    EXPECT_THAT(bake_mesh(mesh, {}).warnings, ::testing::Contains(HasSubstr("may be a roof")));
}

TEST(Indoors, ARoomInAnEditorsUnitsIsOfferedTheUsualScales) {
    const BakeOptions coarse{.nav = {.cell_size = 4}};
    for (const float width : {512.0F, 1024.0F}) {
        EXPECT_THAT(bake_mesh(brush_room({}, {width, 128, width}), coarse).warnings,
                    ElementsAre(AllOf(HasSubstr("centimetres use --scale 0.01,"),
                                      HasSubstr("inches use --scale 0.0254,"),
                                      HasSubstr("--scale 0.03125,"), HasSubstr("--scale 0.125,"))));
    }
}

}  // namespace
}  // namespace sortie::testing
