#include "scenes.hpp"
#include "shared/nav/scatter.hpp"

namespace sortie::testing {
namespace {

/// A walled yard of overlapping blocks and hanging slabs, with ladders that fit and that do not.
struct Jumble {
    explicit Jumble(Random& random) {
        add_solid({-11, 0, -11}, {-10, 30, 11});
        add_solid({10, 0, -11}, {11, 30, 11});
        add_solid({-11, 0, -11}, {11, 30, -10});
        add_solid({-11, 0, 10}, {11, 30, 11});
        for (int i = 0; i < 16; ++i) {
            const float lift = i % 4 == 0 ? random.between(1.5F, 5) : 0;
            const Vec3 min{random.between(-10, 8), lift, random.between(-10, 8)};
            const Vec3 size{random.between(0.1F, 4), random.between(0.3F, 3.5F),
                            random.between(1, 4)};
            add_solid(min, min + size);
            const bool askew = random.chance(0.3F);
            ladders.push_back(
                {.kind = "ladder",
                 .position = flat(min) + Vec3{askew ? random.between(-1, 1) : 0, 0, size.z / 2},
                 .yaw = askew ? random.between(-180, 180) : -90,
                 .height = std::max(lift + size.y + random.between(-1, 1), 0.5F)});
        }
    }

    void add_solid(Vec3 min, Vec3 max) {
        add_block(mesh, min, max);
        if (min.y > 0) add_floor(mesh, min, {max.x, min.y, max.z});
        solids.push_back({min, max});
    }

    /// Exact, and independent of the collision queries: the gap from the capsule's axis to a solid.
    float clearance(Vec3 foot) const {
        const BodyDef def;
        const float low = foot.y + def.step_height + def.radius;
        const float high = foot.y + def.height - def.radius;
        float least = Box::huge;
        for (const Box& box : solids) {
            least =
                std::min(least, length({std::max({box.min.x - foot.x, foot.x - box.max.x, 0.0F}),
                                        std::max({box.min.y - high, low - box.max.y, 0.0F}),
                                        std::max({box.min.z - foot.z, foot.z - box.max.z, 0.0F})}));
        }
        return least;
    }

    Mesh mesh = square_floor(22, {-11, 0, -11});
    std::vector<Box> solids;
    std::vector<Marker> ladders;
};

Controls random_controls(Random& random, Vec3 position, const Jumble& jumble) {
    const Vec3 ladder = jumble.ladders[random.below(jumble.ladders.size())].position;
    const Vec3 move =
        random.chance(0.5F) ? random_heading(random) : normalised(flat(ladder - position));
    return {.move = random.chance(0.9F) ? move : Vec3{},
            .yaw = static_cast<float>(Aim::along(move).yaw.degrees()),
            .jump = random.chance(0.5F)};
}

TEST(ClimbProperty, RandomControlsGiveNoNanAndLeaveNoOneInsideTheLevel) {
    std::ptrdiff_t climbs = 0;
    std::ptrdiff_t mounts = 0;
    for (std::uint64_t seed = 1; seed <= 16; ++seed) {
        Random random{seed};
        const Jumble jumble{random};
        Scenario arena{"", jumble.mesh, jumble.ladders};
        std::vector<EntityId> players;
        while (players.size() < 6) {
            const Vec3 place{random.between(-9, 9), 0, random.between(-9, 9)};
            if (jumble.clearance(place) > 1) players.push_back(arena.add_player(place));
        }
        const auto is_sound = [&](EntityId id) {
            const Body& body = arena.body(id);
            const bool brushing = traversal_of(arena, id) == TraversalKind::obstacle;
            const float room = brushing ? 0.17F : BodyDef{}.radius - 0.04F;
            return is_finite(body.position) && is_finite(body.velocity) &&
                   body.position.y > -0.01F && jumble.clearance(body.position) > room;
        };
        constexpr Ticks ticks = 900;
        arena.run_until(
            [&] {
                for (const EntityId id : players) {
                    EXPECT_TRUE(is_sound(id)) << "seed " << seed << ", tick " << arena.world().now;
                    if (!random.chance(0.04F)) continue;
                    arena.controls(id) = random_controls(random, arena.position(id), jumble);
                }
                return HasFailure() || arena.world().now == ticks;
            },
            ticks);
        climbs += cues_of(arena, CueKind::climb_started);
        mounts += cues_of(arena, CueKind::ladder_mounted);
    }
    EXPECT_GT(climbs, 20);
    EXPECT_GT(mounts, 20);
}

TEST(ClimbProperty, AnyTraversalThatAServerSendsIsSafeToStep) {
    const auto stage = stage_of("", floor_with_ledge(5), {ladder_marker(5)});
    Random random{1};
    const auto number = [&] {
        constexpr std::array sizes{0.0F, 1.0F, 3.0F, 30.0F, 1e9F, 1e30F};
        return sizes.at(random.below(random.chance(0.9F) ? 3 : sizes.size())) *
               random.between(-1, 1);
    };
    const auto point = [&] { return Vec3{number(), number(), number()}; };
    for (int trial = 0; trial < 3000; ++trial) {
        Body body{.position = {1.45F, 2, 0}};
        Traversal traversal{
            .kind = static_cast<TraversalKind>(random.below(3)),
            .phase = static_cast<LadderPhase>(random.below(3)),
            .ladder = static_cast<std::uint16_t>(random.below(2) * random.below(65'536)),
            .glide = {point(), point(), point(), number()}};
        for (int tick = 0; tick < 3; ++tick) {
            traverse(body, traversal, {.move = random_heading(random)}, {}, {}, stage->terrain(),
                     stage->content.match);
        }
        ASSERT_LT(length(body.position), 100) << trial;
        ASSERT_LE(length(body.velocity), max_speed) << trial;
    }
}

}  // namespace
}  // namespace sortie::testing
