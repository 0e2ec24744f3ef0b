#include "sim/mode/checkpoints.hpp"

#include "shared/nav/scatter.hpp"
#include "sim/mode/judge.hpp"
#include "sim/mode/level_actions.hpp"
#include "sim/mode/persistence.hpp"
#include "sim/mode/populate.hpp"

namespace sortie {

namespace {

void pack_kits(World& world, bool with_health) {
    for (Seat& seat : world.seats.list) {
        if (!seat.agent) continue;
        seat.kit = {true, world.arsenals.at(seat.agent).slots,
                    with_health ? world.health.at(seat.agent).points : 0};
    }
}

/// Calls `visit(row)` for each of the entity's rows of which a checkpoint keeps some fields.
template <class Visit>
void for_each_kept_row(World& world, EntityId entity, const Visit& visit) {
    for_each_field<World>([&]<class Field>(std::string_view /*name*/, Field World::* table) {
        if constexpr (requires { requires HasCheckpointFields<typename Field::Row>; }) {
            if (auto* row = (world.*table).find(entity)) visit(*row);
        }
    });
}

MarkerState state_of_marker(const MarkerInstance& instance, const Marker* marker, World& world) {
    const bool perishes =
        marker != nullptr && (marker->kind == "enemy" || marker->kind == "pickup");
    MarkerState state{.gone = perishes && !world.agents.contains(instance.entity) &&
                              !world.pickups.contains(instance.entity)};
    save_kept_fields(instance, state);
    for_each_kept_row(world, instance.entity,
                      [&](const auto& row) { save_kept_fields(row, state); });
    return state;
}

void restore_marker(MarkerInstance& instance, const MarkerState& state, World& world,
                    const Content& content) {
    restore_kept_fields(instance, state);
    for_each_kept_row(world, instance.entity, [&](auto& row) { restore_kept_fields(row, state); });
    if (Encounter* encounter = world.encounters.find(instance.entity))
        start_over(*encounter, content, encounter_size(world.run, world.seats, content), world.now);
    send_placed(world, instance);
}

}  // namespace

void reach_checkpoint(World& world, Events& events, const NavQuery& nav, const Stage& stage) {
    if (events.checkpoint.empty()) return;
    Checkpoint& checkpoint = world.run.checkpoint = {true, events.checkpoint.back()};
    save_kept_fields(world.story, checkpoint);
    checkpoint.marks.resize(world.story.placed.size());
    for (std::size_t i = 0; i < world.story.placed.size(); ++i) {
        checkpoint.marks[i] = state_of_marker(
            world.story.placed[i], i < stage.markers.size() ? &stage.markers[i] : nullptr, world);
    }
    pack_kits(world, false);

    Seats& seats = world.seats;
    seats.respawns_left = stage.content.match.respawns;
    for (Seat& seat : seats.list) seat.out = false;
    if (const std::optional<NavPoint> centre = nav.nearest(checkpoint.place))
        seats.spawn_points =
            spread_out(seats.list.size(), std::array{*centre}, nav, world.random.plot);
    ++world.score.checkpoints;
    events.mark(CueKind::checkpoint, {}, checkpoint.place);
}

void leave_for(World& world, LevelId level) {
    pack_kits(world, true);
    world.run.level = level;
    world.run.checkpoint = {};
}

World lasting_part_of(const World& world) {
    World lasting;
    carry_over(world, lasting);
    std::vector<EntityId> ids;
    for (const FieldDescriptor& field : world_descriptor().fields) {
        if (field.type->ids)
            std::ranges::copy(field.type->ids(field.locate(&world)), std::back_inserter(ids));
    }
    std::ranges::sort(ids);
    ids.erase(std::ranges::unique(ids).begin(), ids.end());
    for (const EntityId id : ids) lasting.entities.release(id);
    return lasting;
}

void build_scene(World& world, NavQuery& nav, const Stage& stage) {
    world = lasting_part_of(world);
    ++world.run.scene;
    world.seats.respawns_left = stage.content.match.respawns;
    for (Seat& seat : world.seats.list) seat.takes_kit = seat.kit.packed;
    nav.shut(0);
    populate(world, stage, nav);

    const Checkpoint& checkpoint = world.run.checkpoint;
    world.story.plot.shut_doors = static_cast<DoorMask>((1U << stage.map.doors.size()) - 1);
    if (checkpoint.reached) restore_kept_fields(world.story, checkpoint);
    // With no scripts, nothing would ever open them.
    if (stage.map.scripts.list.empty()) world.story.plot.shut_doors = 0;
    world.story.plot.scripts.resize(stage.map.scripts.list.size());
    for (std::size_t i = 0; i < std::min(world.story.placed.size(), checkpoint.marks.size()); ++i) {
        restore_marker(world.story.placed[i], checkpoint.marks[i], world, stage.content);
    }
}

}  // namespace sortie
