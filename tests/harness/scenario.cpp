#include "tests/harness/scenario.hpp"

#include <gtest/gtest.h>

#include "sim/state/save.hpp"

namespace sortie::testing {
namespace {

template <class Def>
DefId<Def> id_of(const Catalogue<Def>& catalogue, std::string_view name) {
    return catalogue.find(name).value();
}

}  // namespace

Scenario::Scenario(std::string_view toml, Mesh mesh, std::vector<Marker> markers)
    : Scenario(stage_of(toml, std::move(mesh), std::move(markers))) {}

Scenario::Scenario(const std::shared_ptr<const Stage>& stage, const MatchSetup& setup)
    : match_(stage, setup) {}

EntityId Scenario::add_player(Vec3 position) {
    const auto seat = static_cast<std::uint8_t>(controls_.size());
    controls_[seat] = {};
    edit().seats.list.at(seat).control = Control::player;
    edit().seats.list[seat].record = static_cast<std::uint16_t>(world().roster.players.size());
    edit().roster.players.push_back({.seat = seat, .human = true});
    const EntityId id = match_.spawn({stage().content.match.player, Team::players, position, seat});
    edit().bodies.at(id).grounded = true;
    return id;
}

EntityId Scenario::join(std::string_view name, std::uint16_t loadout) {
    const auto seat = static_cast<std::uint8_t>(controls_.size());
    controls_[seat] = {};
    command({.kind = CommandKind::join,
             .seat = seat,
             .choice = loadout,
             .name = to_bytes(as_bytes(name))});
    run(1);
    return world().seats.list.at(seat).agent;
}

EntityId Scenario::add_enemy(std::string_view agent, Vec3 position) {
    return match_.spawn({.def = id_of(stage().content.agent, agent), .position = position});
}

Controls& Scenario::controls(EntityId player) {
    return controls_.at(world().agents.at(player).seat);
}

void Scenario::aim(EntityId player, Vec3 target) {
    const BodyDef& def = stage().content.agent[world().agents.at(player).def].body;
    const Aim aim = Aim::along(target - def.eye(body(player)));
    controls(player).yaw = static_cast<float>(aim.yaw.degrees());
    controls(player).pitch = static_cast<float>(aim.pitch.degrees());
}

void Scenario::launch(std::string_view projectile, Vec3 from, Vec3 towards, EntityId owner) {
    const Content& content = stage().content;
    const DefId<ProjectileDef> def = id_of(content.projectile, projectile);
    edit().projectiles.add({.origin = Point::of(from),
                            .aim = Aim::along(towards - from),
                            .speed = Fixed<16>::of(content.projectile[def].speed),
                            .owner = owner ? world().agents.at(owner) : Identity{},
                            .def = def},
                           content.match, world().now + 1);
}

void Scenario::strike(EntityId target, std::string_view projectile, Vec3 side, EntityId owner) {
    const Vec3 chest = position(target) + up(1);
    launch(projectile, chest + side, chest, owner);
}

Match Scenario::restore() const {
    return {match_.stage(), load_world(save_world(world()))};
}

void Scenario::step(std::optional<Match>& restored) {
    for (const auto& [seat, controls] : controls_) {
        if (world().seats.list[seat].control != Control::player) continue;
        Input input = to_input(controls);
        input.sequence = world().seats.list[seat].input.sequence + 1;
        input.view_tick = world().now + 1;
        commands_.push_back({CommandKind::input, seat, input});
    }
    match_.step(commands_);
    for_each_field<Events>([&](std::string_view /*name*/, auto list) {
        const auto& happened = match_.events().*list;
        (log_.*list).insert((log_.*list).end(), happened.begin(), happened.end());
    });
    if (restored) restored->step(commands_);
    commands_.clear();
    if (!restored || restored->hash() == match_.hash()) return;
    ADD_FAILURE() << "a restored world differs at tick " << world().now << ": "
                  << describe(diff_worlds(world(), restored->world(), 1).at(0));
    restored.reset();
}

void Scenario::run(Ticks ticks) {
    std::optional<Match> restored;
    for (Ticks tick = 0; tick < ticks; ++tick) {
        if (tick == ticks / 2) restored = restore();
        step(restored);
    }
}

Ticks Scenario::run_until(const std::function<bool()>& done, Ticks limit) {
    std::optional<Match> restored;
    Ticks tick = 0;
    for (; !done(); ++tick) {
        if (tick == limit) {
            ADD_FAILURE() << "it had not happened after " << limit << " ticks";
            break;
        }
        // The end is not known, so it restores at each power of two: once in the second half.
        if ((tick & (tick - 1)) == 0) restored = restore();
        step(restored);
    }
    return tick;
}

EntityId Scenario::killer_of(EntityId victim) const {
    for (const Death& death : log_.death) {
        if (death.victim.entity == victim) return death.killer.entity;
    }
    return {};
}

}  // namespace sortie::testing
