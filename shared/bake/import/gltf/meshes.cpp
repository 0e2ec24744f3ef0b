#include "shared/bake/import/gltf/meshes.hpp"

#include <numeric>

#include <fmt/core.h>

namespace sortie::gltf {
namespace {

constexpr std::size_t list_mode = 4;  // Lower modes are points and lines.
constexpr std::size_t strip_mode = 5;
constexpr std::size_t fan_mode = 6;
constexpr std::uint32_t uncopied = ~0U;

std::size_t mode_of(const JsonValue& primitive) {
    const std::size_t mode = primitive["mode"].whole_or(list_mode);
    if (mode > fan_mode) primitive["mode"].refuse(fmt::format("{} is not supported", mode));
    return mode;
}

bool has_faces(const JsonValue& primitive) {
    return mode_of(primitive) >= list_mode && primitive["attributes"]["POSITION"];
}

std::size_t triangles_in(std::size_t corners, std::size_t mode) {
    if (mode == list_mode) return corners / 3;
    return corners < 3 ? 0 : corners - 2;
}

/// Where in a primitive's indices the corners of one of its triangles are.
std::array<std::size_t, 3> corners_of(std::size_t triangle, std::size_t mode) {
    const std::size_t i = triangle;
    if (mode == strip_mode) return {i, i + 1 + i % 2, i + 2 - i % 2};
    if (mode == fan_mode) return {0, i + 1, i + 2};
    return {3 * i, 3 * i + 1, 3 * i + 2};
}

}  // namespace

std::size_t Meshes::triangle_count(const JsonValue& index) {
    const JsonValue primitives = root_["meshes"].named_by(index)["primitives"];
    const auto [entry, fresh] = triangle_counts_.try_emplace(index.whole(), 0);
    for (std::size_t i = 0; fresh && i < primitives.size(); ++i) {
        const JsonValue primitive = primitives.item(i);
        if (!has_faces(primitive)) continue;
        const JsonValue corners =
            primitive["indices"] ? primitive["indices"] : primitive["attributes"]["POSITION"];
        entry->second += triangles_in(accessors_.count(corners), mode_of(primitive));
    }
    return entry->second;
}

const Mesh& Meshes::read(const JsonValue& index) {
    const JsonValue primitives = root_["meshes"].named_by(index)["primitives"];
    const auto [entry, fresh] = meshes_.try_emplace(index.whole());
    Mesh& mesh = entry->second;
    if (!fresh) return mesh;
    std::vector<bool> double_sided;
    for (std::size_t i = 0; i < primitives.size(); ++i) {
        if (has_faces(primitives.item(i))) {
            add_primitive(primitives.item(i), mesh);
            double_sided.resize(mesh.triangles.size(), is_double_sided(primitives.item(i)));
        } else {
            ++skipped_;
        }
    }
    sheets_.try_emplace(index.whole(), mesh, std::move(double_sided));
    return mesh;
}

/// Materials may have been stripped from the file, and the default one is single-sided.
bool Meshes::is_double_sided(const JsonValue& primitive) const {
    const JsonValue materials = root_["materials"];
    const double index = primitive["material"].number_or(-1);
    if (index < 0 || index >= static_cast<double>(materials.size())) return false;
    return materials.item(static_cast<std::size_t>(index))["doubleSided"].is_true();
}

Meshes::Positions& Meshes::positions_of(const JsonValue& primitive) {
    const JsonValue index = primitive["attributes"]["POSITION"];
    const JsonValue draco = primitive["extensions"]["KHR_draco_mesh_compression"];
    if (draco && !root_["accessors"].named_by(index)["bufferView"]) {
        draco.refuse("is not supported; export without Draco compression");
    }
    const auto [entry, fresh] = positions_.try_emplace(index.whole());
    if (fresh) {
        entry->second.numbers = accessors_.vectors(index, 3);
        entry->second.copies.assign(entry->second.numbers.size() / 3, uncopied);
    }
    return entry->second;
}

void Meshes::add_primitive(const JsonValue& primitive, Mesh& mesh) {
    Positions& positions = positions_of(primitive);
    std::vector<std::uint32_t> indices;
    if (primitive["indices"]) {
        indices = accessors_.indices(primitive["indices"]);
    } else {
        indices.resize(positions.copies.size());
        std::iota(indices.begin(), indices.end(), 0U);
    }
    const std::size_t mode = mode_of(primitive);
    if (mode == list_mode && indices.size() % 3 != 0) {
        primitive.refuse(
            fmt::format("has {} corners, which is not whole triangles", indices.size()));
    }

    for (const std::size_t index : indices) {
        if (index >= positions.copies.size()) {
            primitive.refuse(fmt::format(
                "has the index {}, which is out of range: there are {} vertices; export it again",
                index, positions.copies.size()));
        }
        if (positions.copies[index] != uncopied) continue;
        positions.copies[index] = static_cast<std::uint32_t>(mesh.vertices.size());
        const float* numbers = &positions.numbers[3 * index];
        mesh.vertices.push_back({numbers[0], numbers[1], numbers[2]});
    }
    const auto copy_of = [&](std::size_t corner) { return positions.copies[indices[corner]]; };
    for (std::size_t i = 0; i < triangles_in(indices.size(), mode); ++i) {
        const auto [a, b, c] = corners_of(i, mode);
        mesh.triangles.push_back({copy_of(a), copy_of(b), copy_of(c)});
    }
    for (const std::uint32_t index : indices) positions.copies[index] = uncopied;
}

}  // namespace sortie::gltf
