#include "shared/bake/air_bake.hpp"

#include <algorithm>
#include <bit>
#include <bitset>
#include <numeric>
#include <unordered_map>

#include "shared/core/thread_pool.hpp"

namespace sortie {
namespace {

constexpr float clearance = flyer_radius + 0.05F;
// A seed that only just cleared a wall could be refused its links, and would trap a flyer.
constexpr float seed_clearance = clearance + 0.01F;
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

    AirGraph finish(int threads) {
        // It is breadth first, so if the limit ends it, what is missing is the air farthest out.
        // Threads share the tests of each frontier of nodes, which changes no result.
        ThreadPool pool{threads};
        for (std::size_t first = 0; first < graph_.nodes.size();) {
            std::vector<Sides> frontier(graph_.nodes.size() - first);
            pool.run(frontier.size(), [&](std::size_t i) { frontier[i] = ways_on(first + i); });
            for (const Sides ways : frontier) link(first++, ways);
        }
        std::ranges::sort(graph_.nodes, {}, &AirNode::cell);
        return std::move(graph_);
    }

private:
    using Sides = std::bitset<AirNode::sides>;

    static std::uint64_t key_of(AirCell cell) {
        return std::bit_cast<std::uint64_t>(AirNode{cell});
    }

    void seed(Vec3 point) {
        for (const AirCell cell : graph_.cells_round(point)) {
            if (rows_.contains(key_of(cell))) continue;
            const Vec3 position = graph_.position(cell);
            if (level_.blocked(point, position) || level_.cast({point, position, seed_clearance}))
                continue;
            add(cell);
        }
    }

    /// The sides by which a node is clear to a later one, or to new air that is over a floor.
    Sides ways_on(std::size_t row) const {
        const AirCell from = graph_.nodes[row].cell;
        const float drop = std::max(highest_above_floor, 2 * graph_.spacing);
        Sides ways;
        for (unsigned side = 0; side < AirNode::sides; ++side) {
            const AirCell cell = from.beside(side);
            const Vec3 position = graph_.position(cell);
            const auto known = rows_.find(key_of(cell));
            // An earlier node tries the link from its own side.
            const bool wanted = known == rows_.end() ? level_.blocked(position, position - up(drop))
                                                     : known->second > row;
            ways[side] = wanted && !level_.cast({graph_.position(from), position, clearance});
        }
        return ways;
    }

    void link(std::size_t row, Sides ways) {
        for (unsigned side = 0; side < AirNode::sides; ++side) {
            const AirCell cell = graph_.nodes[row].cell.beside(side);
            if (!ways[side] || (!rows_.contains(key_of(cell)) && !add(cell))) continue;
            graph_.nodes[row].open |= 1U << side;
            graph_.nodes[rows_.at(key_of(cell))].open |= 1U << (side + 3) % AirNode::sides;
        }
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

AirGraph bake_air(const NavMesh& nav, const Collision& level, int threads) {
    return AirFlood{nav, level}.finish(threads);
}

}  // namespace sortie
