#include <random>

#include <gmock/gmock.h>

#include "memory_files.hpp"
#include "shared/bake/import/triangulate.hpp"
#include "shared/core/math.hpp"

namespace sortie::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::StartsWith;

const std::string vertices = "v 0 0 0\nv 0 0 20\nv 20 0 20\nv 20 0 0\n";

std::string as_utf16(std::string_view text) {
    std::string wide = "\xFF\xFE";
    for (const char letter : text) wide += {letter, '\0'};
    return wide;
}

/// The area of a face's triangles, counting every one as positive whichever way it faces.
float covered_area(const std::vector<Vec3>& face) {
    Triangulator triangulator;
    float area = 0;
    for (const auto [a, b, c] : triangulator.triangulate(face)) {
        area += length(area_vector({face[a], face[b], face[c]}));
    }
    return area;
}

TEST(Obj, EverySpellingOfAFloorGivesTheSameTriangles) {
    const Mesh plain = imported("a.obj", floor_obj).geometry.mesh;
    ASSERT_EQ(upward_area(plain), 400);
    for (const std::string& spelling : {
             vertices + "f -4 -3 -2 -1",
             vertices + "f 1/9/9 2/9/9 3/9/9 4/9/9\n",
             vertices + "f 1//1 2//1 3//1 4//1 # the floor\n",
             vertices + "f 1 2 \\\r\n 3 4\n",
             "f 1 2 3 4\n" + vertices + "l 1 2\n",
             "mtllib absent.mtl\nusemtl stone\no floor\ng\ns off\nvt 0 0\nvn 0 1 0\n" + floor_obj,
             "\xEF\xBB\xBF" + floor_obj,
             floor_obj + "f 1 3\n# End of file",
             as_utf16(floor_obj),
             std::string{"v 0 0 0\r\nv 0 0 20\r\nv 20 0 20\rv 20 0 0\r\n\r\nf 1 2 3 4\r\n"},
             std::string{"v 0,0 0 0\nv 0 0 20,0\nv 2,0e1 0 20\nv 20 0 0\nf 1 2 3 4\n"},
             std::string{" v\t0 0 1e-60 1\nv 0 0 +20. .5 .5 .5\nv 2E+1 0 20\nv 20 0 0\nf 1 2 3 4"},
         }) {
        const Mesh mesh = imported("A.OBJ", spelling).geometry.mesh;
        EXPECT_EQ(mesh.vertices, plain.vertices) << spelling;
        EXPECT_EQ(mesh.triangles, plain.triangles) << spelling;
    }
}

TEST(Obj, AFaultNamesItsLineAndCause) {
    for (const auto& [last_line, cause] : std::map<std::string, std::string>{
             {"v 1 2", "cut off"},
             {"v 1 2 -", "cut off"},
             {"f 1 2", "cut off"},
             {"f 1/1/1 2/2/2 3/3", "cut off"},
             {"f 1 2 5\n", "index 5 is out of range"},
             {"f 0 1 2\n", "index 0 is out of range"},
             {"f -5 1 2\n", "index -5 is out of range"},
             {"f 1 2 4294967297\n", "out of range"},
             {"f 1 2 x\n", "'x' is not a vertex index"},
             {"v nan 0 0\n", "'nan' is not a finite number"},
             {"v 0 -1.#IND 0\n", "'-1.#IND' is not a finite number"},
             {"v 0 0 1.#INF\n", "'1.#INF' is not a finite number"},
             {"v 0 1e39 0\n", "not a finite number"},
             {"v 1,234.5 0 0\n", "not a finite number"},
             {"v +-1 0 0\n", "not a finite number"},
             {"surf 0 1 0 1 1 2 3 4\n", "free-form surfaces"},
             {"<html>\n", "'<html>' is not an OBJ statement"},
             {"o sortie:decoratoin\n", "did you mean 'decoration'?"},
             {"o sortie:player_spawn\n", "use a marker file"},
         }) {
        EXPECT_THAT(import_error("a.obj", vertices + last_line),
                    AllOf(StartsWith("a.obj:5: "), HasSubstr(cause)));
    }
}

TEST(Obj, VerticesThatNoFaceReachesAreASignOfACut) {
    EXPECT_THAT(import_error("a.obj", vertices), HasSubstr("cut off"));
    EXPECT_THAT(import_error("a.obj", vertices + "f 1 2 3"), HasSubstr("cut off"));
    EXPECT_THAT(imported("a.obj", floor_obj + vertices).warnings,
                ElementsAre(HasSubstr("cut off")));
}

TEST(Obj, ACutAtALineBreakIsRefusedWhenItStrandsManyVertices) {
    std::string stranded;
    for (int i = 0; i < 5; ++i) stranded += vertices;
    EXPECT_THAT(import_error("a.obj", vertices + stranded + "f 1 2 3 4\n"),
                HasSubstr("cut off: no face uses its last 20 vertices"));
}

TEST(Obj, UnusedVerticesAnywhereShowThatAnOpenLastLineWasCut) {
    const std::string file = vertices + vertices + "f 5 6 7 8";
    EXPECT_THAT(import_error("a.obj", file), HasSubstr("cut off"));
    for (const char* ending : {"\n", "\n# End of file"}) {
        EXPECT_EQ(upward_area(imported("a.obj", file + ending).geometry.mesh), 400);
    }
}

TEST(Obj, NamesGiveRoles) {
    const std::string face = "f 1 2 3\n";
    const Imported level = imported(
        "a.obj", vertices + face + "o Vines_sortie:decoration.001\ng leaves\n" + face +
                     "o Fence\ng sortie:collision_only_Cube.003\n" + face + "o Wall\n" + face);
    EXPECT_THAT(level.geometry.roles, ElementsAre(Role::solid, Role::collision_only, Role::solid));
}

TEST(MeshFile, WhatIsNotAMeshIsRefusedByName) {
    const std::string pointer = "version https://git-lfs.github.com/spec/v1\noid sha256:00\n";
    for (const char* path : {"a.obj", "a.gltf", "a.glb"}) {
        EXPECT_THAT(import_error(path, pointer), HasSubstr("git lfs pull"));
        EXPECT_THAT(import_error(path, ""), HasSubstr("is empty"));
    }
    EXPECT_THAT(import_error("a.fbx", "Kaydara"), HasSubstr(".fbx is not a format"));
}

TEST(Triangulator, StarShapedFacesAreCoveredExactlyInAnyPlane) {
    std::mt19937 random{1};
    for (int trial = 0; trial < 200; ++trial) {
        std::vector<Vec3> face(4 + random() % 30);
        for (std::size_t i = 0; i < face.size(); ++i) {
            const double turn = static_cast<double>(i) / static_cast<double>(face.size());
            const auto [sin, cos] =
                math::sin_cos(math::radians(trial % 2 == 0 ? 360 : -360) * turn);
            const auto radius = static_cast<double>(1 + random() % 20);
            const auto u = static_cast<float>(radius * cos);
            const auto v = static_cast<float>(radius * sin);
            face[i] = std::array{Vec3{u, v, 3}, Vec3{u, 3, v}, Vec3{u / 2, u, v}}[trial % 3];
        }
        Vec3 whole;
        for (std::size_t i = 2; i < face.size(); ++i) {
            whole += area_vector({face[0], face[i - 1], face[i]});
        }
        ASSERT_NEAR(covered_area(face), length(whole), 0.01F) << "trial " << trial;
    }
}

TEST(Triangulator, HolesAndRedundantCornersAreKeptFromAnyStart) {
    std::vector<Vec3> bridged_hole{{0, 0, 0},   {0, 0, 5},  {0, 0, 10}, {10, 0, 10},
                                   {10, 0, 10}, {10, 0, 0}, {0, 0, 0},  {4, 0, 4},
                                   {6, 0, 4},   {6, 0, 6},  {4, 0, 6},  {4, 0, 4}};
    for (std::size_t start = 0; start < bridged_hole.size(); ++start) {
        EXPECT_EQ(covered_area(bridged_hole), 96) << "start " << start;
        std::ranges::rotate(bridged_hole, bridged_hole.begin() + 1);
    }
}

TEST(Triangulator, AFaceHasALimitOfCorners) {
    const std::vector<Vec3> face(Triangulator::max_corners + 1);
    EXPECT_THAT(error_from([&] { covered_area(face); }), HasSubstr("limit of 4096 corners"));
}

}  // namespace
}  // namespace sortie::testing
