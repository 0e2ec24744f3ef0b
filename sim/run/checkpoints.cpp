#include "sim/run/checkpoints.hpp"

#include "sim/agents/lifecycle.hpp"
#include "sim/furnish/populate.hpp"
#include "sim/navigation/scatter.hpp"
#include "sim/plot/actions.hpp"
#include "sim/run/judge.hpp"

namespace sortie {

namespace {

void pack_kits(World& world, bool with_health) {
    for (Seat& seat : world.seats.list) {
        if (!seat.agent) continue;
        seat.kit = {true, world.arsenals.at(seat.agent).slots,
                    with_health ? world.health.at(seat.agent).points : 0};
    }
}

MarkerState state_of_marker(const Placed& placed, const Marker* marker, const World& world) {
    const bool perishes =
        marker != nullptr && (marker->kind == "enemy" || marker->kind == "pickup");
    const Encounter* encounter = world.encounters.find(placed.entity);
    const Usable* usable = world.usables.find(placed.entity);
    return {.gone = perishes && !world.agents.contains(placed.entity) &&
                    !world.pickups.contains(placed.entity),
            .phase = encounter ? encounter->phase : EncounterPhase::waiting,
            .uses = usable ? usable->uses : 0,
            .sent = placed.sent,
            .destination = placed.destination};
}

void restore(Placed& placed, const MarkerState& mark, World& world, const Content& content) {
    if (Encounter* encounter = world.encounters.find(placed.entity)) {
        if (mark.phase == EncounterPhase::cleared) encounter->phase = mark.phase;
        if (mark.phase == EncounterPhase::running)
            run_at_once(*encounter, content, encounter_size(world.run, world.seats, content),
                        world.now);
    }
    if (Usable* usable = world.usables.find(placed.entity)) usable->uses = mark.uses;
    placed = {placed.entity, mark.sent, mark.destination};
    send_placed(world, placed);
}

World emptied(World& before) {
    Events everything;
    for_each_field<World>([&]<class Field>(std::string_view /*name*/, Field World::* table) {
        if constexpr (EntityTable<Field>)
            std::ranges::copy((before.*table).ids(), std::back_inserter(everything.removal));
    });
    remove_entities(before, everything);

    World world = lasting_part_of(before);
    world.entities = before.entities;
    world.projectiles.next_id = before.projectiles.next_id;
    for (Seat& seat : world.seats.list) {
        seat.agent = {};
        seat.respawn_in = 0;
        seat.out = false;
        seat.takes_kit = seat.kit.packed;
    }
    return world;
}

}  // namespace

void reach_checkpoint(World& world, Events& events, const NavQuery& nav, const Stage& stage) {
    if (events.checkpoint.empty()) return;
    Checkpoint& checkpoint =
        world.run.checkpoint = {true, events.checkpoint.back(), world.story.plot};
    checkpoint.marks.resize(world.story.placed.size());
    for (std::size_t i = 0; i < world.story.placed.size(); ++i) {
        checkpoint.marks[i] = state_of_marker(
            world.story.placed[i], i < stage.markers.size() ? &stage.markers[i] : nullptr, world);
    }
    pack_kits(world, false);

    Seats& seats = world.seats;
    seats.respawns_left = stage.content.match.respawns;
    for (Seat& seat : seats.list) seat.out = false;
    if (const std::optional<NavPoint> place = nav.nearest(checkpoint.place))
        seats.spawn_points =
            spread_out(seats.list.size(), std::array{*place}, nav, world.random.plot);
    ++world.score.checkpoints;
    events.mark(CueKind::checkpoint, {}, checkpoint.place);
}

void leave_for(World& world, LevelId level) {
    pack_kits(world, true);
    world.run.level = level;
    world.run.checkpoint = {};
}

World lasting_part_of(const World& world) {
    return {.now = world.now,
            .random = world.random,
            .run = world.run,
            .seats = world.seats,
            .score = world.score,
            .roster = world.roster,
            .serials = world.serials};
}

void build_scene(World& world, NavQuery& nav, const Stage& stage) {
    world = emptied(world);
    ++world.run.scene;
    world.run.wiped_for = 0;
    world.seats.respawns_left = stage.content.match.respawns;
    nav.shut(0);
    populate(world, stage, nav);

    const Checkpoint& checkpoint = world.run.checkpoint;
    world.story.plot =
        checkpoint.reached
            ? checkpoint.plot
            : Plot{.shut_doors = static_cast<DoorMask>((1U << stage.place.doors.size()) - 1)};
    // With no scripts, nothing would ever open them.
    if (stage.place.scripts.list.empty()) world.story.plot.shut_doors = 0;
    world.story.plot.scripts.resize(stage.place.scripts.list.size());
    for (std::size_t i = 0; i < std::min(world.story.placed.size(), checkpoint.marks.size()); ++i) {
        restore(world.story.placed[i], checkpoint.marks[i], world, stage.content);
    }
}

}  // namespace sortie
