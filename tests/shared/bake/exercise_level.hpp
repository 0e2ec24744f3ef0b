#pragma once

#include <cstring>

#include "shared/core/error.hpp"
#include "shared/core/hash.hpp"
#include "shared/nav/nav_query.hpp"

namespace sortie::testing {

inline constexpr std::size_t level_header_size = 24;

/// Gives a tampered file a true size and checksum, as a forger would.
inline void reseal(Bytes& file) {
    const ByteView body = ByteView{file}.subspan(level_header_size);
    const auto size = static_cast<std::uint32_t>(body.size());
    const std::uint64_t hash = hash_bytes(body);
    std::memcpy(&file[12], &size, sizeof size);
    std::memcpy(&file[16], &hash, sizeof hash);
}

/// Asks every kind of question of a level's navmesh. False if the file is refused.
inline bool exercise_level(ByteView file) {
    try {
        const NavMesh mesh{decode_level(file)};
        NavQuery query{mesh};
        const NavPoint goal{mesh.polygons().back().ref, mesh.polygons().back().centre};
        for (const NavPolygon& polygon : mesh.polygons()) {
            const NavPoint start{polygon.ref, polygon.centre};
            Corridor corridor = query.plan(start, goal);
            const NavPoint moved = query.walk(start, query.next_corner(corridor, start.position));
            query.follow(corridor, moved.polygon);
            query.nearest(moved.position);
        }
        query.find_path(mesh.polygons().front().centre, goal.position);
        return true;
    } catch (const InputError&) {
        return false;
    }
}

}  // namespace sortie::testing
