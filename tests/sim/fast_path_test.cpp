#include <map>

#include <BulletCollision/CollisionDispatch/btCollisionWorld.h>
#include <BulletCollision/CollisionShapes/btBvhTriangleMeshShape.h>
#include <BulletCollision/CollisionShapes/btSphereShape.h>
#include <BulletCollision/CollisionShapes/btTriangleMesh.h>
#include <gtest/gtest.h>
#include <rapidcheck.h>

#include "shared/level/bullet.hpp"
#include "shared/rules/combat/projectiles/flight.hpp"
#include "tests/harness/scenario.hpp"

namespace sortie::testing {
namespace {

constexpr std::string_view definitions = R"(
    agent.soldier.health.points = 1e9
    agent.giant = { health.points = 1e9, body = { radius = 1.2, height = 4 }, senses.hunts = true }
    agent.runner = { health.points = 1e9, body.speed = 9, senses.hunts = true }
    [projectile]
    a = { speed = 12, life = 0.7 }
    b = { speed = 60, life = 0.7 }
    c = { speed = 400, life = 0.3 }
    d = { speed = 25, life = 0.7, radius = 0.3 }
    e = { speed = 15, life = 0.7, gravity = 40 }
    f = { speed = 30, life = 0.7, gravity = -20, radius = 0.1 }
)";

/// Asks Bullet about the whole level, and tests every agent, for every projectile in every tick.
class Oracle {
public:
    Oracle(const Stage& stage, const Mesh& mesh)
        : content_(stage.content), fixtures_(fixtures_of(stage.markers)), level_(mesh, {}) {}

    /// `then` holds the agents as the projectile is to meet them, and the movers too. `walls` stood
    /// as the tick began.
    Strike first_met(const Projectile& projectile, Tick now, const World& then,
                     const Table<Wall>& walls) const {
        const Launch& launch = projectile.launch;
        const Sweep sweep = Flight::of(launch, content_.projectile[launch.def], content_.match)
                                .sweep(static_cast<Ticks>(now - projectile.tick));
        Strike first{.fraction = cast(*level_.shape, sweep)};
        const auto meet = [&](FixtureId id, Vec3 offset) {
            const MeshShape& posed =
                shapes_.try_emplace({id, offset.x, offset.y, offset.z}, fixtures_[id].shape, offset)
                    .first->second;
            first.fraction = std::min(first.fraction, cast(*posed.shape, sweep));
        };
        for (const Wall& wall : walls.rows()) meet(wall.fixture, {});
        for (const Mover& mover : then.movers.rows())
            meet(mover.fixture, fixtures_[mover.fixture].offset_at(
                                    mover.motion, static_cast<double>(now - launch.rewind)));
        for (const auto& [id, agent] : then.agents) {
            if (agent.team == launch.owner.team) continue;
            const Capsule body = content_.agent[agent.def].body.at(then.bodies.at(id).position);
            const float fraction = cast_at(body, sweep).value_or(2);
            if (fraction < first.fraction) first = {fraction, id};
        }
        return first;
    }

private:
    struct MeshShape {
        MeshShape(const Mesh& mesh, Vec3 offset) {
            for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
                const auto [a, b, c] = mesh.corners(i);
                triangles.addTriangle(to_bullet(a + offset), to_bullet(b + offset),
                                      to_bullet(c + offset));
            }
            shape = std::make_unique<btBvhTriangleMeshShape>(&triangles, true);
        }

        btTriangleMesh triangles;
        std::unique_ptr<btBvhTriangleMeshShape> shape;
    };

    static float cast(const btCollisionShape& shape, const Sweep& sweep) {
        btCollisionObject object;
        const btTransform from = placed_at(sweep.from);
        const btTransform to = placed_at(sweep.to);
        if (sweep.radius == 0) {
            btCollisionWorld::ClosestRayResultCallback ray{from.getOrigin(), to.getOrigin()};
            btCollisionWorld::rayTestSingle(from, to, &object, &shape, placed_at({}), ray);
            return ray.hasHit() ? ray.m_closestHitFraction : 2;
        }
        const btSphereShape sphere{sweep.radius};
        btCollisionWorld::ClosestConvexResultCallback ball{from.getOrigin(), to.getOrigin()};
        btCollisionWorld::objectQuerySingle(&sphere, from, to, &object, &shape, placed_at({}), ball,
                                            0);
        return ball.hasHit() ? ball.m_closestHitFraction : 2;
    }

    const Content& content_;
    std::vector<Fixture> fixtures_;
    MeshShape level_;
    mutable std::map<std::tuple<FixtureId, float, float, float>, MeshShape> shapes_;
};

Vec3 random_point(Random& random, Vec3 low, Vec3 high) {
    return {random.between(low.x, high.x), random.between(low.y, high.y),
            random.between(low.z, high.z)};
}

/// A floor with boxes on it and loose triangles above it.
Mesh random_level(Random& random, Vec3 origin) {
    Mesh mesh = square_floor(30, origin);
    for (int i = 0; i < 8; ++i) {
        const Vec3 corner = origin + random_point(random, {}, {28, 0, 28});
        add_block(mesh, corner, corner + random_point(random, {0.05F, 0.5F, 0.05F}, {3, 4, 3}));
    }
    for (int i = 0; i < 40; ++i) {
        const Vec3 centre = origin + random_point(random, {0, 4, 0}, {30, 6, 30});
        const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
        for (int corner = 0; corner < 3; ++corner) {
            mesh.vertices.push_back(centre + random_point(random, {-2, -1, -2}, {2, 2, 2}));
        }
        mesh.triangles.push_back({first, first + 1, first + 2});
    }
    return mesh;
}

/// How each projectile that ended did so: at an agent, or with a null id at the level.
using Endings = std::map<std::uint32_t, EntityId>;

struct Comparison {
    std::size_t agent_hits = 0;
    std::size_t level_hits = 0;
    std::size_t walls_broken = 0;

    void run(std::uint64_t seed) {
        Random random{seed};
        const Vec3 origin = flat(random_point(random, {-300, 0, -300}, {300, 0, 300}));
        const auto anywhere = [&](float height) {
            return origin + random_point(random, {1, 0, 1}, {29, height, 29});
        };
        const Mesh mesh = random_level(random, origin);
        std::vector<Marker> fixtures;
        for (int i = 0; i < 3; ++i) {
            fixtures.push_back({.kind = "wall",
                                .position = anywhere(0),
                                .yaw = random.between(0, 90),
                                .size = {5, 4, 0.2F},
                                .health = 15});
            // They are overhead, so that no one turns them back.
            fixtures.push_back({.kind = "mover",
                                .name = std::to_string(i),
                                .position = anywhere(0) + up(4.2F),
                                .size = {5, 0.6F, 5},
                                .to = anywhere(1) + up(4.2F),
                                .speed = 10,
                                .wait = 0.05F});
        }
        Match match{stage_of(definitions, mesh, fixtures), MatchSetup{.seed = seed}};
        const Content& content = match.stage()->content;
        for (std::uint32_t count = 1 + random.below(30); count > 0; --count) {
            const auto def = *content.agent.find(count % 4 == 0 ? "giant" : "runner");
            match.spawn({.def = def, .position = anywhere(0)});
        }
        match.step(
            std::array{Command{CommandKind::autoplay, 0}, Command{CommandKind::autoplay, 1}});

        const Oracle oracle{*match.stage(), mesh};
        std::vector<World> past;
        for (int tick = 0; tick < 50; ++tick) {
            for (int shot = 0; shot < 6; ++shot) {
                const DefId<ProjectileDef> def{static_cast<std::uint16_t>(random.below(6))};
                const Vec3 from = anywhere(5);
                const Launch launch{.origin = Point::of(from),
                                    .aim = Aim::along(anywhere(3) - from),
                                    .speed = Fixed<16>::of(content.projectile[def].speed),
                                    .owner = {.team = static_cast<Team>(random.below(3))},
                                    .def = def,
                                    .rewind = static_cast<std::uint8_t>(
                                        shot == 0 ? random.below(std::min(tick, 30)) : 0)};
                match.edit().projectiles.add(launch, content.match, match.world().now + 1);
            }
            compare_tick(match, oracle, past);
        }
    }

    void compare_tick(Match& match, const Oracle& oracle, std::vector<World>& past) {
        const std::vector<Projectile> flying = match.world().projectiles.live;
        const Table<Wall> walls = match.world().walls;
        match.step();
        const World& world = match.world();
        past.push_back({.agents = world.agents, .bodies = world.bodies, .movers = world.movers});
        // One who falls off the floor is gone before the oracle can look.
        RC_PRE(match.events().death.empty());

        Endings expected;
        for (const Projectile& projectile : flying) {
            const World& then = past[past.size() - 1 - projectile.launch.rewind];
            if (const Strike met = oracle.first_met(projectile, world.now, then, walls)) {
                expected[projectile.id] = met.agent;
            }
        }
        Endings found;
        for (const ProjectileHit& hit : match.events().hit) found[hit.projectile] = hit.target;
        for (const Impact& impact : match.events().impact) found[impact.projectile] = {};
        RC_ASSERT(found == expected);
        agent_hits += match.events().hit.size();
        walls_broken += walls.size() - world.walls.size();
        level_hits += match.events().impact.size();
    }
};

TEST(FastProjectilePath, FindsTheSameHitsAsAskingBulletForEveryProjectile) {
    // The same cases on every run, unless RC_PARAMS asks for others or for more.
    setenv("RC_PARAMS", "seed=1 max_success=60", 0);
    Comparison comparison;
    EXPECT_TRUE(rc::check(
        [&] { comparison.run(*rc::gen::resize(100, rc::gen::arbitrary<std::uint64_t>())); }));
    EXPECT_GT(comparison.agent_hits, 1000U);
    EXPECT_GT(comparison.level_hits, 1000U);
    EXPECT_GT(comparison.walls_broken, 20U);
}

/// Bullet is least exact on these, and its false hits must not depend on when a cache last looked.
TEST(FastProjectilePath, SuspectsGiveTheHitsOfAFreshCastOnHugeAndThinTriangles) {
    Random random{1};
    Mesh mesh = square_floor(2000, {-1000, 0, -1000});
    for (int i = 0; i < 30; ++i) {
        const Vec3 start = random_point(random, {-20, 0, -20}, {20, 6, 20});
        const Vec3 along = random_point(random, {-300, -5, -300}, {300, 5, 300});
        add_quad(mesh, start - along, start + along, start + along + up(0.001F),
                 start - along + up(0.001F));
    }
    const Collision level{mesh};
    constexpr float share = 1.0F / 64;
    int hits = 0;
    for (int i = 0; i < 20'000; ++i) {
        const Sweep whole{random_point(random, {-20, 1, -20}, {20, 6, 20}),
                          random_point(random, {-20, -2, -20}, {20, 6, 20}), i % 2 == 0 ? 0 : 0.3F};
        const auto [clear, suspects] = level.look_along(whole, share);
        const float start = clear - share * random.between(0, 1);
        if (start < 0 || start + share > 1) continue;
        const Sweep part{whole.at(start), whole.at(start + share), whole.radius};
        const std::optional<Hit> fresh = level.cast(part);
        ASSERT_EQ(level.cast(part, suspects).value_or(Hit{2}).fraction,
                  fresh.value_or(Hit{2}).fraction);
        hits += fresh && suspects.are_known() ? 1 : 0;
    }
    EXPECT_GT(hits, 1000);
}

}  // namespace
}  // namespace sortie::testing
