#include "shared/rules/agents/climbing/traversal.hpp"

#include "shared/rules/agents/climbing/ladder_climb.hpp"
#include "shared/rules/agents/climbing/ledges.hpp"

namespace sortie {
namespace {

Traversal begin_traversal(const Body& body, const Intent& intent, const BodyDef& def,
                          const ClimbDef& climb, const Terrain& terrain) {
    if (!intent.may_climb) return {};
    if (const auto mounted = mount_ladder(body, intent, def, climb, terrain)) return *mounted;
    const std::optional<Glide> way = find_ledge(body, intent.aim, def, climb, terrain.collision);
    if (way && intent.jump) return {.kind = TraversalKind::obstacle, .glide = *way};
    return {.climbable = way.has_value()};
}

}  // namespace

bool traverse(Body& body, Traversal& traversal, const Intent& intent, const BodyDef& def,
              const ClimbDef& climb, const Terrain& terrain, const MatchRules& rules) {
    if (traversal.kind == TraversalKind::none) {
        traversal = begin_traversal(body, intent, def, climb, terrain);
    }
    if (traversal.kind == TraversalKind::none) return false;
    const bool on_rungs =
        traversal.kind == TraversalKind::ladder && traversal.phase == LadderPhase::rungs;
    if (!on_rungs && !traversal.glide.is_near(body.position)) {
        traversal = {};
        return false;
    }
    if (traversal.kind == TraversalKind::ladder) {
        return climb_ladder(body, traversal, intent, def, climb, terrain, rules);
    }

    // Nothing breaks this off, for only its end is known to have room for the whole body.
    const bool ended = traversal.glide.advance(body.position, climb.speed * rules.tick_seconds());
    body.velocity = {};
    body.grounded = ended;
    if (ended) traversal = {};
    return true;
}

}  // namespace sortie
