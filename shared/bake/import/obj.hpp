#pragma once

#include "shared/bake/import/imported.hpp"

namespace sortie {

/// Reads a Wavefront OBJ file's faces. Throws an InputError that names the file and line.
Imported import_obj(const std::string& path, ByteView contents, const PackMarkers& declared);

}  // namespace sortie
