#pragma once

#include "shared/nav/nav_query.hpp"
#include "sim/events.hpp"
#include "sim/stage.hpp"
#include "sim/world.hpp"

namespace sortie {

/// What both level scripts and Lua scripts can do to a level. Each marker that is named must exist.
struct LevelActions {
    World& world;
    Events& events;
    const NavQuery& nav;
    const Stage& stage;

    std::uint32_t index_of(std::string_view kind, std::string_view name) const;
    const Marker& marker(std::string_view kind, std::string_view name) const;

    void start(std::string_view name) const;
    void move(const MoveAction& order) const;
    void clear_doorway(const Volume& door) const;
    void set_door(std::string_view name, bool shut) const;
    void send(FixtureId mover, bool to_end) const;
    /// Brings the players who are not near the marker to it.
    void gather(const Marker& checkpoint) const;
    void narrate(DefId<NarrationDef> def, std::uint8_t seat) const;
};

/// Does one action of a level script. `seat` is that of whoever set it off, if anyone did.
void carry_out(const LevelAction& action, std::uint8_t seat, World& world, Events& events,
               const NavQuery& nav, const Stage& stage);

/// Orders the enemy of that marker to its destination.
void send_placed(World& world, const MarkerInstance& placed);

}  // namespace sortie
