#include "sim/traversal/climbers.hpp"

#include "sim/movement/locomotion.hpp"

namespace sortie {
namespace {

void cue_traversal(Events& events, EntityId id, Vec3 position, const Traversal& before,
                   const Traversal& after) {
    const auto cue = [&](CueKind kind) { events.mark(kind, id, position); };
    if (before.climbable != after.climbable) {
        cue(after.climbable ? CueKind::climb_possible : CueKind::climb_impossible);
    }
    if (before.kind == after.kind) return;
    if (before.kind == TraversalKind::ladder) cue(CueKind::ladder_left);
    if (after.kind == TraversalKind::ladder) cue(CueKind::ladder_mounted);
    if (after.kind == TraversalKind::obstacle) cue(CueKind::climb_started);
}

}  // namespace

void move_climbers(Table<Traversal>& traversals, Table<Body>& bodies, Table<NavPoint>& footings,
                   Table<Intent>& intents, Events& events, const Table<Identity>& agents,
                   const NavQuery& nav, const Stage& stage) {
    const Terrain terrain = stage.terrain();
    for (auto [id, traversal] : traversals) {
        Intent& intent = intents.at(id);
        intent.carried = false;
        if (intent.waiting) continue;
        NavPoint* footing = footings.find(id);
        // The navmesh keeps it out of reach of walls and edges, so only a jump can start anything.
        const bool idle = traversal.kind == TraversalKind::none && !traversal.climbable;
        if (idle && !intent.jump && footing && footing->polygon != 0) continue;

        const AgentDef& def = stage.content.agent[agents.at(id).def];
        Body& body = bodies.at(id);
        const Traversal before = traversal;
        intent.carried =
            traverse(body, traversal, intent, def.body, def.climb, terrain, stage.content.match);
        if (footing && intent.carried) {
            *footing = {};
            if (body.grounded) land_on_navmesh(body, *footing, nav);
        }
        cue_traversal(events, id, body.position, before, traversal);
    }
}

}  // namespace sortie
