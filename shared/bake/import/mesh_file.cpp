#include "shared/bake/import/mesh_file.hpp"

#include <filesystem>

#include "shared/bake/import/copies.hpp"
#include "shared/bake/import/gltf/gltf.hpp"
#include "shared/bake/import/marker_file.hpp"
#include "shared/bake/import/obj.hpp"
#include "shared/bake/import/tags.hpp"
#include "shared/core/error.hpp"
#include "shared/core/text.hpp"

namespace sortie {
namespace {

Imported import_mesh(const std::string& path, const FileSource& files, const BakeOptions& options,
                     Faults& faults) {
    const std::optional<Bytes> contents = files(path);
    if (!contents) throw InputError{"cannot read {}: No such file or directory", path};
    check_is_real_file(path, *contents);
    if (is_baked_level(*contents)) {
        throw InputError{"{} is already baked; give the mesh that it was baked from", path};
    }

    const std::string extension = lower_case(std::filesystem::path{path}.extension().string());
    if (extension == ".gltf" || extension == ".glb" || is_glb(*contents)) {
        return import_gltf(path, *contents, files, options, faults);
    }
    if (extension == ".obj") return import_obj(path, *contents, options.pack_markers);
    throw InputError{"{}: {} is not a format that Sortie reads; export as .obj, .gltf or .glb",
                     path, extension.empty() ? "a file with no extension" : extension};
}

std::string beside(const std::string& path, std::string_view extension) {
    return std::filesystem::path{path}.replace_extension(extension).string();
}

bool holds_markers(const std::string& path, const FileSource& files) {
    try {
        const std::optional<Bytes> contents = files(path);
        return contents && decode_text(*contents).find("[[marker]]") != std::string::npos;
    } catch (const InputError&) {
        return false;  // The level does not need this file.
    }
}

/// Markers under a name that is nearly right would otherwise be left out in silence.
void warn_of_misnamed_markers(const std::string& path, const FileSource& files,
                              std::vector<std::string>& warnings) {
    for (const std::string& name :
         {beside(path, ".toml"), beside(path, ".marker.toml"), beside(path, ".markers.toml.txt"),
          path + ".toml", path + ".markers.toml"}) {
        if (!holds_markers(name, files)) continue;
        warnings.push_back(fmt::format("the markers in {} are not read; rename it to {}", name,
                                       marker_file_names(path).front()));
    }
}

void add_marker_file(const std::string& path, const FileSource& files, const PackMarkers& declared,
                     Imported& imported, Faults& faults) {
    for (const std::string& name : marker_file_names(path)) {
        const std::optional<Bytes> contents = files(name);
        if (!contents) continue;
        if (!contents->empty()) check_is_real_file(name, *contents);
        const std::vector<PlacedMarker> markers =
            read_marker_file(name, *contents, declared, faults);
        if (markers.empty()) imported.warnings.push_back(name + " holds no markers");
        imported.markers.insert(imported.markers.end(), markers.begin(), markers.end());
        return;
    }
    warn_of_misnamed_markers(path, files, imported.warnings);
}

}  // namespace

Imported import_mesh_file(const std::string& path, const FileSource& files,
                          const BakeOptions& options) {
    Faults faults;
    Imported imported = import_mesh(path, files, options, faults);
    const std::size_t from_mesh = imported.markers.size();
    add_marker_file(path, files, options.pack_markers, imported, faults);
    regroup_copies(imported.markers, from_mesh);
    // No bake follows a fault, so those that it would have found are listed with it.
    if (faults.count() > 0)
        checked_markers(imported.markers, options.pack_markers, std::move(faults));
    return imported;
}

void check_is_real_file(const std::string& path, ByteView contents) {
    if (contents.empty()) throw InputError{"{} is empty; export it again", path};
    if (as_text(contents).starts_with("version https://git-lfs.github.com/spec/")) {
        throw InputError{"{} is a Git LFS pointer, not the file itself; run 'git lfs pull'", path};
    }
}

}  // namespace sortie
