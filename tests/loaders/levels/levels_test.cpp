#include <gmock/gmock.h>

#include "loaders/levels/cache.hpp"
#include "loaders/levels/open_level.hpp"
#include "loaders/levels/svg.hpp"
#include "shared/core/files.hpp"
#include "shared/nav/reach.hpp"
#include "tests/support/errors.hpp"
#include "tests/support/files.hpp"

namespace sortie::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

const std::string floor_obj = "v 0 0 0\nv 0 0 10\nv 10 0 10\nv 10 0 0\nf 1 2 3 4\n";
const std::string second_floor = "v 20 0 0\nv 20 0 18\nv 38 0 18\nv 38 0 0\nf 5 6 7 8\n";

class Cache : public ::testing::Test {
protected:
    /// Whether opening the mesh had to bake it. The result must be the same either way.
    bool bakes(BakeOptions options = {}) const {
        const Bytes afresh = encode_level(open_level(mesh, options).level);
        bool baked = false;
        options.progress = [&](std::size_t, std::size_t) { baked = true; };
        options.cache = folder_cache(folder / "cache");
        EXPECT_EQ(encode_level(open_level(mesh, options).level), afresh);
        return baked;
    }

    TemporaryFolder folder;
    fs::path mesh = folder.write("a.obj", floor_obj);
};

TEST_F(Cache, OnlyAChangeOfShapeOrSettingsBakesAgain) {
    EXPECT_TRUE(bakes());
    EXPECT_FALSE(bakes());
    folder.write("a.obj", "# a comment\n" + floor_obj);
    folder.write("a.markers.toml", "marker = [{kind = 'prop', position = [1, 0, 1]}]");
    EXPECT_FALSE(bakes());

    EXPECT_TRUE(bakes({.scale = 2}));
    EXPECT_TRUE(bakes({.nav = {.agent_radius = 1}}));
    folder.write("a.obj", floor_obj + second_floor);
    EXPECT_TRUE(bakes());
    folder.write("a.obj", floor_obj + "o sortie:collision_only\n" + second_floor);
    EXPECT_TRUE(bakes());
}

TEST_F(Cache, ADamagedEntryIsReplaced) {
    bakes();
    fs::resize_file(fs::directory_iterator{folder / "cache"} -> path(), 100);
    EXPECT_TRUE(bakes());
    EXPECT_FALSE(bakes());
}

TEST_F(Cache, AFolderThatCannotBeMadeOnlyMeansBakingAgain) {
    folder.write("cache", "a file is in the way");
    EXPECT_TRUE(bakes());
    EXPECT_TRUE(bakes());
}

TEST_F(Cache, TheEntryUsedLongestAgoMakesRoom) {
    const BakeCache cache = folder_cache(folder.path(), 250);
    cache.store(1, Bytes(100));
    cache.store(2, Bytes(100));
    for (const auto& entry : fs::directory_iterator{folder.path()}) {
        fs::last_write_time(entry, entry.last_write_time() - std::chrono::hours{1});
    }
    cache.load(1);
    cache.store(3, Bytes(100));
    cache.store(4, Bytes(251));

    EXPECT_TRUE(cache.load(1));
    EXPECT_FALSE(cache.load(2));
    EXPECT_TRUE(cache.load(3));
    EXPECT_FALSE(cache.load(4));
    EXPECT_TRUE(fs::exists(mesh));
}

TEST(CacheFolder, TheEnvironmentChoosesItOrTurnsItOff) {
    setenv("SORTIE_CACHE_DIR", "chosen", 1);
    EXPECT_EQ(user_cache_folder(), "chosen");
    setenv("SORTIE_CACHE_DIR", "", 1);
    EXPECT_EQ(user_cache_folder(), std::nullopt);
}

TEST(OpenLevel, ABakedLevelIsKnownByItsContentsAndIgnoresBakeFlags) {
    const TemporaryFolder folder;
    const Bytes baked = encode_level(open_level(folder.write("a.obj", floor_obj), {}).level);
    const fs::path file = folder.write("baked.obj", as_text(baked));

    const BakeResult opened = open_level(file, {.scale = 2});
    EXPECT_EQ(encode_level(opened.level), baked);
    EXPECT_THAT(opened.warnings, ElementsAre(HasSubstr("already baked")));
    EXPECT_THAT(error_from([&] { bake_file(file, {}); }), HasSubstr("already baked"));
    EXPECT_THAT(error_from([&] { open_level(folder / "absent.obj", {}); }),
                HasSubstr("absent.obj"));
}

TEST(OpenLevel, ALinkCannotLeadAGltfFileOutOfItsFolder) {
    const TemporaryFolder folder;
    const fs::path file = folder.write("maps/a.gltf", R"({"asset": {"version": "2.0"},
        "nodes": [{"mesh": 0}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5121, "type": "VEC3", "count": 3}],
        "bufferViews": [{"buffer": 0, "byteLength": 9}],
        "buffers": [{"uri": "link/data.bin", "byteLength": 9}]})");
    const std::string triangle{0, 0, 0, 0, 0, 30, 30, 0, 0};
    folder.write("maps/inside/data.bin", triangle);
    folder.write("maps-private/data.bin", triangle);

    fs::create_directory_symlink("inside", folder / "maps/link");
    EXPECT_EQ(open_level(file, {}).level.collision.triangles.size(), 1);
    fs::remove(folder / "maps/link");
    fs::create_directory_symlink("../maps-private", folder / "maps/link");
    EXPECT_THAT(error_from([&] { open_level(file, {}); }), HasSubstr("out of the level's folder"));
}

TEST(Report, ReachIsFromThePlayerSpawnAndNamesStayTextInTheDrawing) {
    const TemporaryFolder folder;
    folder.write("a.markers.toml", R"(marker = [
        {kind = "player_spawn", position = [5, 0, 5]},
        {kind = "encounter", position = [30, 0, 9], name = "</text><script>&\u0007\uFFFF"},
        {kind = "ladder", position = [90, 0, 9]},
        {kind = "light", position = [90, 9, 9]}])");
    const BakedLevel level = open_level(folder.write("a.obj", floor_obj + second_floor), {}).level;
    const NavMesh nav{level};

    using ::testing::FieldsAre;
    EXPECT_THAT(unreachable_markers(level.markers, nav),
                ElementsAre(FieldsAre(1, false), FieldsAre(2, true)));
    const std::string svg = draw_svg(level, nav);
    EXPECT_THAT(svg, HasSubstr("&lt;/text&gt;&lt;script&gt;&amp;\\x07\uFFFD</text>"));
    EXPECT_THAT(svg, Not(HasSubstr("<script")));
    EXPECT_THAT(svg, HasSubstr(R"(<polygon class="main")"));
    EXPECT_THAT(svg, HasSubstr(R"(<polygon class="other")"));
}

TEST(Report, ALabelThatWouldCoverAnotherMarkerIsOnlyATooltip) {
    const TemporaryFolder folder;
    folder.write("a.markers.toml", R"(marker = [{kind = "prop", position = [5, 0, 5]},
        {kind = "hazard", position = [5.1, 0, 5]}])");
    const BakedLevel level = open_level(folder.write("a.obj", floor_obj), {}).level;
    const std::string svg = draw_svg(level, NavMesh{level});
    EXPECT_THAT(svg, HasSubstr("<title>prop</title>"));
    EXPECT_THAT(svg, Not(HasSubstr(">prop</text>")));
    EXPECT_THAT(svg, HasSubstr(">hazard</text>"));
}

}  // namespace
}  // namespace sortie::testing
