#include "shared/level/baked_level.hpp"

#include <algorithm>
#include <cstring>
#include <functional>

#include "schemas/level_generated.h"
#include "shared/core/error.hpp"
#include "shared/core/hash.hpp"
#include "shared/level/level_check.hpp"
#include "shared/level/markers.hpp"
#include "shared/level/pack_markers.hpp"

namespace sortie {
namespace {

constexpr std::string_view identifier = "SORTIELV";
constexpr std::uint32_t format_version = 2;
/// A level that has nothing newer is written in this format, and so keeps its bytes and its hash.
constexpr std::uint32_t first_format = 1;

/// Follows the identifier, and comes before the FlatBuffer.
struct Header {
    std::uint32_t version = format_version;
    std::uint32_t body_size = 0;
    std::uint64_t body_hash = 0;
};

using Builder = flatbuffers::FlatBufferBuilder;

template <class Stored, class T>
auto write_structs(Builder& builder, const std::vector<T>& values) {
    static_assert(sizeof(Stored) == sizeof(T));
    const auto store = [&](std::size_t i, Stored* stored) {
        *stored = std::bit_cast<Stored>(values[i]);
    };
    return builder.CreateVectorOfStructs<Stored>(values.size(), std::function{store});
}

auto write_tile(Builder& builder, const NavTile& tile) {
    const auto min = std::bit_cast<fb::LevelPoint>(tile.bounds.min);
    const auto max = std::bit_cast<fb::LevelPoint>(tile.bounds.max);
    return fb::CreateLevelTileDirect(builder, tile.x, tile.z, &min, &max, &tile.vertices,
                                     &tile.polygons, &tile.detail_meshes, &tile.detail_vertices,
                                     &tile.detail_triangles, &tile.sealed);
}

/// An empty list is left out, so that a level with nothing newer keeps its bytes.
template <class Stored, class T>
auto write_structs_if_any(Builder& builder, const std::vector<T>& values) {
    using Written = decltype(write_structs<Stored>(builder, values));
    return values.empty() ? Written{} : write_structs<Stored>(builder, values);
}

template <class T, class Write>
auto write_tables(Builder& builder, const std::vector<T>& values, Write write) {
    std::vector<decltype(write(builder, values[0]))> tables;
    tables.reserve(values.size());
    for (const T& value : values) tables.push_back(write(builder, value));
    return builder.CreateVector(tables);
}

auto write_key(Builder& builder, const MarkerKey& key) {
    const auto name = builder.CreateString(key.name);
    const auto* text = std::get_if<std::string>(&key.value);
    const auto stored_text =
        text ? builder.CreateString(*text) : flatbuffers::Offset<flatbuffers::String>{};
    fb::LevelMarkerKeyBuilder table{builder};
    if (const auto* number = std::get_if<double>(&key.value)) table.add_number(*number);
    table.add_name(name);
    table.add_text(stored_text);
    if (const auto* flag = std::get_if<bool>(&key.value)) table.add_flag(*flag);
    return table.Finish();
}

auto write_marker(Builder& builder, const Marker& marker) {
    // Arguments are evaluated in no fixed order, and the bytes must not depend on the compiler.
    const auto kind = builder.CreateString(marker.kind);
    const auto name = builder.CreateString(marker.name);
    const auto definition = builder.CreateString(marker.definition);
    const auto group = builder.CreateString(marker.group);
    const auto weapon = builder.CreateString(marker.weapon);
    const auto item = builder.CreateString(marker.item);
    const auto alert = builder.CreateString(marker.alert);
    flatbuffers::Offset<flatbuffers::Vector<flatbuffers::Offset<fb::LevelMarkerKey>>> keys;
    if (!marker.keys.empty()) keys = write_tables(builder, marker.keys, write_key);
    const auto position = std::bit_cast<fb::LevelPoint>(marker.position);
    const auto colour = std::bit_cast<fb::LevelPoint>(marker.colour);
    const auto vertices = write_structs_if_any<fb::LevelPoint>(builder, marker.mesh.vertices);
    const auto triangles = write_structs_if_any<fb::LevelTriangle>(builder, marker.mesh.triangles);
    flatbuffers::Offset<flatbuffers::String> drive;
    if (!marker.drive.empty()) drive = builder.CreateString(marker.drive);
    const auto size = std::bit_cast<fb::LevelPoint>(marker.size);
    const auto to = std::bit_cast<fb::LevelPoint>(marker.to.value_or(Vec3{}));
    return fb::CreateLevelMarker(
        builder, kind, name, definition, group, &position, marker.yaw, marker.radius, marker.height,
        marker.pitch, marker.cone, &colour, marker.intensity, weapon, item, alert,
        marker.health_scale, keys, marker.size == Vec3{} ? nullptr : &size, vertices, triangles,
        marker.to ? &to : nullptr, marker.speed, marker.wait, marker.health, drive);
}

auto write_navmesh(Builder& builder, const BakedLevel& level) {
    const auto tiles = write_tables(builder, level.tiles, write_tile);
    const auto links = write_structs_if_any<fb::LevelLink>(builder, level.links);
    const auto settings = std::bit_cast<fb::LevelNavSettings>(level.settings);
    const auto origin = std::bit_cast<fb::LevelPoint>(level.tile_origin);
    return fb::CreateLevelNavmesh(builder, &settings, &origin, level.tile_size, tiles, links,
                                  level.has_leaps);
}

bool fits_first_format(const BakedLevel& level) {
    constexpr std::ptrdiff_t first_format_doors = 15;
    return level.links.empty() && !level.has_leaps && level.larger.empty() &&
           std::ranges::count(level.markers, "door", &Marker::kind) <= first_format_doors &&
           std::ranges::none_of(level.markers, [](const Marker& marker) {
               return needs_pack(marker) || marker.has_shape() || marker.to ||
                      find_marker_kind(marker.kind)->needs_tag;
           });
}

/// Copies out of a verified FlatBuffer. Its tables could all point at one large vector, so no more
/// is copied than the file holds.
class Unpacker {
public:
    explicit Unpacker(std::size_t file_size) : bytes_left_(file_size) {}

    BakedLevel level(const fb::LevelFile& file) {
        BakedLevel level = navmesh(file);
        copy(*file.vertices(), level.collision.vertices);
        copy(*file.triangles(), level.collision.triangles);
        for (const auto* stored : *file.markers()) level.markers.push_back(marker(*stored));
        level.air.spacing = file.air_spacing();
        copy(*file.air_nodes(), level.air.nodes);
        level.main_polygon = file.main_polygon();
        if (file.larger() == nullptr) return level;
        for (const auto* stored : *file.larger()) level.larger.push_back(navmesh(*stored));
        return level;
    }

private:
    template <class Stored>
    BakedLevel navmesh(const Stored& stored) {
        BakedLevel level{.settings = std::bit_cast<NavSettings>(*stored.settings()),
                         .tile_origin = std::bit_cast<Vec3>(*stored.tile_origin()),
                         .tile_size = stored.tile_size(),
                         .has_leaps = stored.has_leaps()};
        for (const auto* stored_tile : *stored.tiles()) level.tiles.push_back(tile(*stored_tile));
        if (stored.links() != nullptr) copy(*stored.links(), level.links);
        return level;
    }

    NavTile tile(const fb::LevelTile& stored) {
        NavTile tile{stored.x(),
                     stored.z(),
                     {std::bit_cast<Vec3>(*stored.min()), std::bit_cast<Vec3>(*stored.max())}};
        copy(*stored.vertices(), tile.vertices);
        copy(*stored.polygons(), tile.polygons);
        copy(*stored.detail_meshes(), tile.detail_meshes);
        copy(*stored.detail_vertices(), tile.detail_vertices);
        copy(*stored.detail_triangles(), tile.detail_triangles);
        copy(*stored.sealed(), tile.sealed);
        return tile;
    }

    Marker marker(const fb::LevelMarker& stored) {
        Marker marker{.position = std::bit_cast<Vec3>(*stored.position()),
                      .yaw = stored.yaw(),
                      .radius = stored.radius(),
                      .height = stored.height(),
                      .pitch = stored.pitch(),
                      .cone = stored.cone(),
                      .colour = std::bit_cast<Vec3>(*stored.colour()),
                      .intensity = stored.intensity(),
                      .health_scale = stored.health_scale(),
                      .speed = stored.speed(),
                      .wait = stored.wait(),
                      .health = stored.health()};
        if (stored.size() != nullptr) marker.size = std::bit_cast<Vec3>(*stored.size());
        if (stored.to() != nullptr) marker.to = std::bit_cast<Vec3>(*stored.to());
        if (stored.vertices() != nullptr) copy(*stored.vertices(), marker.mesh.vertices);
        if (stored.triangles() != nullptr) copy(*stored.triangles(), marker.mesh.triangles);
        if (stored.drive() != nullptr) copy(*stored.drive(), marker.drive);
        copy(*stored.kind(), marker.kind);
        copy(*stored.name(), marker.name);
        copy(*stored.definition(), marker.definition);
        copy(*stored.group(), marker.group);
        copy(*stored.weapon(), marker.weapon);
        copy(*stored.item(), marker.item);
        copy(*stored.alert(), marker.alert);
        if (stored.keys() == nullptr) return marker;
        for (const auto* stored_key : *stored.keys()) marker.keys.push_back(key(*stored_key));
        return marker;
    }

    MarkerKey key(const fb::LevelMarkerKey& stored) {
        MarkerKey key;
        copy(*stored.name(), key.name);
        if (stored.text() != nullptr) {
            copy(*stored.text(), key.value.emplace<std::string>());
        } else if (const auto number = stored.number()) {
            key.value = *number;
        } else {
            key.value = stored.flag().value_or(false);
        }
        return key;
    }

    template <class Stored, class Sequence>
    void copy(const Stored& stored, Sequence& values) {
        const std::size_t bytes = stored.size() * sizeof(values[0]);
        if (bytes > bytes_left_) refuse_damaged_level("its parts overlap");
        bytes_left_ -= bytes;
        values.resize(stored.size());
        if (bytes > 0) std::memcpy(static_cast<void*>(values.data()), stored.Data(), bytes);
    }

    std::size_t bytes_left_;
};

ByteView checked_body(ByteView bytes) {
    if (!is_baked_level(bytes)) {
        throw InputError{"not a baked level; make one with 'sortie level bake'"};
    }
    if (bytes.size() > max_level_bytes) {
        throw InputError{"the baked level is over the limit of {} bytes", max_level_bytes};
    }
    if (bytes.size() < identifier.size() + sizeof(Header)) refuse_damaged_level("it is cut short");
    Header header;
    std::memcpy(&header, &bytes[identifier.size()], sizeof header);
    if (header.version < first_format || header.version > format_version) {
        throw InputError{
            "the baked level has format {}, and this build reads up to {}; bake it again",
            header.version, format_version};
    }
    const ByteView body = bytes.subspan(identifier.size() + sizeof header);
    if (body.size() < header.body_size) refuse_damaged_level("it is cut short");
    if (body.size() > header.body_size || hash_bytes(body) != header.body_hash) {
        refuse_damaged_level("its checksum is wrong");
    }
    return body;
}

}  // namespace

Box Mesh::bounds() const {
    Box box;
    for (const Vec3 vertex : vertices) box.include(vertex);
    return box;
}

std::span<const std::uint16_t> NavTile::corners(std::size_t polygon) const {
    const auto slots = std::span{polygons}.subspan(polygon * 2 * max_corners, max_corners);
    return {slots.begin(), std::ranges::find(slots, none)};
}

Bytes encode_level(const BakedLevel& level) {
    Builder builder;
    const auto vertices = write_structs<fb::LevelPoint>(builder, level.collision.vertices);
    const auto triangles = write_structs<fb::LevelTriangle>(builder, level.collision.triangles);
    const auto tiles = write_tables(builder, level.tiles, write_tile);
    const auto markers = write_tables(builder, level.markers, write_marker);
    const auto air = write_structs<fb::LevelAirNode>(builder, level.air.nodes);
    const auto links = write_structs_if_any<fb::LevelLink>(builder, level.links);
    flatbuffers::Offset<flatbuffers::Vector<flatbuffers::Offset<fb::LevelNavmesh>>> larger;
    if (!level.larger.empty()) larger = write_tables(builder, level.larger, write_navmesh);
    const auto settings = std::bit_cast<fb::LevelNavSettings>(level.settings);
    const auto origin = std::bit_cast<fb::LevelPoint>(level.tile_origin);
    builder.Finish(fb::CreateLevelFile(builder, vertices, triangles, &settings, &origin,
                                       level.tile_size, tiles, markers, level.air.spacing, air,
                                       level.main_polygon, links, level.has_leaps, larger));

    const ByteView body{builder.GetBufferPointer(), builder.GetSize()};
    Bytes file(identifier.size() + sizeof(Header) + body.size());
    if (file.size() > max_level_bytes) {
        throw InputError{"the baked level is over the limit of {} bytes; bake a part with --bounds",
                         max_level_bytes};
    }
    const Header header{.version = fits_first_format(level) ? first_format : format_version,
                        .body_size = builder.GetSize(),
                        .body_hash = hash_bytes(body)};
    std::ranges::copy(as_bytes(identifier), file.begin());
    std::memcpy(&file[identifier.size()], &header, sizeof header);
    std::ranges::copy(body, &file[identifier.size() + sizeof header]);
    return file;
}

bool is_baked_level(ByteView bytes) {
    return as_text(bytes).starts_with(identifier);
}

BakedLevel decode_level(ByteView bytes) {
    // A level inside another file may lie at any address, and FlatBuffers needs it aligned.
    const Bytes body = to_bytes(checked_body(bytes));
    constexpr flatbuffers::uoffset_t deepest = 4;
    constexpr flatbuffers::uoffset_t most_tables = 1U << 18U;
    flatbuffers::Verifier verifier{body.data(), body.size(), deepest, most_tables};
    if (!fb::VerifyLevelFileBuffer(verifier)) refuse_damaged_level("its structure is broken");
    BakedLevel level = Unpacker{body.size()}.level(*fb::GetLevelFile(body.data()));
    check_level(level);
    return level;
}

}  // namespace sortie
