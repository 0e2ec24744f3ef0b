#pragma once

#include "shared/bake/import/imported.hpp"

namespace sortie {

/// The names that a mesh's marker file may have. The first is the usual one.
std::array<std::string, 3> marker_file_names(const std::string& mesh);

/// Fills in the keys that `entry` has, and leaves the others as they are.
void read_marker(const Node& entry, PlacedMarker& placed, const PackMarkers& declared,
                 Faults& faults);

/// Call this when the intensity was given. A stored zero means the default, so black stands for
/// off.
void switch_off_if_unlit(Marker& light);

/// Reads the [[marker]] entries of a TOML file.
std::vector<PlacedMarker> read_marker_file(const std::string& path, ByteView contents,
                                           const PackMarkers& declared, Faults& faults);

/// Throws an InputError that lists every fault of the markers, with those `found` in reading them.
std::vector<Marker> checked_markers(std::span<const PlacedMarker> placed,
                                    const PackMarkers& declared, Faults found = {});

}  // namespace sortie
