#include "shared/level/baked_level.hpp"

#include <boost/pfr/ops_fields.hpp>
#include <gmock/gmock.h>

#include "exercise_level.hpp"
#include "shared/bake/bake.hpp"
#include "tests/support/errors.hpp"
#include "tests/support/shapes.hpp"

namespace sortie {

inline bool operator==(const Mesh& a, const Mesh& b) {
    return boost::pfr::eq_fields(a, b);
}

}  // namespace sortie

namespace sortie::testing {
namespace {

using ::testing::HasSubstr;

BakedLevel small_level() {
    Mesh mesh;
    add_floor(mesh, {0, 0, 0}, {30, 0, 10});
    add_block(mesh, {3, 0, 2}, {9, 3, 8});
    BakedLevel level = bake_mesh(mesh, {}).level;
    level.markers.push_back(
        {"light", "lamp", "torch", "hall", {1, 2, 3}, 4, 5, 6, 7, 8, {1, 0.5F, 0}, 9});
    return level;
}

std::string decode_error(ByteView file) {
    return error_from([&] { decode_level(file); });
}

TEST(BakedLevel, SurvivesTheRoundTripAtAnyAlignment) {
    const BakedLevel level = small_level();
    const Bytes file = encode_level(level);
    Bytes shifted = file;
    shifted.insert(shifted.begin(), 0);
    const BakedLevel read = decode_level(ByteView{shifted}.subspan(1));

    EXPECT_EQ(encode_level(read), file);
    EXPECT_EQ(read.collision.vertices, level.collision.vertices);
    EXPECT_EQ(NavMesh{read}.island_areas().size() - NavMesh{read}.open_islands(), 1);
    ASSERT_EQ(read.markers.size(), 1);
    EXPECT_TRUE(boost::pfr::eq_fields(read.markers[0], level.markers[0]));
}

TEST(BakedLevel, AccidentsAreNamed) {
    Bytes file = encode_level(small_level());
    EXPECT_THAT(decode_error(as_bytes("v 0 0 0")), HasSubstr("not a baked level"));
    for (const std::size_t size : {std::size_t{10}, file.size() - 1}) {
        EXPECT_THAT(decode_error(ByteView{file}.first(size)), HasSubstr("cut short"));
    }
    file.back() ^= 1U;
    EXPECT_THAT(decode_error(file), HasSubstr("checksum"));
    file[8] = 99;
    EXPECT_THAT(decode_error(file), HasSubstr("has format 99"));
}

TEST(BakedLevel, EveryIndexCountAndCoordinateIsChecked) {
    using Level = BakedLevel;
    const BakedLevel good = small_level();
    const std::vector<std::pair<void (*)(Level&), std::string>> forgeries{
        {[](Level& l) { l.collision.triangles.clear(); }, "no triangles"},
        {[](Level& l) { l.collision.triangles[0][2] = 999; }, "a triangle has no such vertex"},
        {[](Level& l) { l.collision.vertices[0].y = std::nanf(""); }, "a vertex is out of range"},
        {[](Level& l) { l.settings.cell_size = 0; }, "setting is out of range"},
        {[](Level& l) { l.tile_size = 0; }, "tile grid is out of range"},
        {[](Level& l) { l.main_polygon = 99'999; }, "the main polygon does not exist"},
        {[](Level& l) { l.tiles.clear(); }, "no navmesh"},
        {[](Level& l) { l.tiles[1] = l.tiles[0]; }, "two tiles share a place"},
        {[](Level& l) { l.tiles[0].x = 2'147'483'647; }, "off its grid"},
        {[](Level& l) { l.tiles[0].vertices[0] = 60'000; }, "a polygon leaves its tile"},
        {[](Level& l) { l.tiles[0].polygons.pop_back(); }, "wrong number of polygons"},
        {[](Level& l) { l.tiles[0].polygons[0] = 999; }, "a polygon has no such vertex"},
        {[](Level& l) { l.tiles[0].polygons[2] = NavTile::none; }, "too few corners"},
        {[](Level& l) { l.tiles[0].polygons[6] = 999; }, "no such neighbour"},
        {[](Level& l) { l.tiles[0].detail_meshes[1] = 2; }, "out of place"},
        {[](Level& l) { l.tiles[0].detail_meshes[3] = 0; }, "no outline"},
        {[](Level& l) { l.tiles[0].detail_triangles[0] = 99; }, "detail triangle has no such"},
        {[](Level& l) { l.tiles[0].detail_vertices.pop_back(); }, "cut short"},
        {[](Level& l) { l.tiles[0].detail_vertices[1] = 1e30F; }, "detail vertex leaves"},
        {[](Level& l) { l.tiles[0].sealed = {999}; }, "sealed polygon does not exist"},
        {[](Level& l) { l.markers[0].yaw = std::nanf(""); }, "marker 1: 'yaw'"},
        {[](Level& l) { l.markers[0].keys = {{"b"}, {"a"}}; }, "keys are out of order"},
        {[](Level& l) { l.markers[0].keys.resize(17); }, "limit of 16 keys"},
        {[](Level& l) { l.markers[0].keys = {{"a", std::nan("")}}; }, "is not finite"},
        {[](Level& l) { l.markers[0].keys = {{"a", std::string{"\xff"}}}; }, "is not UTF-8"},
    };
    for (const auto& [forge, cause] : forgeries) {
        BakedLevel level = good;
        forge(level);
        EXPECT_THAT(decode_error(encode_level(level)), HasSubstr(cause));
    }
}

TEST(BakedLevel, AnyForgedByteIsRefusedOrHarmless) {
    const Bytes good = encode_level(small_level());
    std::size_t refused = 0;
    for (std::size_t at = level_header_size; at < good.size(); ++at) {
        Bytes forged = good;
        forged[at] ^= static_cast<std::uint8_t>(1U << (at % 7));
        reseal(forged);
        refused += exercise_level(forged) ? 0 : 1;
    }
    EXPECT_GT(refused, good.size() / 10);
    EXPECT_LT(refused, good.size() * 9 / 10);
}

}  // namespace
}  // namespace sortie::testing
