#include "shared/bake/import/gltf/buffers.hpp"

#include <algorithm>
#include <charconv>

#include <meshoptimizer.h>
#include <sodium/utils.h>

#include "shared/bake/import/mesh_file.hpp"
#include "shared/bake/import/tags.hpp"
#include "shared/core/error.hpp"

namespace sortie::gltf {
namespace {

Bytes decode_data_uri(const JsonValue& uri) {
    constexpr std::string_view marker = ";base64,";
    const std::size_t start = uri.text().find(marker);
    if (start == std::string_view::npos) uri.refuse("is a data URI that is not in base64");
    const std::string_view digits = uri.text().substr(start + marker.size());

    Bytes bytes(digits.size() / 4 * 3 + 3);
    std::size_t size = 0;
    if (sodium_base642bin(bytes.data(), bytes.size(), digits.data(), digits.size(), "=\r\n ", &size,
                          nullptr, sodium_base64_VARIANT_ORIGINAL_NO_PADDING) != 0) {
        uri.refuse("is not valid base64; export it again");
    }
    bytes.resize(size);
    return bytes;
}

std::string undo_percent_escapes(std::string_view text) {
    std::string plain;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const std::string_view digits = text.substr(i + 1, 2);
        std::uint8_t byte = 0;
        const char* const end = digits.data() + digits.size();
        const bool escape = text[i] == '%' && digits.size() == 2 &&
                            std::from_chars(&digits.front(), end, byte, 16).ptr == end;
        plain += escape ? static_cast<char>(byte) : text[i];
        if (escape) i += 2;
    }
    return plain;
}

/// Refuses anything but a file in the glTF file's own folder, or below it.
std::filesystem::path local_path(const JsonValue& uri) {
    constexpr std::size_t longest = 1024;
    if (uri.text().size() > longest) uri.refuse(fmt::format("is longer than {} bytes", longest));
    std::string name = undo_percent_escapes(uri.text());
    std::ranges::replace(name, '\\', '/');
    std::filesystem::path path = std::filesystem::path{name}.lexically_normal();
    const bool plain_name = name.find_first_of(std::string_view{":\0", 2}) == std::string::npos;
    if (!plain_name || path.empty() || path.has_root_path() || *path.begin() == "..") {
        uri.refuse(fmt::format(
            "is '{}', which is not a file in the level's folder; put it there, or export as .glb",
            uri.text()));
    }
    return path;
}

/// The decoders assert these rules instead of reporting them.
bool is_decodable(std::string_view mode, std::string_view filter, std::size_t count,
                  std::size_t stride) {
    const bool unfiltered = filter.empty() || filter == "NONE";
    if (mode == "TRIANGLES" || mode == "INDICES") {
        return unfiltered && (stride == 2 || stride == 4) && (mode == "INDICES" || count % 3 == 0);
    }
    const bool filter_fits = unfiltered || filter == "EXPONENTIAL" ||
                             (filter == "QUATERNION" && stride == 8) ||
                             (filter == "OCTAHEDRAL" && stride <= 8);
    return mode == "ATTRIBUTES" && filter_fits && stride > 0 && stride <= 256 && stride % 4 == 0;
}

}  // namespace

Buffers::Buffers(JsonValue root, ByteView embedded, std::filesystem::path folder, FileSource files)
    : root_(std::move(root)),
      embedded_(embedded),
      folder_(std::move(folder)),
      files_(std::move(files)) {}

ByteView Buffers::view(const JsonValue& index) {
    const JsonValue view = root_["bufferViews"].named_by(index);
    const JsonValue compressed = view["extensions"]["EXT_meshopt_compression"];
    if (!compressed) return slice(view);
    if (!decompressed_.contains(index.whole()))
        decompressed_[index.whole()] = decompress(compressed);
    return decompressed_[index.whole()];
}

ByteView Buffers::slice(const JsonValue& range) {
    const ByteView bytes = buffer(range["buffer"]);
    const std::size_t offset = range["byteOffset"].whole_or(0);
    const std::size_t length = range["byteLength"].whole();
    if (offset + length > bytes.size()) range.refuse("runs past the end of its buffer");
    return bytes.subspan(offset, length);
}

ByteView Buffers::buffer(const JsonValue& index) {
    const JsonValue buffer = root_["buffers"].named_by(index);
    const std::size_t length = buffer["byteLength"].whole();
    ByteView bytes = embedded_;
    if (buffer["uri"]) {
        if (!loaded_.contains(index.whole())) loaded_[index.whole()] = load(buffer["uri"]);
        bytes = loaded_[index.whole()];
    } else if (index.whole() != 0 || embedded_.empty()) {
        buffer.refuse("has no data; export it again");
    }
    if (bytes.size() < length) {
        buffer.refuse(fmt::format("is cut off: it has {} of its {} bytes; export it again",
                                  bytes.size(), length));
    }
    return bytes.first(length);
}

Bytes Buffers::load(const JsonValue& uri) {
    if (lower_case(uri.text().substr(0, 5)) == "data:") return decode_data_uri(uri);
    const std::string path = (folder_ / local_path(uri)).string();
    std::optional<Bytes> contents = files_(path);
    if (!contents) uri.refuse(fmt::format("names {}, which is missing; copy it there", path));
    check_is_real_file(path, *contents);
    spend(contents->size());
    return *std::move(contents);
}

Bytes Buffers::decompress(const JsonValue& compressed) {
    const std::string_view mode = compressed["mode"].text();
    const std::string_view filter = compressed["filter"].text();
    const std::size_t count = compressed["count"].whole();
    const std::size_t stride = compressed["byteStride"].whole();
    if (count == 0 || !is_decodable(mode, filter, count, stride)) {
        compressed.refuse("has a mode, filter, count and stride that do not go together");
    }
    const ByteView source = slice(compressed);
    spend(count * stride);

    auto* decode = meshopt_decodeVertexBuffer;
    if (mode == "TRIANGLES") decode = meshopt_decodeIndexBuffer;
    if (mode == "INDICES") decode = meshopt_decodeIndexSequence;
    Bytes bytes(count * stride);
    if (decode(bytes.data(), count, stride, source.data(), source.size()) != 0) {
        compressed.refuse("cannot be decoded; export it again, or without compression");
    }
    if (filter == "EXPONENTIAL") meshopt_decodeFilterExp(bytes.data(), count, stride);
    if (filter == "QUATERNION") meshopt_decodeFilterQuat(bytes.data(), count, stride);
    if (filter == "OCTAHEDRAL") meshopt_decodeFilterOct(bytes.data(), count, stride);
    return bytes;
}

void Buffers::spend(std::size_t bytes) {
    if (bytes > bytes_left_) {
        throw InputError{"the buffers are over the limit of {} bytes; export a simpler mesh",
                         max_mesh_bytes};
    }
    bytes_left_ -= bytes;
}

}  // namespace sortie::gltf
