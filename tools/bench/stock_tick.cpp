#include "tools/bench/stock_tick.hpp"

#include <deque>

#include <BulletCollision/BroadphaseCollision/btDbvtBroadphase.h>
#include <BulletCollision/CollisionDispatch/btCollisionWorld.h>
#include <BulletCollision/CollisionDispatch/btDefaultCollisionConfiguration.h>
#include <BulletCollision/CollisionShapes/btBvhTriangleMeshShape.h>
#include <BulletCollision/CollisionShapes/btCapsuleShape.h>
#include <BulletCollision/CollisionShapes/btTriangleMesh.h>
#include <DetourCrowd.h>

#include "shared/level/bullet.hpp"
#include "shared/nav/scatter.hpp"
#include "tools/bench/scene.hpp"

namespace sortie {
namespace {

constexpr int level_group = 1;
constexpr int player_group = 2;
constexpr int enemy_group = 4;

/// The level and a capsule for each agent.
class BulletWorld {
public:
    BulletWorld(const Mesh& mesh, const BodyDef& body)
        : capsule_(body.radius, body.height - 2 * body.radius), half_height_(body.height / 2) {
        for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
            const auto [a, b, c] = mesh.corners(i);
            triangles_.addTriangle(to_bullet(a), to_bullet(b), to_bullet(c));
        }
        level_.setCollisionShape(&level_shape_.emplace(&triangles_, true));
        world_.addCollisionObject(&level_, level_group, everything);
    }

    std::size_t add_agent(int group, Vec3 foot) {
        btCollisionObject& agent = agents_.emplace_back();
        agent.setCollisionShape(&capsule_);
        move_agent(agents_.size() - 1, foot);
        // Only rays ask about them, so the broadphase is spared from pairing them up.
        world_.addCollisionObject(&agent, group, ray_group);
        return agents_.size() - 1;
    }

    void move_agent(std::size_t index, Vec3 foot) {
        agents_[index].getWorldTransform().setOrigin(to_bullet(foot + up(half_height_)));
    }

    void update() { world_.updateAabbs(); }

    /// The group of the first thing on the ray; zero for nothing.
    int cast(Vec3 from, Vec3 to, int groups) const {
        btCollisionWorld::ClosestRayResultCallback ray{to_bullet(from), to_bullet(to)};
        ray.m_collisionFilterGroup = ray_group;
        ray.m_collisionFilterMask = groups;
        world_.rayTest(ray.m_rayFromWorld, ray.m_rayToWorld, ray);
        return ray.hasHit() ? ray.m_collisionObject->getBroadphaseHandle()->m_collisionFilterGroup
                            : 0;
    }

private:
    static constexpr int ray_group = 8;
    static constexpr int everything = -1;

    btTriangleMesh triangles_;
    std::optional<btBvhTriangleMeshShape> level_shape_;
    btCapsuleShape capsule_;
    float half_height_;
    btCollisionObject level_;
    std::deque<btCollisionObject> agents_;
    btDefaultCollisionConfiguration configuration_;
    btCollisionDispatcher dispatcher_{&configuration_};
    btDbvtBroadphase broadphase_;
    btCollisionWorld world_{&dispatcher_, &broadphase_, &configuration_};
};

struct StockShot {
    Vec3 position;
    Vec3 stride;
    Ticks life = 0;
};

Vec3 position_of(const dtCrowdAgent& agent) {
    return {agent.npos[0], agent.npos[1], agent.npos[2]};
}

dtCrowdAgentParams sample_agent(const BodyDef& body) {
    dtCrowdAgentParams params{};
    params.radius = body.radius;
    params.height = body.height;
    params.maxAcceleration = body.acceleration;
    params.maxSpeed = body.speed;
    params.collisionQueryRange = body.radius * 12;
    params.pathOptimizationRange = body.radius * 30;
    params.updateFlags = DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OPTIMIZE_VIS |
                         DT_CROWD_OPTIMIZE_TOPO | DT_CROWD_OBSTACLE_AVOIDANCE;
    return params;
}

dtObstacleAvoidanceParams medium_avoidance(dtObstacleAvoidanceParams params) {
    params.velBias = 0.5F;
    params.adaptiveDivs = 5;
    params.adaptiveRings = 2;
    params.adaptiveDepth = 2;
    return params;
}

}  // namespace

struct StockTick::State {
    explicit State(const Stage& on)
        : stage(on),
          hunter(on.content.agent[bench_id(on.content.agent, "hunter")]),
          world(on.collision.mesh(), hunter.body),
          nav(on.nav) {}

    void move_agents(const StockInput& input) {
        crowd.update(stage.content.match.tick_seconds(), nullptr);
        walked = 0;
        for (std::size_t i = 0; i < feet.size(); ++i) {
            const Vec3 foot = position_of(*crowd.getAgent(static_cast<int>(i)));
            walked += length(flat(foot - std::exchange(feet[i], foot)));
            world.move_agent(i, foot);
        }
        for (std::size_t i = 0; i < input.players.size(); ++i) {
            world.move_agent(feet.size() + i, input.players[i]);
        }
        world.update();
    }

    void look(const StockInput& input) {
        const auto interval = static_cast<std::size_t>(hunter.senses.interval.ticks);
        for (std::size_t i = ticks++ % interval; i < feet.size() && !input.players.empty();
             i += interval) {
            const Vec3 nearest = std::ranges::min(
                input.players, {}, [&](Vec3 player) { return length_squared(player - feet[i]); });
            world.cast(hunter.body.eye(feet[i]), hunter.body.at(nearest).centre(), level_group);
        }
    }

    void fly(const StockInput& input) {
        const Content& content = stage.content;
        for (const Launch& launch : input.launches) {
            const float stride = launch.speed.value() * content.match.tick_seconds();
            shots.push_back({launch.origin.value(), launch.aim.direction() * stride,
                             content.projectile[launch.def].life.ticks});
        }
        for (std::size_t i = shots.size(); i-- > 0;) {
            StockShot& shot = shots[i];
            const int met =
                world.cast(shot.position, shot.position + shot.stride, level_group | player_group);
            shot.position += shot.stride;
            if (met == player_group) ++hits;
            if (met == 0 && --shot.life > 0) continue;
            shot = shots.back();
            shots.pop_back();
        }
    }

    const Stage& stage;
    const AgentDef& hunter;
    BulletWorld world;
    dtCrowd crowd;
    NavQuery nav;
    Random random = Random::stream(1, "stock");
    std::vector<Vec3> feet;
    std::vector<StockShot> shots;
    std::size_t ticks = 0;
    std::int64_t hits = 0;
    double walked = 0;
};

StockTick::StockTick(const Stage& stage, std::span<const Vec3> agents, std::size_t players)
    : state_(std::make_unique<State>(stage)) {
    State& s = *state_;
    // The crowd only reads the navmesh, though its signature does not say so.
    s.crowd.init(static_cast<int>(agents.size()), s.hunter.body.radius,
                 const_cast<dtNavMesh*>(&stage.nav.detour()));
    const dtObstacleAvoidanceParams avoidance =
        medium_avoidance(*s.crowd.getObstacleAvoidanceParams(0));
    s.crowd.setObstacleAvoidanceParams(0, &avoidance);
    const dtCrowdAgentParams params = sample_agent(s.hunter.body);
    for (const Vec3 foot : agents) {
        s.crowd.addAgent(std::array{foot.x, foot.y, foot.z}.data(), &params);
        s.world.add_agent(enemy_group, foot);
        s.feet.push_back(foot);
    }
    for (std::size_t i = 0; i < players; ++i) s.world.add_agent(player_group, {});
}

StockTick::~StockTick() = default;

void StockTick::direct_agents() {
    // Short walks, which the crowd's own small search can plan. Long ones would leave most agents
    // standing in its queue, or jammed in doorways.
    constexpr float longest_walk = 12;
    State& s = *state_;
    for (int i = 0; i < std::ssize(s.feet); ++i) {
        const dtCrowdAgent& agent = *s.crowd.getAgent(i);
        const Vec3 goal{agent.targetPos[0], agent.targetPos[1], agent.targetPos[2]};
        const bool walking = agent.targetState != DT_CROWDAGENT_TARGET_NONE &&
                             agent.targetState != DT_CROWDAGENT_TARGET_FAILED;
        if (walking && distance(goal, position_of(agent)) > 1.5F) continue;
        const auto [polygon, place] = scatter({agent.corridor.getFirstPoly(), position_of(agent)},
                                              longest_walk, s.nav, s.random);
        s.crowd.requestMoveTarget(i, polygon, std::array{place.x, place.y, place.z}.data());
    }
}

void StockTick::scale_speed(float factor) {
    State& s = *state_;
    for (int i = 0; i < std::ssize(s.feet); ++i) {
        float& speed = s.crowd.getEditableAgent(i)->params.maxSpeed;
        speed = std::clamp(speed * factor, s.hunter.body.speed / 4, s.hunter.body.speed * 4);
    }
}

void StockTick::step(const StockInput& input) {
    state_->move_agents(input);
    state_->look(input);
    state_->fly(input);
}

std::size_t StockTick::agents() const {
    return state_->feet.size();
}

std::int64_t StockTick::hits() const {
    return state_->hits;
}

std::size_t StockTick::projectiles() const {
    return state_->shots.size();
}

double StockTick::mean_stride() const {
    return state_->walked / static_cast<double>(state_->feet.size());
}

}  // namespace sortie
