#include "loaders/levels/open_level.hpp"

#include <array>

#include "loaders/levels/paths.hpp"
#include "shared/core/error.hpp"
#include "shared/core/files.hpp"
#include "shared/core/hash.hpp"

namespace sortie {
namespace {

namespace fs = std::filesystem;

bool begins_as_baked_level(const fs::path& file) {
    std::array<char, 16> start{};
    open_for_reading(file).read(start.data(), start.size());
    return is_baked_level(as_bytes({start.data(), start.size()}));
}

/// The mesh may be a link to anywhere, since the user named it. The files that go with it may not
/// lead out of the folder where it is, or where it points.
std::optional<Bytes> read_companion(const fs::path& mesh, const fs::path& file) {
    std::error_code error;
    const fs::path real = fs::canonical(file, error);
    if (error == std::errc::no_such_file_or_directory) return std::nullopt;
    if (error) throw InputError{"cannot read {}: {}", file.string(), error.message()};
    if (!lies_in(fs::canonical(fs::absolute(mesh).parent_path()), real) &&
        !lies_in(fs::canonical(mesh).parent_path(), real)) {
        throw InputError{"{} is a link out of the level's folder; copy the file in", file.string()};
    }
    return read_file(real, max_mesh_bytes);
}

bool changes_the_bake(const BakeOptions& options) {
    const BakeOptions usual;
    return options.scale != usual.scale || options.up != usual.up || options.bounds ||
           hash_of(options.nav) != hash_of(usual.nav);
}

}  // namespace

BakeResult open_level(const fs::path& file, const BakeOptions& options) {
    if (!begins_as_baked_level(file)) return bake_file(file, options);
    const Bytes contents = read_file(file, max_level_bytes);
    BakeResult result;
    try {
        result.level = decode_level(contents);
        meet_needs(result.level, options, result.warnings);
    } catch (const InputError& error) {
        throw InputError{"{}: {}", file.string(), error.what()};
    }
    if (changes_the_bake(options)) {
        result.warnings.emplace_back("the level is already baked, so the bake flags do nothing");
    }
    return result;
}

BakeResult bake_file(const fs::path& mesh, const BakeOptions& options) {
    const FileSource files = [&](const std::string& path) -> std::optional<Bytes> {
        return path == mesh.string() ? read_file(mesh, max_mesh_bytes) : read_companion(mesh, path);
    };
    return bake_level(mesh.string(), files, options);
}

}  // namespace sortie
