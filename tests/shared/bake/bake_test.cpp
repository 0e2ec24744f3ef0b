#include "shared/bake/bake.hpp"

#include <gmock/gmock.h>

#include "memory_files.hpp"
#include "shared/nav/nav_query.hpp"
#include "tests/support/shapes.hpp"

namespace sortie::testing {
namespace {

using ::testing::AllOf;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

std::string bake_error(const Mesh& mesh, const BakeOptions& options = {}) {
    return error_from([&] { bake_mesh(mesh, options); });
}

float main_area(const BakeResult& baked) {
    return NavMesh{baked.level}.island_areas().front();
}

BakeResult floor_with_markers(const std::string& toml) {
    return bake_level("a.obj", source_of({{"a.obj", floor_obj}, {"a.markers.toml", toml}}), {});
}

Mesh with_z_up(Mesh mesh) {
    for (Vec3& vertex : mesh.vertices) vertex = {vertex.x, -vertex.z, vertex.y};
    return mesh;
}

TEST(Bake, ThreadsDoNotChangeTheBytesAndProgressCountsEveryTile) {
    const Bytes alone = encode_level(bake_mesh(pillared_hall(), {.threads = 1}).level);
    for (const int threads : {2, 7}) {
        std::size_t calls = 0;
        const auto progress = [&](std::size_t done, std::size_t total) {
            EXPECT_EQ(done, ++calls);
            EXPECT_EQ(total, 16);
        };
        const BakeOptions options{.threads = threads, .progress = progress};
        EXPECT_EQ(encode_level(bake_mesh(pillared_hall(), options).level), alone);
        EXPECT_EQ(calls, 16);
    }
}

TEST(Bake, ALevelFarFromTheOriginHasTheSameIslands) {
    const BakedLevel near = bake_mesh(pillared_hall(), {}).level;
    const BakedLevel far = bake_mesh(pillared_hall({16'000, -3000, -16'000}), {}).level;
    EXPECT_NEAR(NavMesh{far}.island_areas()[0], NavMesh{near}.island_areas()[0], 20);
    EXPECT_EQ(NavMesh{far}.island_areas().size(), NavMesh{near}.island_areas().size());
}

TEST(Bake, ScaleThenUpThenBounds) {
    const BakeOptions options{
        .scale = 0.01F, .up = UpAxis::z, .bounds = Box{{5, -1, 0}, {25, 1, 10}}};
    const BakeResult baked = bake_mesh(with_z_up(square_floor(5'000'000)), options);
    EXPECT_EQ(baked.level.collision.bounds(), (Box{{5, 0, 0}, {25, 0, 10}}));
    EXPECT_NEAR(upward_area(baked.level.collision), 200, 0.01F);
    EXPECT_THAT(baked.warnings, IsEmpty());
}

TEST(Bake, AnEmptyNavmeshNamesTheMend) {
    Mesh reversed = square_floor(20);
    for (auto& triangle : reversed.triangles) std::swap(triangle[0], triangle[1]);
    EXPECT_THAT(bake_error(reversed), HasSubstr("faces point down"));
    EXPECT_THAT(bake_error(with_z_up(square_floor(20))), HasSubstr("--up z"));
    EXPECT_THAT(bake_error(square_floor(20), {.up = UpAxis::z}), HasSubstr("--up y"));
    EXPECT_THAT(bake_error(square_floor(0.5F)), HasSubstr("--scale 100"));
    EXPECT_THAT(bake_error(square_floor(20), {.bounds = Box{{30, 0, 0}, {40, 1, 9}}}),
                HasSubstr("the whole mesh is --bounds=0,0,0,20,0,20"));
}

TEST(Bake, ALevelOnItsSideIsDoubtedEvenIfAWallIsWalkable) {
    Mesh mesh = square_floor(60);
    add_block(mesh, {10, 0, 10}, {40, 10, 20});
    EXPECT_THAT(bake_mesh(with_z_up(mesh), {}).warnings, Contains(HasSubstr("--up z")));
    EXPECT_THAT(bake_mesh(mesh, {}).warnings, IsEmpty());
}

TEST(Bake, AnIndoorLevelOnItsSideIsDoubtedByItsShape) {
    // Its floor has more area than the walls that face one way, but not twice as much.
    Mesh mesh = square_floor(40);
    for (const float z : {5.0F, 15.0F, 25.0F, 35.0F}) add_block(mesh, {0, 0, z}, {40, 8, z + 1});
    EXPECT_THAT(bake_mesh(with_z_up(mesh), {}).warnings, Contains(HasSubstr("--up z")));
    EXPECT_THAT(bake_mesh(mesh, {}).warnings, IsEmpty());
}

TEST(Bake, ReversedSlabsAreDoubtedThoughTheirUndersidesFaceUp) {
    Mesh mesh = square_floor(40);
    for (auto& triangle : mesh.triangles) std::swap(triangle[0], triangle[1]);
    add_floor(mesh, {0, -1, 0}, {40, -1, 40});
    add_floor(mesh, {50, 0, 0}, {60, 0, 10});
    EXPECT_THAT(bake_mesh(mesh, {}).warnings, ElementsAre(HasSubstr("normals")));
}

TEST(Bake, ARoomThatIsInsideOutIsDoubted) {
    Mesh mesh = square_floor(20);
    add_block(mesh, {0, 0, 0}, {20, 4, 20});
    EXPECT_THAT(bake_mesh(mesh, {}).warnings, ElementsAre(HasSubstr("point inwards")));
}

TEST(Bake, AShedWithADoorwayDoesNotSealTheGroundOutside) {
    // The shed fills the first tile, and has a way out at the far end of one wall.
    Mesh mesh = square_floor(60);
    add_floor(mesh, {0, 4, 0}, {30, 4, 30});
    const auto add_wall = [&](Vec3 a, Vec3 b) { add_quad(mesh, a, b, b + up(4), a + up(4)); };
    add_wall({0, 0, 0}, {0, 0, 30});
    add_wall({0, 0, 30}, {26, 0, 30});
    add_wall({30, 0, 30}, {30, 0, 0});
    add_wall({30, 0, 0}, {0, 0, 0});
    const NavMesh nav{bake_mesh(mesh, {}).level};
    EXPECT_EQ(nav.open_islands(), nav.island_areas().size());
    EXPECT_GT(nav.island_areas().front(), 3000);
}

TEST(Bake, AFloorIsNeverLostToALargerPlaneFarBelow) {
    Mesh mesh = square_floor(20);
    add_floor(mesh, {-20, -2000, -20}, {40, -2000, 40});
    EXPECT_THAT(bake_error(mesh), HasSubstr("heights run from -2000 to 0 m"));
}

TEST(Bake, TooLargeALevelIsRefusedBeforeAnyTile) {
    const BakeOptions options{.progress = [](std::size_t, std::size_t) { FAIL(); }};
    for (const float width : {3000.0F, 20'000.0F, 1e12F}) {
        EXPECT_THAT(bake_error(square_floor(width), options),
                    AllOf(HasSubstr("--scale 0.01"), HasSubstr("--bounds")));
    }
    EXPECT_THAT(bake_error(square_floor(90'000), options), HasSubstr("--scale 0.001"));
    EXPECT_THAT(bake_error(square_floor(20, {500'000, 0, 0}), options),
                HasSubstr("move it nearer"));

    Mesh stacked = square_floor(1000);
    stacked.triangles.resize(1000, stacked.triangles.front());
    EXPECT_THAT(bake_error(stacked, options), HasSubstr("too many voxels"));
}

TEST(Bake, StrayFacesFarAwayCostTheFloorNothing) {
    const float alone = main_area(bake_mesh(square_floor(20), {}));
    for (const Vec3 stray : {Vec3{0, -2000, 0}, Vec3{0, 2000, 0}, Vec3{15'000, 0, 15'000}}) {
        Mesh mesh = square_floor(20);
        add_floor(mesh, stray, stray + Vec3{1, 0, 1});
        const BakeResult baked = bake_mesh(mesh, {});
        EXPECT_EQ(main_area(baked), alone);
        EXPECT_THAT(baked.warnings, ElementsAre(HasSubstr("--bounds")));
    }
}

TEST(Bake, DegenerateTrianglesAreDroppedAndCounted) {
    Mesh mesh = square_floor(20);
    mesh.triangles.push_back({0, 1, 1});
    const BakeResult baked = bake_mesh(mesh, {});
    EXPECT_EQ(baked.level.collision.triangles.size(), 2);
    EXPECT_THAT(baked.warnings, ElementsAre(HasSubstr("dropped: 1")));
}

TEST(Bake, CollisionOnlyFacesCollideButAreNotWalkedOn) {
    const std::string pool =
        "o sortie:collision_only\nv 8 .1 0\nv 8 .1 20\nv 12 .1 20\nv 12 .1 0\n"
        "f 5 6 7 8\n";
    const BakedLevel level =
        bake_level("a.obj", source_of({{"a.obj", floor_obj + pool}}), {}).level;
    EXPECT_EQ(level.collision.triangles.size(), 4);
    EXPECT_EQ(NavQuery{NavMesh{level}}.find_path({2, 0, 9}, {18, 0, 9}).status,
              PathStatus::partial);
}

std::string slab_obj(std::string_view name, float height, float from_x, float to_x) {
    return fmt::format(
        "o {0}\nv {2} {1} 0\nv {2} {1} 20\nv {3} {1} 20\nv {3} {1} 0\nf -4 -3 -2 -1\n", name,
        height, from_x, to_x);
}

TEST(Bake, OfAFloorAndACollisionOnlyFaceTheHigherDecidesEvenWithinOneVoxel) {
    const auto is_crossed = [](const std::string& obj) {
        const BakedLevel level = bake_level("a.obj", source_of({{"a.obj", obj}}), {}).level;
        return NavQuery{NavMesh{level}}.find_path({2, 3, 9}, {18, 3, 9}).status ==
               PathStatus::complete;
    };
    // The first part sets the voxels' heights, so that 3.05 m and 3.15 m fall in the same one.
    const std::string base = slab_obj("base", 0, 30, 40);
    const std::string floor = slab_obj("floor", 3.1F, 0, 20);
    for (const float height : {2.5F, 2.9F, 3.05F, 3.1F, 3.15F, 3.3F}) {
        const std::string roof = slab_obj("sortie:collision_only", height, 8, 12);
        EXPECT_EQ(is_crossed(fmt::format("{}{}{}", base, roof, floor)), height <= 3.1F) << height;
        EXPECT_EQ(is_crossed(fmt::format("{}{}{}", base, floor, roof)), height <= 3.1F) << height;
    }
}

/// Has 4,225 patches, which leave a tile room for 512 polygons, and a tower that needs more.
Mesh patches_and_a_tower(float spacing) {
    Mesh mesh;
    for (int x = 1; x <= 65; ++x) {
        for (int z = 1; z <= 65; ++z) {
            const Vec3 corner =
                Vec3{static_cast<float>(x), 0, static_cast<float>(z)} * spacing + Vec3{5, 0, 5};
            add_floor(mesh, corner, corner + Vec3{4.5F, 0, 4.5F});
        }
    }
    for (int storey = 0; storey < 7; ++storey) {
        const Vec3 floor = up(3 * static_cast<float>(storey));
        add_floor(mesh, floor, floor + Vec3{19, 0, 19});
        for (int x = 2; x < 18; x += 3) {
            for (int z = 2; z < 18; z += 3) {
                const Vec3 foot = floor + Vec3{static_cast<float>(x), 0, static_cast<float>(z)};
                add_block(mesh, foot, foot + Vec3{0.5F, 2.5F, 0.5F});
            }
        }
    }
    return mesh;
}

TEST(Bake, AWideLevelWithOneIntricateSpotGetsWiderTiles) {
    const BakedLevel level = bake_mesh(patches_and_a_tower(19.2F), {}).level;
    EXPECT_FLOAT_EQ(level.tile_size, 38.4F);
    EXPECT_EQ(NavQuery{NavMesh{level}}.find_path({1, 18, 1}, {18, 18, 18}).status,
              PathStatus::complete);
}

TEST(Bake, IfWiderTilesDoNotHelpTheLimitIsNamedBeforeOtherTilesAreBaked) {
    const BakeOptions options{.threads = 1, .progress = [](std::size_t, std::size_t) { FAIL(); }};
    EXPECT_THAT(bake_error(patches_and_a_tower(38.4F), options),
                HasSubstr("the limit is 512 in a level of 4226 tiles"));
}

TEST(Bake, SettingsThatRecastCannotHonourAreRefused) {
    const Mesh mesh = square_floor(20);
    EXPECT_THAT(bake_error(mesh, {.nav = {.cell_size = 0}}), HasSubstr("cell_size must be"));
    EXPECT_THAT(bake_error(mesh, {.nav = {.cell_height = 1}}), HasSubstr("--cell-height"));
    EXPECT_THAT(bake_error(mesh, {.nav = {.agent_climb = 2}}), HasSubstr("--agent-climb"));
    EXPECT_THAT(bake_error(mesh, {.bounds = Box{{9, 0, 0}, {1, 1, 1}}}), HasSubstr("low corner"));
}

TEST(Bake, TooManyFloorsAreRefused) {
    Mesh tower;
    for (int storey = 0; storey < 70; ++storey) {
        const Vec3 level = up(3 * static_cast<float>(storey));
        add_floor(tower, level, level + Vec3{6, 0, 6});
    }
    EXPECT_THAT(bake_error(tower), HasSubstr("floors lie one above another"));
}

TEST(MarkerFile, EntriesBecomeMarkersInOrder) {
    std::string toml = R"(
        [[marker]]
        kind = "enemy_spawn"
        group = "hall"
        definition = "grunt"
        position = [4, 0, 5.5]
        yaw = -90
        [[marker]]
        kind = "encounter"
        name = "hall"
        position = [10, 0, 10]
        radius = 6
    )";
    for (int i = 0; i < 100; ++i) toml += "[[marker]]\nkind = 'prop'\nposition = [1, 9, 1]\n";
    const BakeResult baked = floor_with_markers(toml);

    EXPECT_THAT(baked.warnings, IsEmpty());
    ASSERT_EQ(baked.level.markers.size(), 102);
    const Marker& spawn = baked.level.markers[0];
    EXPECT_EQ(std::tie(spawn.kind, spawn.group, spawn.definition, spawn.position, spawn.yaw),
              std::tuple("enemy_spawn", "hall", "grunt", Vec3{4, 0, 5.5F}, -90.0F));
    EXPECT_EQ(baked.level.markers[1].radius, 6);
}

TEST(MarkerFile, ALightOfIntensityZeroIsOffAndOneWithNoneIsNot) {
    const BakeResult baked = floor_with_markers(R"(marker = [
        {kind = "sun", position = [0, 9, 0], intensity = 0}, {kind = "sun", position = [0, 9, 0]}])");
    EXPECT_EQ(baked.level.markers.at(0).colour, Vec3{});
    EXPECT_EQ(baked.level.markers.at(1).colour, (Vec3{1, 1, 1}));
}

TEST(MarkerFile, AFaultNamesItsPlaceAndMend) {
    const std::string start = "[[marker]]\nposition = [1, 0, 1]\n";
    const std::string hall = start + "kind = 'encounter'\nname = 'hall'\n";
    for (const auto& [toml, cause] : std::map<std::string, std::string>{
             {start + "kind = 'player_spwan'",
              ":1: there is no marker kind 'player_spwan'; did you mean 'player_spawn'?"},
             {start + "kind = 'prop'\nraduis = 1",
              ":4: unknown key 'raduis'; did you mean 'radius'?"},
             {start + "kind = 'prop'\nradius = -1", ":4: 'radius' must be a number from 0"},
             {start + "kind = 'encounter'", ":1: this encounter needs a 'name'"},
             {hall + hall, ":5: another encounter is already named 'hall'"},
             {hall + start + "kind = 'enemy_spawn'\ngroup = 'hal'",
              ":5: there is no encounter 'hal'; did you mean 'hall'?"},
             {"[[marker]]\nkind = 'prop'", ":1: a marker needs the key 'position'"},
             {"[marker]\nkind = 'prop'", ":1: write each marker as [[marker]]"},
             {"[[markers]]\nkind = 'prop'", ":1: unknown key 'markers'"},
         }) {
        const std::string& text = toml;
        EXPECT_THAT(error_from([&] { floor_with_markers(text); }),
                    HasSubstr("a.markers.toml" + cause));
    }
}

TEST(MarkerFile, ABadKeyHidesNoFaultOfAnotherMarkerAndInventsNone) {
    const std::string toml = R"(marker = [
        {kind = "encounter", nam = "hall", position = [2, 0, 2]},
        {kind = "player_spwan", position = [2, 0, 2]},
        {kind = "enemy_spawn", group = "hall", position = [4, 0, 2]}])";
    EXPECT_EQ(error_from([&] { floor_with_markers(toml); }),
              "a.markers.toml:2: unknown key 'nam'; did you mean 'name'?\n"
              "a.markers.toml:3: there is no marker kind 'player_spwan'; did you mean "
              "'player_spawn'?");
}

TEST(MarkerFile, BoundsTakeAwayMarkersAndThoseThatBelongToThem) {
    const std::string toml = R"(marker = [
        {kind = "player_spawn", position = [2, 0, 2]},
        {kind = "encounter", name = "far", position = [18, 0, 2]},
        {kind = "enemy_spawn", group = "far", position = [4, 0, 2]}])";
    const BakeResult baked =
        bake_level("a.obj", source_of({{"a.obj", floor_obj}, {"a.markers.toml", toml}}),
                   {.bounds = Box{{0, 0, 0}, {10, 5, 20}}});
    ASSERT_EQ(baked.level.markers.size(), 1);
    EXPECT_EQ(baked.level.markers[0].kind, "player_spawn");
    EXPECT_THAT(baked.warnings, ElementsAre("markers were left out by --bounds: 2"));
}

TEST(MarkerFile, OneThatIsEmptyOrMisnamedIsAWarning) {
    EXPECT_THAT(floor_with_markers("").warnings, ElementsAre("a.markers.toml holds no markers"));
    const auto warnings_with = [](const std::string& name, const std::string& toml) {
        return bake_level("a.obj", source_of({{"a.obj", floor_obj}, {name, toml}}), {}).warnings;
    };
    for (const char* name : {"a.toml", "a.obj.markers.toml", "a.markers.toml.txt"}) {
        EXPECT_THAT(warnings_with(name, "[[marker]]\n"),
                    ElementsAre(HasSubstr("rename it to a.markers.toml")));
    }
    EXPECT_THAT(warnings_with("a.toml", "[match]\n"), IsEmpty());
}

TEST(MarkerFile, AMarkerOffTheNavmeshIsAWarning) {
    EXPECT_THAT(
        floor_with_markers("marker = [{kind = 'player_spawn', position = [50, 0, 1]}]").warnings,
        ElementsAre("player_spawn at (50, 0, 1) is off the navmesh"));
}

}  // namespace
}  // namespace sortie::testing
