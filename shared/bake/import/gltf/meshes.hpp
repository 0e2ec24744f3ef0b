#pragma once

#include "shared/bake/import/gltf/accessors.hpp"
#include "shared/bake/import/gltf/sheets.hpp"

namespace sortie::gltf {

/// A file's meshes as triangles. Each is read once, however many nodes use it.
class Meshes {
public:
    Meshes(JsonValue root, Accessors& accessors) : root_(std::move(root)), accessors_(accessors) {}

    /// Counts the triangles of the mesh that `index` names, from the JSON alone.
    std::size_t triangle_count(const JsonValue& index);

    const Mesh& read(const JsonValue& index);
    /// The mesh must have been read.
    const Sheets& sheets(const JsonValue& index) const { return sheets_.at(index.whole()); }

    /// How many primitives of points or lines have been passed over.
    std::size_t skipped() const { return skipped_; }

private:
    /// Primitives often share one accessor of positions, and each uses a few of them.
    struct Positions {
        std::vector<float> numbers;
        std::vector<std::uint32_t> copies;  ///< Where the present primitive has put each.
    };

    bool is_double_sided(const JsonValue& primitive) const;
    void add_primitive(const JsonValue& primitive, Mesh& mesh);
    Positions& positions_of(const JsonValue& primitive);

    JsonValue root_;
    Accessors& accessors_;
    std::map<std::size_t, std::size_t> triangle_counts_;
    std::map<std::size_t, Positions> positions_;
    std::map<std::size_t, Mesh> meshes_;
    std::map<std::size_t, Sheets> sheets_;
    std::size_t skipped_ = 0;
};

}  // namespace sortie::gltf
