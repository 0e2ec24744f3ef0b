#include "shared/bake/air_bake.hpp"

#include <bit>
#include <numeric>
#include <unordered_map>

namespace sortie {
namespace {

constexpr float clearance = flyer_radius + 0.05F;
constexpr float highest_above_floor = 9;

float air_spacing_for(const NavMesh& nav) {
    constexpr float wanted_nodes = 32'768;
    const auto areas = nav.island_areas().first(nav.open_islands());
    const float area = std::accumulate(areas.begin(), areas.end(), 0.0F);
    float spacing = least_air_spacing;
    while (spacing < greatest_air_spacing && area * std::max(highest_above_floor / spacing, 2.0F) >
                                                 wanted_nodes * spacing * spacing) {
        spacing += 0.5F;
    }
    return spacing;
}

class AirFlood {
public:
    AirFlood(const NavMesh& nav, const Collision& level)
        : level_(level), graph_{air_spacing_for(nav)} {
        for (const NavPolygon& polygon : nav.polygons()) {
            if (polygon.island < nav.open_islands()) seed(polygon.centre + up(1));
        }
    }

    AirGraph finish() {
        // It is breadth first, so if the limit ends it, what is missing is the air farthest out.
        for (std::size_t next = 0; next < graph_.nodes.size(); ++next) {
            for (unsigned side = 0; side < AirNode::sides; ++side) link(next, side);
        }
        std::ranges::sort(graph_.nodes, {}, &AirNode::cell);
        return std::move(graph_);
    }

private:
    static std::uint64_t key_of(AirCell cell) {
        return std::bit_cast<std::uint64_t>(AirNode{cell});
    }

    void seed(Vec3 place) {
        for (const AirCell cell : graph_.cells_round(place)) {
            if (rows_.contains(key_of(cell))) continue;
            const Vec3 position = graph_.position(cell);
            if (level_.blocked(place, position) || level_.cast({place, position, clearance}))
                continue;
            add(cell);
        }
    }

    void link(std::size_t row, unsigned side) {
        const AirNode node = graph_.nodes[row];
        const AirCell cell = node.cell.beside(side);
        const auto known = rows_.find(key_of(cell));
        // An earlier node has tried this link already, from its side.
        if (known != rows_.end() && known->second < row) return;
        const Vec3 position = graph_.position(cell);
        const float drop = std::max(highest_above_floor, 2 * graph_.spacing);
        if (known == rows_.end() && !level_.blocked(position, position - up(drop))) return;
        if (level_.cast({graph_.position(node.cell), position, clearance})) return;
        if (known == rows_.end() && !add(cell)) return;
        graph_.nodes[row].open |= 1U << side;
        graph_.nodes[rows_.at(key_of(cell))].open |= 1U << (side + 3) % AirNode::sides;
    }

    bool add(AirCell cell) {
        if (graph_.nodes.size() == max_air_nodes) return false;
        rows_.emplace(key_of(cell), graph_.nodes.size());
        graph_.nodes.push_back({cell});
        return true;
    }

    const Collision& level_;
    AirGraph graph_;
    std::unordered_map<std::uint64_t, std::size_t> rows_;  // Only ever looked up.
};

}  // namespace

AirGraph bake_air(const NavMesh& nav, const Collision& level) {
    return AirFlood{nav, level}.finish();
}

}  // namespace sortie
