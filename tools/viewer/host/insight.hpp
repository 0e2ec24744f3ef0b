#pragma once

#include "sim/match.hpp"
#include "tools/replays/columns_json.hpp"
#include "tools/viewer/host/show.hpp"

namespace sortie::viewer {

/// What only the simulation knows: what brains intend, and an entity's state.
class Insight {
public:
    static constexpr std::size_t most_paths = 128;  ///< This limit is for one frame.
    static constexpr int longest_path_metres = 64;

    explicit Insight(std::shared_ptr<const Content> content);

    /// Tells as much as the request asks for.
    void tell(Reply& reply, const Json& request, const Match& match);

private:
    Json minds_of(const Match& match, bool with_paths);
    Json state_of(EntityId id, const World& world) const;

    ColumnsJson world_json_;
    std::weak_ptr<const Stage> nav_stage_;  // Whose mesh nav_ searches.
    std::optional<NavQuery> nav_;
};

}  // namespace sortie::viewer
