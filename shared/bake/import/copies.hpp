#pragma once

// An editor's copy of a marker has its original's label, or that label with a number.

#include "shared/bake/import/imported.hpp"

namespace sortie {

/// How a marker's node stood in its file.
struct MarkerOrigin {
    std::string copy_number;           ///< This is the end of the node's name, such as ".001".
    std::optional<std::size_t> owner;  ///< This indexes the nearest marker above it.
};

/// Gives each copy a name of its own, as "cp.001" is to "cp". Its children stay in its group.
void name_copies(std::span<PlacedMarker> markers, std::span<const MarkerOrigin> origins,
                 std::vector<std::string>& warnings);

/// Moves any of the first `count` markers whose group is "yard_2" to "yard", if only that exists.
void regroup_copies(std::span<PlacedMarker> markers, std::size_t count);

}  // namespace sortie
