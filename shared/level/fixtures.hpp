#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <boost/container/static_vector.hpp>

#include "shared/core/tick.hpp"
#include "shared/level/volumes.hpp"

// A fixture is a solid part of a level that a match can change: a door, a wall that breaks, or a
// mover.

namespace sortie {

/// This counts through a level's doors, and then its walls and its movers.
using FixtureId = std::uint16_t;
inline constexpr FixtureId no_fixture = 0xffff;

inline constexpr std::size_t max_doors = 1024;
inline constexpr std::size_t max_walls = 768;
inline constexpr std::size_t max_movers = 256;
inline constexpr std::size_t max_fixture_triangles = 262'144;

/// This has a bit for each of a level's first fifteen doors.
using DoorMask = std::uint16_t;
inline constexpr DoorMask every_door = 0x7fff;

struct FixtureSet {
    boost::container::static_vector<std::uint32_t, (max_doors + max_walls + max_movers) / 32> words;

    bool has(FixtureId id) const {
        return id / 32U < words.size() && (words[id / 32U] >> id % 32U & 1U) != 0;
    }
    /// Equal sets have equal words, since none ends in a zero.
    void set(FixtureId id, bool member) {
        if (has(id) == member) return;
        words.resize(std::max<std::size_t>(words.size(), id / 32U + 1));
        words[id / 32U] ^= 1U << id % 32U;
        while (!words.empty() && words.back() == 0) words.pop_back();
    }
    static FixtureSet of(DoorMask doors) {
        FixtureSet set;
        if (doors != 0) set.words.push_back(doors);
        return set;
    }
    friend bool operator==(const FixtureSet&, const FixtureSet&) = default;
};
SORTIE_FIELDS(FixtureSet, words);

/// One command to a mover: from that tick on, go from there to one end of the track.
struct Leg {
    Tick start = 0;
    float from = 0;  ///< This is in metres along the track.
    bool outward = false;
};
SORTIE_FIELDS(Leg, start, from, outward);

/// Gives a mover's place at any recent or coming tick. Any values in it are safe.
struct Motion {
    float stride = 0;  ///< This is in metres a tick.
    Leg last;
    Leg previous;  ///< This holds before `last` starts, which is where players still see it.

    static Motion resting(float stride, float place) {
        const Leg leg{0, place, place > 0};
        return {stride, leg, leg};
    }

    float along(double tick, float track_length) const;
    /// Sends it to one end from wherever it is at `start`, which is no earlier than `now`.
    void send(bool outward, Tick start, Tick now, float track_length);
};
SORTIE_FIELDS(Motion, stride, last, previous);

SORTIE_ENUM(FixtureKind, door, wall, mover);
/// What sends a mover or a sliding door, besides scripts.
SORTIE_ENUM(Drive, script, loop, near, use);

struct Fixture {
    FixtureKind kind = FixtureKind::door;
    std::uint32_t marker = 0;
    Volume box;  ///< This and `shape` are at the start of its track.
    Mesh shape;
    Vec3 travel;  ///< This leads to the end of its track, and is zero unless it moves.
    Drive drive = Drive::script;
    float speed = 2;
    float wait = 1.5F;  ///< It rests for this many seconds before it leaves by itself.
    float health = 200;

    bool moves() const { return travel != Vec3{}; }
    float track_length() const { return length(travel); }
    Vec3 offset_at(const Motion& motion, double tick) const {
        return moves() ? travel * (motion.along(tick, track_length()) / track_length()) : Vec3{};
    }
    Volume box_at(Vec3 offset) const { return {box.foot + offset, box.facing, box.size}; }
};

/// The markers must be free of faults.
std::vector<Fixture> fixtures_of(std::span<const Marker> markers);

/// This is how release 1 showed a door to its programs. Sortie itself reads only the fixture.
struct Door {
    static constexpr float half_thickness = 0.1F;

    Vec3 foot;
    Vec3 facing;
    float half_width = 1.5F;
    float height = 3;

    Volume box() const { return {foot, facing, {2 * half_width, height, 2 * half_thickness}}; }
    float in_front(Vec3 point) const { return box().in_front(point); }
    bool is_near(Vec3 feet, float margin) const { return box().is_near(feet, margin); }
    std::array<Vec3, 4> footprint(float margin) const { return box().footprint(margin); }
};
SORTIE_FIELDS(Door, foot, facing, half_width, height);

std::vector<Door> doors_of(std::span<const Marker> markers);

}  // namespace sortie
