#pragma once

// tinygltf cannot open a meshopt-compressed file, loads every buffer and image that a file names,
// and leaves accessors to its caller. So Sortie reads the few parts that it needs from the JSON.

#include "shared/bake/import/imported.hpp"

namespace sortie {

bool is_glb(ByteView contents);

/// Reads glTF 2, as text or as GLB. `files` is asked only for files in the folder of `path`, or
/// below it. Faults in markers go to `faults`; any other throws an InputError that names the file.
Imported import_gltf(const std::string& path, ByteView contents, const FileSource& files,
                     const BakeOptions& options, Faults& faults);

}  // namespace sortie
