#pragma once

#include <boost/container/static_vector.hpp>

#include "shared/level/air_graph.hpp"
#include "shared/level/collision.hpp"

namespace sortie {

/// Straight segments along which a flyer's ball touches nothing. A longer way is cut to fit.
struct AirPath {
    /// These are the segments' ends, with the last first.
    boost::container::static_vector<Vec3, 12> points;
    bool partial = false;  ///< It does not lead to the goal, but as near as the search got.
};
SORTIE_FIELDS(AirPath, points, partial);

/// Finds flyers' paths, for one thread at a time. No answer depends on an earlier question.
class AirQuery {
public:
    /// The most nodes that one search expands.
    static constexpr int search_limit = 4096;

    /// The graph and the level must outlive the query.
    AirQuery(const AirGraph& graph, const Collision& level) : graph_(&graph), level_(&level) {}

    bool has_room(Vec3 centre) const;
    bool is_clear(Vec3 from, Vec3 to) const;
    /// Whether a flyer there has room, and can reach the graph.
    bool is_in_free_air(Vec3 centre) const { return has_room(centre) && node_near(centre); }

    AirPath find(Vec3 from, Vec3 to);
    /// Whether the last `find` met the search's limit, so that there may be a way after all.
    bool ran_out() const { return ran_out_; }

private:
    struct Visit {
        std::uint32_t search = 0;
        std::uint32_t parent = 0;
    };

    std::optional<std::uint32_t> row_of(AirCell cell) const;
    std::optional<std::uint32_t> node_near(Vec3 point) const;
    Vec3 position(std::uint32_t row) const { return graph_->position(graph_->nodes[row].cell); }
    std::uint32_t search(std::uint32_t start, std::optional<std::uint32_t> goal, Vec3 towards);
    AirPath straighten(Vec3 from, bool complete) const;

    const AirGraph* graph_;
    const Collision* level_;
    std::uint32_t searches_ = 0;
    bool ran_out_ = false;
    std::vector<Visit> visits_;
    std::vector<std::tuple<float, std::uint32_t, std::uint32_t>> open_;  // Estimate, row, steps.
    std::vector<Vec3> trail_;
};

}  // namespace sortie
