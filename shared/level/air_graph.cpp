#include "shared/level/air_graph.hpp"

#include <algorithm>

#include "shared/core/math.hpp"

namespace sortie {

std::array<AirCell, 8> AirGraph::cells_round(Vec3 point) const {
    const auto index = [&](float value, unsigned above) {
        return static_cast<std::int16_t>(
            std::clamp(math::floor_to_int(value / spacing), -32'000, 32'000) +
            static_cast<int>(above));
    };
    std::array<AirCell, 8> cells;
    for (unsigned corner = 0; corner < cells.size(); ++corner) {
        cells[corner] = {index(point.x, corner & 1U),
                         index(point.y - spacing / 2, corner >> 1U & 1U),
                         index(point.z, corner >> 2U)};
    }
    return cells;
}

}  // namespace sortie
