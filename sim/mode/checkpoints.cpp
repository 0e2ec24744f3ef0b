#include "sim/mode/checkpoints.hpp"

#include "shared/nav/scatter.hpp"
#include "sim/mode/judge.hpp"
#include "sim/mode/level_actions.hpp"
#include "sim/mode/movers.hpp"
#include "sim/mode/persistence.hpp"
#include "sim/mode/populate.hpp"

namespace sortie {

namespace {

/// Gives nothing for a seat that has no agent, present or parked.
std::optional<Kit> kit_of(const Seat& seat, const World& world, const Content& content) {
    // A kit leaves out what statuses add, since a perk adds that again.
    const HealthDef& def = content.agent[agent_for(seat.equipped, content)].health;
    const auto points = [&](const Health& health) {
        return health.bonus == 0 ? health.points : health.share(def) * def.points;
    };
    if (seat.agent)
        return Kit{true, world.arsenals.at(seat.agent).slots, points(world.health.at(seat.agent)),
                   seat.equipped};
    if (seat.parked.empty()) return std::nullopt;
    const ParkedAgent& parked = seat.parked.front();
    return Kit{true, parked.arsenal.slots, points(parked.health), seat.equipped};
}

/// A restart gives full health, so a checkpoint keeps only the weapons.
void pack_for_checkpoint(Seat& seat, const World& world, const Content& content) {
    const std::optional<Kit> kit = kit_of(seat, world, content);
    if (kit) seat.kit = {true, kit->weapons, 0, kit->loadout};
}

/// One who is downed or dead as the level ends starts the next as if they had been revived.
void pack_for_next_level(Seat& seat, const World& world, const Content& content) {
    const std::optional<Kit> kit = kit_of(seat, world, content);
    if (kit) seat.kit = *kit;
    const bool fallen = kit ? kit->health <= 0 : seat.out || seat.respawn_in > 0;
    if (!fallen) return;
    if (!seat.kit.packed) seat.kit.loadout = seat.equipped;
    const HealthDef& def = content.agent[agent_for(seat.kit.loadout, content)].health;
    seat.kit.health = def.points * def.revive_share;
}

/// Those who are away come back at the checkpoint, as a respawn would. One who has bled out
/// meanwhile is as one who was out, and so uses none of the lives that the checkpoint refills.
void bring_parked_along(Seats& seats, Tick now) {
    for (std::size_t index = 0; index < seats.list.size(); ++index) {
        std::vector<ParkedAgent>& parked = seats.list[index].parked;
        if (parked.empty()) continue;
        parked.front().move_to(seats.spawn_points.at(index));
        if (parked.front().health.downed() && parked.front().bleeding_left(now) <= 0)
            parked.clear();
    }
}

// Clang 19 crashes if this is spelt out inside the lambda that needs it.
template <class Field>
concept TableOfKeptRows = HasCheckpointFields<typename Field::Row>;

/// Calls `visit(row)` for each of the entity's rows of which a checkpoint keeps some fields.
template <class Visit>
void for_each_kept_row(World& world, EntityId entity, const Visit& visit) {
    for_each_field<World>([&]<class Field>(std::string_view /*name*/, Field World::* table) {
        if constexpr (TableOfKeptRows<Field>) {
            if (auto* row = (world.*table).find(entity)) visit(*row);
        }
    });
}

/// An entity's variables last only as long as it does, and so are left out.
void for_each_lasting_scope(World& world, void (Variables::*act)(const Content&),
                            const Content& content) {
    (world.scripts.variables.*act)(content);
    for (PlayerRecord& player : world.roster.players) (player.variables.*act)(content);
}

MarkerState state_of_marker(const MarkerInstance& instance, const Marker* marker, World& world) {
    const bool perishes = marker != nullptr && (marker->kind == "enemy" ||
                                                marker->kind == "pickup" || marker->kind == "wall");
    MarkerState state{.gone = perishes && !world.agents.contains(instance.entity) &&
                              !world.pickups.contains(instance.entity) &&
                              !world.walls.contains(instance.entity)};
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

FixtureSet all_walls(const Stage& stage) {
    FixtureSet walls;
    const std::span<const Fixture> fixtures = stage.collision.fixtures();
    for (FixtureId id = 0; std::cmp_less(id, fixtures.size()); ++id)
        walls.set(id, fixtures[id].kind == FixtureKind::wall);
    return walls;
}

/// Puts the doors, walls and movers as they are at the level's start, or were at its checkpoint.
void set_fixtures(World& world, const Stage& stage) {
    // With no scripts, nothing would ever open a door that waits for one.
    const bool scripted = !stage.map.scripts.list.empty() || !stage.content.match.rules.empty();
    LevelScriptProgress& plot = world.story.plot;
    const std::span<const Fixture> fixtures = stage.collision.fixtures();
    for (FixtureId id = 0; std::cmp_less(id, fixtures.size()); ++id) {
        const Fixture& fixture = fixtures[id];
        const EntityId entity = world.story.placed.at(fixture.marker).entity;
        const bool awaits_script =
            fixture.kind == FixtureKind::door && fixture.drive == Drive::script;
        bool shut =
            world.walls.contains(entity) ||
            (awaits_script && scripted && (!world.run.checkpoint.reached || plot.shut.has(id)));
        if (Mover* mover = world.movers.find(entity)) {
            *mover = resting_mover(id, mover->at_end || (awaits_script && !scripted), stage);
            shut = awaits_script && !mover->at_end;
        }
        plot.set_shut(id, shut);
    }
}

}  // namespace

void reach_checkpoint(World& world, Events& events, const NavQuery& nav, const Stage& stage) {
    if (events.checkpoint.empty()) return;
    Checkpoint& checkpoint = world.run.checkpoint = {true, events.checkpoint.back()};
    save_kept_fields(world.story, checkpoint);
    for_each_lasting_scope(world, &Variables::keep, stage.content);
    checkpoint.marks.resize(world.story.placed.size());
    for (std::size_t i = 0; i < world.story.placed.size(); ++i) {
        checkpoint.marks[i] = state_of_marker(
            world.story.placed[i], i < stage.markers.size() ? &stage.markers[i] : nullptr, world);
    }

    Seats& seats = world.seats;
    seats.respawns_left = stage.content.match.respawns;
    for (Seat& seat : seats.list) {
        pack_for_checkpoint(seat, world, stage.content);
        seat.out = false;
    }
    if (const std::optional<NavPoint> centre = nav.nearest(checkpoint.place))
        seats.spawn_points =
            spread_out(seats.list.size(), std::array{*centre}, nav, world.random.plot);
    bring_parked_along(seats, world.now);
    ++world.score.checkpoints;
    events.mark(CueKind::checkpoint, {}, checkpoint.place);
}

void leave_for(World& world, LevelId level, const Content& content) {
    for (Seat& seat : world.seats.list) pack_for_next_level(seat, world, content);
    for_each_lasting_scope(world, &Variables::keep, content);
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
    for_each_lasting_scope(world, &Variables::restore, stage.content);
    world.seats.respawns_left = stage.content.match.respawns;
    for (Seat& seat : world.seats.list) seat.takes_kit = seat.kit.packed;
    // Nothing is placed inside a wall, and the same is placed whichever of them have broken.
    nav.shut(all_walls(stage));
    populate(world, stage, nav);

    const Checkpoint& checkpoint = world.run.checkpoint;
    if (checkpoint.reached) restore_kept_fields(world.story, checkpoint);
    world.story.plot.scripts.resize(stage.map.scripts.list.size());
    for (std::size_t i = 0; i < std::min(world.story.placed.size(), checkpoint.marks.size()); ++i) {
        restore_marker(world.story.placed[i], checkpoint.marks[i], world, stage.content);
    }
    set_fixtures(world, stage);
}

}  // namespace sortie
