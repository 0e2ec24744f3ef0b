#pragma once

#include "shared/bake/import/imported.hpp"

namespace sortie {

/// Fills in the keys that `entry` has, and leaves the others as they are.
void read_marker(const Node& entry, Marker& marker, Faults& faults);

/// The [[marker]] entries of a TOML file. Throws an InputError that lists every fault.
std::vector<PlacedMarker> read_marker_file(const std::string& path, ByteView contents);

}  // namespace sortie
