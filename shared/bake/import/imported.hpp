#pragma once

#include <string>
#include <vector>

#include "shared/bake/geometry.hpp"
#include "shared/content/document.hpp"

namespace sortie {

/// A marker, and where it was written.
struct PlacedMarker {
    Marker marker;
    SourceLocation place;
    bool misread = false;  ///< One of its keys has a fault, which may explain any other.
};

/// What a mesh file holds. The geometry is in the file's own units and axes; the markers are
/// already in the level's.
struct Imported {
    Geometry geometry;
    std::vector<PlacedMarker> markers;
    std::vector<std::string> warnings;
};

}  // namespace sortie
