#include "tools/viewer/host/guide.hpp"

#include "shared/rules/crossing.hpp"

namespace sortie::viewer {

const std::vector<Vec3>& Guide::route(const Round& round) {
    if (round.snapshot_tick() < next_search_) return route_;
    next_search_ = round.snapshot_tick() + ticks_between_searches;
    route_.clear();
    const OwnState& self = round.self();
    const auto& [waypoint, standing] = round.briefing();
    if (!self.identity.entity || waypoint.errand == WaypointTask::none) return route_;

    const Content& content = round.content();
    nav_.shut(standing.shut);
    route_ = nav_.find_path(self.body.position, waypoint.position.value(),
                            link_limits_of(content.agent[self.identity.def], 1, content.match))
                 .points;
    route_.resize(std::min(route_.size(), most_corners));
    return route_;
}

}  // namespace sortie::viewer
