#pragma once

#include "shared/bake/import/imported.hpp"

namespace sortie {

/// Reads a mesh file of any supported format, and the marker file beside it. Throws InputError.
Imported import_mesh_file(const std::string& path, const FileSource& files,
                          const BakeOptions& options);

/// Throws InputError if a file is empty or only stands in for the real one.
void check_is_real_file(const std::string& path, ByteView contents);

}  // namespace sortie
