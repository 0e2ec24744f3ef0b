#pragma once

#include "tests/harness/scenario.hpp"

namespace sortie::testing {

/// The open floor, with a wall along x = 0. It has doorways 4 m wide at z = 0 and z = 20.
inline Mesh two_rooms() {
    Mesh mesh = open_floor();
    for (const auto& [from, to] : {std::pair{-30.0F, -2.0F}, {2.0F, 18.0F}, {22.0F, 30.0F}})
        add_block(mesh, {-0.5F, 0, from}, {0.5F, 6, to});
    return mesh;
}

inline Marker door_at(const std::string& name, float z) {
    return {
        .kind = "door", .name = name, .position = {0, 0, z}, .yaw = 90, .radius = 2, .height = 6};
}

inline Marker named(const std::string& kind, const std::string& name, Vec3 position,
                    const std::string& definition = "") {
    return {.kind = kind, .name = name, .definition = definition, .position = position};
}

inline EntityId placed(const Scenario& house, std::string_view kind, std::string_view name) {
    return house.world()
        .story.placed.at(house.stage().map.find_marker(kind, name).value_or(~0U))
        .entity;
}

inline EntityId agent_in(const Scenario& house, std::size_t seat) {
    return house.world().seats.list.at(seat).agent;
}

/// With the projectile "doom", which the test's pack must have.
inline void slay(Scenario& house, EntityId victim) {
    house.strike(victim, "doom");
    house.run(2);
}

inline void press_use(Scenario& house, EntityId player) {
    house.controls(player).buttons.use = true;
    house.run(2);
    house.controls(player).buttons.use = false;
    house.run(1);
}

}  // namespace sortie::testing
