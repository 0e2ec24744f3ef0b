#include "shared/bake/import/gltf/gltf.hpp"

#include <algorithm>
#include <cstring>

#include "shared/bake/import/gltf/scene.hpp"
#include "shared/core/error.hpp"
#include "shared/core/number_within.hpp"
#include "shared/core/text.hpp"

namespace sortie {
namespace {

using gltf::JsonValue;

constexpr auto supported_extensions = std::to_array<std::string_view>(
    {"EXT_mesh_gpu_instancing", "EXT_meshopt_compression", "KHR_lights_punctual",
     "KHR_mesh_quantization", "KHR_node_visibility"});

/// Extensions with one of these in their names change how a level looks, and never its shape.
constexpr auto cosmetic_words = std::to_array<std::string_view>(
    {"_materials_", "_texture_", "_techniques_", "_lights_", "_packing_", "_xmp"});

struct Chunks {
    ByteView json;
    ByteView binary;
};

std::uint32_t take_word(ByteView& bytes) {
    std::uint32_t word = 0;
    if (bytes.size() < sizeof word) throw InputError{"the file is cut off; export it again"};
    std::memcpy(&word, bytes.data(), sizeof word);
    bytes = bytes.subspan(sizeof word);
    return word;
}

Chunks split_glb(ByteView file) {
    constexpr std::size_t header_size = 12;
    constexpr std::uint32_t json_type = 0x4E4F534A;
    constexpr std::uint32_t binary_type = 0x004E4942;

    ByteView rest = file.subspan(4);
    if (const std::uint32_t version = take_word(rest); version != 2) {
        throw InputError{"GLB version {} is not supported; export as glTF 2.0", version};
    }
    const std::size_t length = take_word(rest);
    if (length > file.size()) {
        throw InputError{"the file is cut off: it has {} of its {} bytes; export it again",
                         file.size(), length};
    }
    rest = rest.first(std::max(length, header_size) - header_size);

    Chunks chunks;
    while (!rest.empty()) {
        const std::size_t size = take_word(rest);
        const std::uint32_t type = take_word(rest);
        if (size > rest.size()) throw InputError{"a chunk is cut off; export it again"};
        if (type == json_type && chunks.json.empty()) chunks.json = rest.first(size);
        if (type == binary_type && chunks.binary.empty()) chunks.binary = rest.first(size);
        rest = rest.subspan(size);
    }
    if (chunks.json.empty()) throw InputError{"the file has no JSON chunk; export it again"};
    return chunks;
}

void check_is_supported(const JsonValue& root) {
    constexpr std::size_t longest_shown = 80;
    const std::string_view version = root["asset"]["version"].text().substr(0, longest_shown);
    if (version.empty()) throw InputError{"this is JSON, but not glTF: it has no asset.version"};
    if (version != "2" && !version.starts_with("2.")) {
        throw InputError{"glTF version {} is not supported; export as glTF 2.0", version};
    }
    const std::string_view least = root["asset"]["minVersion"].text().substr(0, longest_shown);
    if (!least.empty() && !number_within<double>(least, 0, 2)) {
        throw InputError{
            "its minVersion asks for glTF {}, which is not supported; export as glTF 2.0", least};
    }
    const JsonValue required = root["extensionsRequired"];
    for (std::size_t i = 0; i < required.size(); ++i) {
        const std::string_view name = required.item(i).text();
        const auto in_name = [&](std::string_view word) {
            return name.find(word) != std::string_view::npos;
        };
        if (std::ranges::count(supported_extensions, name) > 0) continue;
        if (std::ranges::any_of(cosmetic_words, in_name)) continue;
        throw InputError{"the extension {} is not supported; export without it",
                         name.substr(0, longest_shown)};
    }
}

}  // namespace

bool is_glb(ByteView contents) {
    return as_text(contents).starts_with("glTF");
}

Imported import_gltf(const std::string& path, ByteView contents, const FileSource& files,
                     const BakeOptions& options, Faults& faults) {
    try {
        const Chunks chunks = is_glb(contents) ? split_glb(contents) : Chunks{contents};
        const JsonValue root = JsonValue::parse(decode_text(chunks.json));
        check_is_supported(root);
        const auto folder = std::filesystem::path{path}.parent_path();
        gltf::Accessors accessors{root, {root, chunks.binary, folder, files}};
        return gltf::read_scene(path, root, accessors, options, faults);
    } catch (const InputError& error) {
        throw InputError{"{}: {}", path, error.what()};
    }
}

}  // namespace sortie
