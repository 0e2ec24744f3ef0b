#pragma once

#include "shared/bake/import/gltf/buffers.hpp"

namespace sortie::gltf {

/// Reads accessors of any layout: strided, sparse, quantised or compressed.
class Accessors {
public:
    /// The limit is for all accessors together, since any number can share the same bytes.
    static constexpr std::size_t max_numbers = 64'000'000;

    Accessors(JsonValue root, Buffers buffers)
        : root_(std::move(root)), buffers_(std::move(buffers)) {}

    /// Counts the elements in the accessor that `index` names, without reading it.
    std::size_t count(const JsonValue& index) const;

    /// Reads `width` finite numbers for each element.
    std::vector<float> vectors(const JsonValue& index, std::size_t width);
    std::vector<std::uint32_t> indices(const JsonValue& index);

private:
    struct Layout;

    template <class Number>
    std::vector<Number> read(const JsonValue& accessor, const Layout& layout);
    template <class Number>
    std::vector<Number> read_stored(const JsonValue& source, const Layout& layout);

    JsonValue root_;
    Buffers buffers_;
    std::size_t numbers_left_ = max_numbers;
};

}  // namespace sortie::gltf
