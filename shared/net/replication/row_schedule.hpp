#pragma once

#include <span>
#include <vector>

#include "shared/net/replication/relevance.hpp"

namespace sortie {

/// A row that a client may not have.
struct OwedRow {
    RowRelevance relevance;
    float wait = 0;  ///< The row with the least goes next. It lasts from frame to frame.
    bool near = false;
    std::uint32_t index = 0;  ///< This tells it from the others, and breaks any tie.
};

/// At most these many of the nearest rows, and of those under the crosshair, are near.
inline constexpr std::size_t nearest_rows = 108;
inline constexpr std::size_t aimed_rows = 8;

/// Puts the rows in the order in which to send them, given that about `capacity` will fit. Near
/// rows get most of a frame, in turn. The rest share what is left by their weights, so none
/// starves.
void schedule_rows(std::vector<OwedRow>& rows, float capacity);

/// Updates the waits, once the first `sent` of the rows have gone.
void advance_schedule(std::span<OwedRow> rows, std::size_t sent);

}  // namespace sortie
