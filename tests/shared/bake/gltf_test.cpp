#include <gmock/gmock.h>
#include <meshoptimizer.h>
#include <nlohmann/json.hpp>

#include "memory_files.hpp"
#include "shared/bake/import/marker_file.hpp"

namespace sortie::testing {
namespace {

using nlohmann::json;
using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

const std::vector<float> square{0, 0, 0, 0, 0, 2, 2, 0, 2, 2, 0, 0};
const std::vector<std::uint16_t> square_indices{0, 1, 2, 0, 2, 3};

template <class T>
std::string bytes_of(const std::vector<T>& values) {
    return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
}

/// A file that starts as one node with a floor 2 m square: positions in accessor 0, indices in 1.
struct Gltf {
    json root = json::parse(R"({"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
        "buffers": [{"uri": "data.bin"}]})");
    std::string data;

    Gltf() {
        add_accessor(bytes_of(square), 5126, "VEC3", 4);
        add_accessor(bytes_of(square_indices), 5123, "SCALAR", 6);
    }

    std::size_t add_view(const std::string& bytes) {
        root["bufferViews"].push_back(
            {{"buffer", 0}, {"byteOffset", data.size()}, {"byteLength", bytes.size()}});
        data += bytes;
        root["buffers"][0]["byteLength"] = data.size();
        return root["bufferViews"].size() - 1;
    }

    std::size_t add_accessor(const std::string& bytes, int component, const char* type, int count) {
        const std::size_t view = add_view(bytes);
        root["accessors"].push_back(
            {{"bufferView", view}, {"componentType", component}, {"type", type}, {"count", count}});
        return root["accessors"].size() - 1;
    }

    Gltf& set(const std::string& pointer, const std::string& value) {
        root[json::json_pointer{pointer}] = json::parse(value);
        return *this;
    }

    json& primitive() { return root["meshes"][0]["primitives"][0]; }

    Imported read(const BakeOptions& options = {}) const {
        const Files files{{"maps/a.gltf", root.dump()}, {"maps/data.bin", data}};
        return import_mesh_file("maps/a.gltf", source_of(files), options);
    }
    Mesh mesh() const { return read().geometry.mesh; }
    std::string error() const {
        return error_from([&] { read(); });
    }

    std::string as_glb() const {
        json embedded = root;
        embedded["buffers"][0].erase("uri");
        const auto chunk = [](const std::string& type, const std::string& contents) {
            return bytes_of<std::uint32_t>({static_cast<std::uint32_t>(contents.size())}) + type +
                   contents;
        };
        const std::string body = chunk("JSON", embedded.dump()) + chunk({"BIN\0", 4}, data);
        return "glTF" + bytes_of<std::uint32_t>({2, static_cast<std::uint32_t>(12 + body.size())}) +
               body;
    }
};

TEST(Gltf, AMoverAWallAndASlidingDoorTakeTheirMeshesAndADestination) {
    Gltf file;
    file.set("/nodes", R"([{"mesh": 0},
        {"name": "sortie:mover:lift", "translation": [4, 0, 0], "children": [2, 3, 4], "extras": {"sortie_speed": 3}},
        {"mesh": 0}, {"mesh": 0, "name": "sortie:decoration"},
        {"name": "sortie_destination", "translation": [0, 5, 0]},
        {"name": "sortie:wall:boards", "mesh": 0},
        {"name": "sortie:door:plain", "mesh": 0},
        {"name": "sortie:door:sliding", "mesh": 0, "extras": {"sortie_to": [0, 3, 0]}},
        {"name": "wall"}])");
    const Imported imported = file.read({.scale = 2});
    EXPECT_EQ(imported.geometry.mesh.triangles.size(), 2);
    ASSERT_EQ(imported.markers.size(), 4);
    const Marker& lift = imported.markers[0].marker;
    EXPECT_EQ(lift.mesh.bounds(), (Box{{8, 0, 0}, {12, 0, 4}}));
    EXPECT_EQ(lift.mesh.triangles.size(), 2);
    EXPECT_EQ(lift.to, (Vec3{8, 10, 0}));
    EXPECT_EQ(lift.speed, 3);
    EXPECT_EQ(imported.markers[1].marker.name, "boards");
    EXPECT_TRUE(imported.markers[1].marker.has_shape());
    EXPECT_FALSE(imported.markers[2].marker.has_shape());
    EXPECT_TRUE(imported.markers[3].marker.has_shape());

    file.set("/nodes",
             R"([{"mesh": 0}, {"name": "sortie:mover:bare", "extras": {"sortie_to": [0, 3, 0]}}])");
    EXPECT_THAT(error_from([&] { checked_markers(file.read().markers, {}); }),
                ::testing::ContainsRegex("sortie:mover:bare.*this mover has no mesh"));
}

void expect_the_square(const Mesh& mesh) {
    EXPECT_EQ(mesh.triangles.size(), 2);
    EXPECT_EQ(upward_area(mesh), 4);
    EXPECT_EQ(mesh.bounds(), (Box{{0, 0, 0}, {2, 0, 2}}));
}

TEST(Gltf, TextBinaryAndEmbeddedFormsAgree) {
    expect_the_square(Gltf{}.mesh());
    expect_the_square(imported("A.GLB", Gltf{}.as_glb()).geometry.mesh);

    Gltf embedded;
    embedded.set(
        "/buffers/0/uri",
        R"("data:application/octet-stream;base64,)"
        R"(AAAAAAAAAAAAAAAAAAAAAAAAAAAAAABAAAAAQAAAAAAAAABAAAAAQAAAAAAAAAAAAAABAAIAAAACAAMAAA==")");
    expect_the_square(imported("a.gltf", "\xEF\xBB\xBF" + embedded.root.dump()).geometry.mesh);
}

TEST(Gltf, StripsAndFansKeepTheirWinding) {
    Gltf strip;
    strip.primitive()["mode"] = 5;
    strip.primitive()["indices"] = strip.add_accessor({0, 1, 3, 2}, 5121, "SCALAR", 4);
    expect_the_square(strip.mesh());

    Gltf fan;
    fan.primitive()["mode"] = 6;
    fan.primitive().erase("indices");
    expect_the_square(fan.mesh());
}

TEST(Gltf, StridedAndQuantisedPositions) {
    Gltf file;
    constexpr std::int16_t one = 32767;
    const std::vector<std::int16_t> padded{9, -one, 0, -one, 9, -32768, 0, one,
                                           9, one,  0, one,  9, one,    0, -one};
    file.primitive()["attributes"]["POSITION"] =
        file.add_accessor(bytes_of(padded), 5122, "VEC3", 4);
    file.set("/accessors/2/byteOffset", "2").set("/accessors/2/normalized", "true");
    file.set("/bufferViews/2/byteStride", "8").set("/nodes/0/translation", "[1, 0, 1]");
    expect_the_square(file.mesh());
}

TEST(Gltf, SparsePositionsChangeStoredOnesOrZeros) {
    Gltf file;
    const std::size_t places = file.add_view({1, 2, 3});
    const std::size_t values = file.add_view(bytes_of<float>({0, 0, 5, 5, 0, 5, 5, 0, 0}));
    file.root["accessors"][0]["sparse"] = {
        {"count", 3},
        {"indices", {{"bufferView", places}, {"componentType", 5121}}},
        {"values", {{"bufferView", values}}}};
    EXPECT_EQ(upward_area(file.mesh()), 25);
    file.root["accessors"][0].erase("bufferView");
    EXPECT_EQ(upward_area(file.mesh()), 25);
    EXPECT_THAT(file.set("/accessors/0/count", "3").error(), HasSubstr("index out of range"));
}

TEST(Gltf, MeshoptCompressionIsDecoded) {
    Gltf file;
    meshopt_encodeIndexVersion(1);
    Bytes vertices(meshopt_encodeVertexBufferBound(4, 12));
    vertices.resize(
        meshopt_encodeVertexBuffer(vertices.data(), vertices.size(), square.data(), 4, 12));
    Bytes indices(meshopt_encodeIndexBufferBound(6, 4));
    indices.resize(
        meshopt_encodeIndexBuffer(indices.data(), indices.size(), square_indices.data(), 6));
    const auto compress = [&](int view, const Bytes& bytes, json layout) {
        const std::size_t source = file.add_view(bytes_of(bytes));
        layout.update(file.root["bufferViews"][source]);
        file.root["bufferViews"][view]["buffer"] = 1;
        file.root["bufferViews"][view]["extensions"]["EXT_meshopt_compression"] = layout;
    };
    compress(0, vertices, {{"mode", "ATTRIBUTES"}, {"count", 4}, {"byteStride", 12}});
    compress(1, indices, {{"mode", "TRIANGLES"}, {"count", 6}, {"byteStride", 2}});
    file.set("/buffers/1", R"({"byteLength": 60})");
    file.set("/extensionsRequired", R"(["EXT_meshopt_compression"])");
    expect_the_square(file.mesh());

    const std::string layout = "/bufferViews/0/extensions/EXT_meshopt_compression/";
    EXPECT_THAT(Gltf{file}.set(layout + "byteStride", "13").error(),
                HasSubstr("do not go together"));
    EXPECT_THAT(Gltf{file}.set(layout + "byteLength", "9").error(), HasSubstr("cannot be decoded"));
    EXPECT_THAT(Gltf{file}.set(layout + "count", "4e9").error(), HasSubstr("over the limit"));
}

TEST(Gltf, TransformsNestAndMirroredFloorsStillFaceUp) {
    Gltf file;
    file.set("/nodes", R"([
        {"children": [1], "matrix": [-1,0,0,0, 0,1,0,0, 0,0,1,0, 0,5,0,1]},
        {"mesh": 0, "translation": [10, 0, 0], "rotation": [0, 1, 0, 1], "scale": [3, 1, 1]}])");
    const Mesh mesh = file.mesh();
    EXPECT_NEAR(upward_area(mesh), 12, 1e-4);
    EXPECT_LT(distance(mesh.bounds().min, {-12, 5, -6}), 1e-4);
    EXPECT_LT(distance(mesh.bounds().max, {-10, 5, 0}), 1e-4);
}

TEST(Gltf, OnlyTheChosenSceneIsReadWithAllItsInstances) {
    Gltf file;
    file.set("/nodes", R"([{"mesh": 0, "translation": [0, 99, 0]}, {"mesh": 0}, {"mesh": 0}])");
    file.set("/scenes", R"([{"nodes": [0]}, {"nodes": [1, 2]}])").set("/scene", "1");
    const std::size_t places =
        file.add_accessor(bytes_of<float>({4, 0, 0, 8, 1, 0}), 5126, "VEC3", 2);
    file.root["nodes"][2]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"]["TRANSLATION"] =
        places;
    EXPECT_EQ(upward_area(file.mesh()), 12);
    EXPECT_EQ(file.mesh().bounds().max, (Vec3{10, 1, 2}));
}

TEST(Gltf, LooksAreIgnoredEvenWhenRequiredOrMissing) {
    Gltf file;
    file.set("/extensionsRequired", R"(["EXT_texture_webp", "KHR_materials_unlit"])");
    file.set("/images", R"([{"uri": "../absent.png"}])").set("/buffers/1", R"({"uri": "absent"})");
    file.set("/nodes/0/extras", R"("any value")");
    expect_the_square(file.mesh());
}

TEST(Gltf, AFaultIsOneLineThatNamesIt) {
    struct Case {
        std::string pointer;
        std::string value;
        std::string cause;
    };
    for (const Case& fault : std::vector<Case>{
             {"/asset/version", R"("1.0")", "version 1.0 is not supported"},
             {"/extensionsRequired", R"(["KHR_draco_mesh_compression"])",
              "KHR_draco_mesh_compression is not supported"},
             {"/nodes/0/skin", "0", "skins are not supported"},
             {"/meshes/0/weights", "[0, 0.5]", "morph targets are not supported"},
             {"/nodes/0/children", "[0]", "node 0 is in or under a cycle"},
             {"/nodes", R"([{"children": [1]}, {"children": [2]}, {"children": [1]}])",
              "node 1 is in a cycle"},
             {"/nodes/0/mesh", "1", "nodes[0].mesh is out of range"},
             {"/nodes/0/scale", "[1, null, 1]", "nodes[0].scale[1] must be a finite number"},
             {"/nodes/0/matrix", "[1,0,0,7, 0,1,0,0, 0,0,1,0, 0,0,0,1]", "column by column"},
             {"/accessors/0/count", "3", "the index 3, which is out of range"},
             {"/accessors/0/count", "5", "accessors[0] runs past the end"},
             {"/accessors/0/count", "-1", "must be a whole number"},
             {"/accessors/0/count", "4e9", "more than the limit"},
             {"/accessors/1/count", "3e9", "over the limit of 4000000 triangles"},
             {"/accessors/1/count", "5", "not whole triangles"},
             {"/accessors/1/componentType", "5126", "must be of unsigned integers"},
             {"/accessors/0/componentType", "5130", "5130 is not supported"},
             {"/bufferViews/1/byteOffset", "50", "bufferViews[1] runs past the end"},
             {"/buffers/0/byteLength", "61", "cut off: it has 60 of its 61 bytes"},
             {"/buffers/0/uri", R"("other%20data.bin")", "maps/other data.bin, which is missing"},
             {"/buffers/0/uri", R"("data:;base64,!!")", "not valid base64"},
         }) {
        EXPECT_THAT(
            Gltf{}.set(fault.pointer, fault.value).error(),
            AllOf(HasSubstr("maps/a.gltf: "), HasSubstr(fault.cause), Not(HasSubstr("\n"))));
    }
    Gltf file;
    file.data.replace(4, 4, bytes_of<float>({std::nanf("")}));
    EXPECT_THAT(file.error(), HasSubstr("not a finite number"));
    file.data = "version https://git-lfs.github.com/spec/v1\n";
    EXPECT_THAT(file.error(), HasSubstr("maps/data.bin is a Git LFS pointer"));
}

TEST(Gltf, AFileCutAnywhereSaysSo) {
    for (const std::string& whole : {Gltf{}.as_glb(), Gltf{}.root.dump()}) {
        for (std::size_t size = 4; size < whole.size(); ++size) {
            ASSERT_THAT(import_error("a.glb", whole.substr(0, size)), HasSubstr("cut off")) << size;
        }
    }
}

TEST(Gltf, NothingOutsideTheFolderIsEvenAskedFor) {
    for (const std::string uri :
         {"../data.bin", "sub/../../data.bin", "%2e%2e%2fdata.bin", "..\\data.bin", "/data.bin",
          "C:\\data.bin", "file:///data.bin", "https://example.invalid/data.bin",
          "//example.invalid/data.bin", "data.bin%00.png", ""}) {
        Gltf file;
        file.root["buffers"][0]["uri"] = uri;
        std::vector<std::string> asked;
        const FileSource files = [&](const std::string& path) {
            asked.push_back(path);
            return to_bytes(as_bytes(file.root.dump()));
        };
        EXPECT_THAT(error_from([&] { import_mesh_file("maps/a.gltf", files, {}); }),
                    HasSubstr("not a file in the level's folder"))
            << uri;
        EXPECT_THAT(asked, ElementsAre("maps/a.gltf"));
    }
}

TEST(GltfMarkers, RolesAreInheritedAndAMarkersMeshIsLeftOut) {
    Gltf file;
    file.set("/nodes", R"([
        {"name": "Vines sortie:decoration", "mesh": 0, "skin": 0, "children": [1, 2]},
        {"mesh": 0},
        {"extras": {"sortie_kind": "collision_only"}, "mesh": 0},
        {"name": "sortie:player_spawn", "mesh": 0},
        {"name": "ladder", "mesh": 0}])");
    const Imported level = file.read();
    EXPECT_THAT(level.geometry.roles,
                ElementsAre(Role::collision_only, Role::collision_only, Role::solid, Role::solid));
    EXPECT_EQ(level.markers.size(), 1);
}

TEST(GltfMarkers, NamesExtrasAndParentsFillInTheFields) {
    Gltf file;
    file.set("/nodes", R"([
        {"name": "player_spawn.001", "translation": [1, 2, 3], "rotation": [0, 1, 0, 1]},
        {"name": "sortie:encounter:gate", "extras": {"sortie_radius": 8, "other": 1}, "children": [2]},
        {"name": "Sniper", "extras": {"sortie_kind": "enemy_spawn", "sortie_definition": "sniper"}},
        {"name": "sortie:prop:barrel.002"}])");
    const std::vector<PlacedMarker> markers = file.read({.scale = 2}).markers;

    ASSERT_EQ(markers.size(), 4);
    EXPECT_EQ(markers[0].marker.position, (Vec3{2, 4, 6}));
    EXPECT_FLOAT_EQ(markers[0].marker.yaw, 90);
    EXPECT_EQ(markers[1].marker.name, "gate");
    EXPECT_EQ(markers[1].marker.radius, 8);
    EXPECT_EQ(markers[2].marker.group, "gate");
    EXPECT_EQ(markers[2].marker.definition, "sniper");
    EXPECT_EQ(markers[3].marker.definition, "barrel");
    EXPECT_EQ(file.read({.up = UpAxis::z}).markers[0].marker.position, (Vec3{1, 3, -2}));

    EXPECT_THAT(Gltf{file}.set("/nodes/2/extras/sortie_raduis", "1").error(),
                AllOf(HasSubstr("node 2 'Sniper'"), HasSubstr("did you mean 'radius'?")));
    EXPECT_THAT(Gltf{file}.set("/nodes/3/name", R"("sortie:hazzard")").error(),
                HasSubstr("did you mean 'hazard'?"));
}

TEST(GltfMarkers, ALaddersRotationAndScaleGiveItsYawAndHeight) {
    Gltf file;
    file.set("/nodes", R"([
        {"rotation": [0, 1, 0, 1], "scale": [1, 2, 1], "children": [1]},
        {"name": "sortie:ladder", "scale": [1, 3, 5]},
        {"name": "sortie:ladder", "translation": [0, 4, 0], "scale": [1, -3, 1]},
        {"name": "sortie:ladder", "scale": [1, 3, 1], "extras": {"sortie_height": 7}}])");
    const std::vector<PlacedMarker> markers = file.read({.scale = 2}).markers;

    ASSERT_EQ(markers.size(), 3);
    EXPECT_FLOAT_EQ(markers[0].marker.yaw, 90);
    EXPECT_FLOAT_EQ(markers[0].marker.height, 12);
    EXPECT_FLOAT_EQ(markers[1].marker.position.y, 2);
    EXPECT_FLOAT_EQ(markers[1].marker.height, 6);
    EXPECT_FLOAT_EQ(markers[2].marker.height, 7);
}

TEST(GltfMarkers, NumberedCopiesKeepTheirKindAndOtherNamesAreLeftAlone) {
    Gltf file;
    file.set("/nodes", R"([{"name": "player_spawn_2", "children": []}, {"name": "sortie:hazard3"},
        {"name": "ladder_top"}, {"name": "Light"}, {"name": "12"}])");
    const std::vector<PlacedMarker> markers = file.read().markers;
    ASSERT_EQ(markers.size(), 2);
    EXPECT_EQ(markers[0].marker.kind, "player_spawn");
    EXPECT_EQ(markers[1].marker.kind, "hazard");
}

TEST(GltfMarkers, APropertyOnANodeThatIsNoMarkerIsRefused) {
    EXPECT_THAT(Gltf{}.set("/nodes/0/extras/sortie_knid", R"("decoration")").error(),
                HasSubstr("node 0: it has the property 'sortie_knid' but is no marker"));
}

TEST(GltfMarkers, ALevelInCentimetresIsToldItsScaleRatherThanThatALightIsOutOfRange) {
    Gltf file;
    file.set("/nodes", R"([{"mesh": 0, "scale": [1e4, 1e4, 1e4]},
        {"name": "sortie:light", "translation": [19000, 300, 0]}])");
    const FileSource files = source_of({{"a.glb", file.as_glb()}});
    EXPECT_THAT(error_from([&] { bake_level("a.glb", files, {}); }), HasSubstr("--scale 0.01"));
}

TEST(GltfMarkers, PunctualLightsBecomeMarkers) {
    Gltf file;
    file.set("/extensions/KHR_lights_punctual/lights", R"([{"type": "directional"},
        {"type": "spot", "color": [1, 0.5, 0], "intensity": 40, "range": 12,
         "spot": {"outerConeAngle": 0.5235988}}])");
    file.set("/nodes", R"([{"name": "light", "extensions": {"KHR_lights_punctual": {"light": 0}}},
        {"extensions": {"KHR_lights_punctual": {"light": 1}}, "rotation": [-1, 0, 0, 1]}])");
    const Imported level = file.read();

    ASSERT_EQ(level.markers.size(), 2);
    EXPECT_EQ(level.markers[0].marker.kind, "sun");
    EXPECT_NEAR(std::abs(level.markers[0].marker.yaw), 180, 1e-3);
    const Marker& light = level.markers[1].marker;
    EXPECT_EQ(light.kind, "light");
    EXPECT_EQ(light.colour, (Vec3{1, 0.5F, 0}));
    EXPECT_EQ(light.intensity, 40);
    EXPECT_EQ(light.radius, 12);
    EXPECT_NEAR(light.cone, 30, 1e-3);
    EXPECT_NEAR(light.pitch, -90, 1e-3);
}

/// Describes each marker as "KIND NAME/DEFINITION/GROUP".
std::vector<std::string> markers_from(const std::string& nodes) {
    std::vector<std::string> described;
    for (const PlacedMarker& placed : Gltf{}.set("/nodes", nodes).read().markers) {
        const Marker& m = placed.marker;
        described.push_back(fmt::format("{} {}/{}/{}", m.kind, m.name, m.definition, m.group));
    }
    return described;
}

TEST(GltfMarkers, ALightOfIntensityZeroIsBlackUnlessAnExtraLightsIt) {
    Gltf file;
    file.set("/extensions/KHR_lights_punctual/lights",
             R"([{"type": "directional", "intensity": 0}])");
    file.set("/nodes/0/extensions/KHR_lights_punctual/light", "0");
    EXPECT_EQ(file.read().markers.at(0).marker.colour, Vec3{});
    file.set("/nodes/0/extras/sortie_intensity", "40");
    EXPECT_EQ(file.read().markers.at(0).marker.colour, (Vec3{1, 1, 1}));
}

TEST(GltfMarkers, TagsMayBeSpeltWithoutColonsAndCarryGodotsSuffixes) {
    EXPECT_THAT(
        markers_from(
            R"([{"name": "sortie_player_spawn_001"}, {"name": "sortie_encounter_back_yard"},
        {"name": "sortie_enemy_spawn_back_yard2"}, {"name": "sortie-enemy-brawler"},
        {"name": "sortie:prop:barrel-rigid.001"}, {"name": "sortie:prop:wagon_wheel"},
        {"name": "player_spawn-noimp"}])"),
        ElementsAre("player_spawn //", "encounter back_yard//", "enemy_spawn //back_yard",
                    "enemy /brawler/", "prop /barrel/", "prop /wagon_wheel/", "player_spawn //"));
    for (const char* name : {"sortie:collision_only-colonly", "Roof_sortie_collision_only$Col2"}) {
        Gltf file;
        file.root["nodes"][0]["name"] = name;
        EXPECT_THAT(file.read().geometry.roles,
                    ElementsAre(Role::collision_only, Role::collision_only))
            << name;
    }
}

TEST(GltfMarkers, ANameThatIsNearlyATagIsAWarning) {
    const auto warnings_for = [](const char* name) {
        Gltf file;
        file.root["nodes"][0]["name"] = name;
        return file.read().warnings;
    };
    for (const char* name : {"sortiedecoration", "sortieencounteryard", "sortie_plyer_spawn",
                             "Sortie_Door", "sorite:enemy:brawler"}) {
        EXPECT_THAT(warnings_for(name),
                    ElementsAre(AllOf(HasSubstr(name), HasSubstr("sortie_KIND_LABEL"))));
    }
    for (const char* name : {"Sortie", "sortie_arena", "short_ladder", "Armature:door"}) {
        EXPECT_THAT(warnings_for(name), ::testing::IsEmpty()) << name;
    }
}

TEST(GltfMarkers, CopiesGetNamesOfTheirOwnAndKeepTheirChildren) {
    EXPECT_THAT(markers_from(R"([{"name": "sortie:encounter:yard.001", "children": [1]},
        {"name": "sortie:enemy_spawn.001"}, {"name": "sortie:encounter:yard"},
        {"name": "sortie:enemy_spawn:yard.001"}, {"name": "sortie:checkpoint:cp"}, {"name": "sortie:checkpoint:cp"}])"),
                ElementsAre("encounter yard.001//", "enemy_spawn //yard.001", "encounter yard//",
                            "enemy_spawn //yard", "checkpoint cp//", "checkpoint cp.001//"));
}

TEST(Gltf, WhatIsHiddenIsLeftOutUnlessItIsThereToCollide) {
    Gltf file;
    file.set("/extensionsRequired", R"(["KHR_node_visibility"])");
    file.set("/extensions/KHR_lights_punctual/lights", R"([{"type": "point"}])");
    file.set("/nodes", R"([{"mesh": 0},
        {"extensions": {"KHR_node_visibility": {"visible": false}}, "children": [2, 3, 4, 5, 6]},
        {"mesh": 0, "extensions": {"KHR_node_visibility": {"visible": true}}},
        {"extensions": {"KHR_lights_punctual": {"light": 0}}},
        {"name": "sortie:player_spawn"}, {"mesh": 0, "name": "sortie:solid"}, {"mesh": 0, "name": "Ramp-colonly"},
        {"name": "Sketch-noimp", "children": [8]}, {"mesh": 0}, {"mesh": 0, "name": "Paths-navmesh"}])");
    const Imported level = file.read();
    EXPECT_EQ(level.geometry.mesh.triangles.size(), 3 * 2);
    ASSERT_EQ(level.markers.size(), 1);
    EXPECT_EQ(level.markers[0].marker.kind, "player_spawn");
    EXPECT_THAT(level.warnings, ElementsAre(HasSubstr("left out: 3")));
}

TEST(Gltf, ADoubleSidedSheetFacesUpHoweverItIsMirroredButASolidKeepsItsUnderside) {
    Gltf file;
    file.set("/nodes/0/scale", "[1, -1, 1]").set("/materials", "[{}]");
    file.primitive()["material"] = 0;
    EXPECT_EQ(upward_area(file.mesh()), -4);
    file.set("/materials/0/doubleSided", "true");
    EXPECT_EQ(upward_area(file.mesh()), 4);

    const std::vector<float> tetrahedron{0, 0, 0, 0, 0, 2, 2, 0, 0, 0, 2, 0};
    file.primitive()["attributes"]["POSITION"] =
        file.add_accessor(bytes_of(tetrahedron), 5126, "VEC3", 4);
    file.primitive()["indices"] =
        file.add_accessor({0, 2, 1, 0, 1, 3, 1, 2, 3, 2, 0, 3}, 5121, "SCALAR", 12);
    EXPECT_EQ(upward_area(file.mesh()), 0);
}

TEST(Gltf, ALaterMinorVersionIsReadUnlessTheFileNeedsIt) {
    Gltf file;
    file.set("/asset", R"({"version": "2.1", "minVersion": "2.0"})");
    expect_the_square(file.mesh());
    EXPECT_THAT(file.set("/asset/minVersion", R"("2.1")").error(),
                HasSubstr("minVersion asks for glTF 2.1"));
}

TEST(Gltf, APacksKindsAndKeysComeFromNamesAndExtras) {
    const BakeOptions options{
        .pack_markers = {
            {"nest", {{"worth", MarkerKeyType::integer}, {"armed", MarkerKeyType::boolean}}},
            {"pad_1", {}}}};
    Gltf file;
    file.set("/nodes", R"([{"mesh": 0},
        {"name": "sortie:nest:east", "extras": {"sortie_worth": 5, "sortie_armed": true}},
        {"name": "sortie_nest_west"}, {"name": "nest.001"}, {"name": "sortie:pad_1"}])");
    const std::vector<PlacedMarker> placed = file.read(options).markers;
    std::vector<std::string> labels;
    labels.reserve(placed.size());
    for (const PlacedMarker& each : placed)
        labels.push_back(each.marker.kind + ":" + each.marker.name);
    ASSERT_THAT(labels, ElementsAre("nest:east", "nest:west", "nest:", "pad_1:"));
    EXPECT_THAT(placed[0].marker.keys,
                ElementsAre(MarkerKey{"armed", true}, MarkerKey{"worth", 5.0}));

    EXPECT_THAT(file.error(), HasSubstr("there is no kind 'nest'"));
    file.set("/nodes/1/extras/sortie_worth", R"("five")");
    EXPECT_THAT(error_from([&] { file.read(options); }),
                AllOf(HasSubstr("sortie:nest:east"), HasSubstr("'worth' must be a whole number")));
}

}  // namespace
}  // namespace sortie::testing
