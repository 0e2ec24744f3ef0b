#include "sim/mode/waypoint.hpp"

#include <algorithm>

#include "sim/mode/script_actions.hpp"

namespace sortie {

namespace {

Waypoint towards_encounter(EntityId id, const World& world) {
    const auto members = world.encounter_members.rows();
    const auto member = std::ranges::find(members, id, &EncounterMember::encounter);
    if (member != members.end())
        return {
            WaypointTask::fight,
            Point::of(
                world.bodies.at(world.encounter_members.ids()[member - members.begin()]).position)};
    const Encounter& encounter = world.encounters.at(id);
    const bool untouched =
        encounter.phase == EncounterPhase::waiting && !encounter.triggers.empty();
    return {WaypointTask::go,
            Point::of(untouched ? encounter.triggers.front().centre : encounter.position)};
}

Waypoint towards_goal(BoundEvent goal, const World& world, const Stage& stage) {
    if (goal.cause == Cause::start) return {};
    const EntityId subject = world.story.placed.at(goal.marker).entity;
    if (world.encounters.contains(subject)) return towards_encounter(subject, world);
    if (const Body* enemy = world.bodies.find(subject))
        return {goal.cause == Cause::death ? WaypointTask::fight : WaypointTask::go,
                Point::of(enemy->position)};
    const Usable* usable = world.usables.find(subject);
    const bool ready =
        usable != nullptr && usable->ready(stage.content.usable[usable->def], world.now);
    return {ready ? WaypointTask::use : WaypointTask::go,
            Point::of(stage.markers[goal.marker].position)};
}

/// Gives no task if the objective has none, or is about something that is gone.
Waypoint towards_objective(const ObjectiveView& objective, const World& world) {
    const bool lost = objective.subject && !position_of(objective.subject, world);
    if (objective.state != ObjectiveState::active || lost) return {};
    Waypoint waypoint{WaypointTask::hold, objective.position, objective.radius, objective.subject};
    if (objective.task == ObjectiveTask::none) return {};
    if (objective.task == ObjectiveTask::use) waypoint.errand = WaypointTask::use;
    if (objective.task == ObjectiveTask::destroy) waypoint.errand = WaypointTask::destroy;
    const Prop* load = world.props.find(objective.subject);
    if (objective.task != ObjectiveTask::carry || load == nullptr) return waypoint;
    if (load->carrier)
        return {WaypointTask::carry, objective.position, objective.radius, load->carrier};
    return {WaypointTask::lift, Point::of(load->position), objective.radius, objective.subject};
}

}  // namespace

Waypoint waypoint_of(const World& world, const Stage& stage) {
    for (const ObjectiveView& objective : world.scripts.objectives) {
        const Waypoint waypoint = towards_objective(objective, world);
        if (waypoint.errand != WaypointTask::none) return waypoint;
    }
    for (const auto& [id, encounter] : world.encounters) {
        if (encounter.phase == EncounterPhase::running) return towards_encounter(id, world);
    }
    const auto& goals = stage.map.scripts.goals;
    if (const auto goal = world.story.plot.objective ? goals.find((*world.story.plot.objective).raw)
                                                     : goals.end();
        goal != goals.end())
        return towards_goal(goal->second, world, stage);
    for (const auto& [id, encounter] : world.encounters) {
        if (encounter.phase != EncounterPhase::cleared &&
            !stage.content.encounter[encounter.def].scripted)
            return towards_encounter(id, world);
    }
    return {};
}

MatchStatus match_status_of(const World& world, const Stage& stage) {
    return {waypoint_of(world, stage),
            {.level = world.run.level,
             .difficulty = world.run.difficulty,
             .objective = world.story.plot.objective,
             .narration = world.story.narrator.narration,
             .shut_doors = world.story.plot.shut_doors,
             .respawns_left = world.seats.respawns_left,
             .restarts_left = world.run.restarts_left,
             .in_combat = world.combat.on,
             .outcome = world.score.outcome,
             .winner = world.score.winner,
             .shut = world.story.plot.shut}};
}

}  // namespace sortie
