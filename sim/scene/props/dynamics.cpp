#include "sim/scene/props/dynamics.hpp"

#include <deque>

#include <BulletCollision/NarrowPhaseCollision/btPersistentManifold.h>
#include <BulletDynamics/ConstraintSolver/btSequentialImpulseConstraintSolver.h>
#include <BulletDynamics/Dynamics/btRigidBody.h>

#include "shared/level/bullet.hpp"
#include "sim/scene/props/contacts.hpp"

namespace sortie {
namespace {

constexpr int least_prop_steps_a_second = 120;
constexpr float prop_contact_slack = 0.02F;

btContactSolverInfo prop_solver_settings(float seconds) {
    btContactSolverInfo settings;
    settings.m_timeStep = seconds;
    settings.m_numIterations = 24;
    settings.m_leastSquaresResidualThreshold = 1e-8F;
    // Warm starting would be state between ticks, and split impulses count in a global.
    settings.m_solverMode = SOLVER_USE_2_FRICTION_DIRECTIONS;
    settings.m_splitImpulse = 0;
    settings.m_linearSlop = 0.001F;
    settings.m_restitutionVelocityThreshold = 1.5F;
    return settings;
}

/// Bullet's constructor numbers bodies from a global that no lock guards; copying does not.
const btRigidBody& blank_rigid_body() {
    static const btRigidBody blank{0, nullptr, nullptr};
    return blank;
}

/// Bullet skips the friction of a point that has stopped bearing load, and so leaves in whatever
/// earlier rounds gave it. With many points under one face, the grip is far too strong.
class PropSolver final : public btSequentialImpulseConstraintSolver {
    btScalar solveSingleIteration(int iteration, btCollisionObject** bodies, int body_count,
                                  btPersistentManifold** manifolds, int manifold_count,
                                  btTypedConstraint** joints, int joint_count,
                                  const btContactSolverInfo& settings,
                                  btIDebugDraw* drawer) override {
        btScalar residual = btSequentialImpulseConstraintSolver::solveSingleIteration(
            iteration, bodies, body_count, manifolds, manifold_count, joints, joint_count, settings,
            drawer);
        for (int i = 0; i < m_tmpSolverContactFrictionConstraintPool.size(); ++i) {
            btSolverConstraint& grip = m_tmpSolverContactFrictionConstraintPool[i];
            const btScalar load =
                m_tmpSolverContactConstraintPool[grip.m_frictionIndex].m_appliedImpulse;
            if (load > 0 || grip.m_appliedImpulse == 0) continue;
            grip.m_lowerLimit = 0;
            grip.m_upperLimit = 0;
            const btScalar change =
                resolveSingleConstraintRowGeneric(m_tmpSolverBodyPool[grip.m_solverBodyIdA],
                                                  m_tmpSolverBodyPool[grip.m_solverBodyIdB], grip);
            residual = std::max(residual, change * change);
        }
        return residual;
    }
};

class PropStepper {
public:
    PropStepper(PropScene& scene, const Collision& level, float seconds)
        : scene_(scene),
          level_(level),
          seconds_(seconds),
          bodies_(scene.moving, blank_rigid_body()) {
        for (std::size_t i = 0; i < scene.moving; ++i) {
            const RigidProp& prop = scene.props[i];
            const Vec3 inertia = prop.held ? Vec3{} : prop.solid.inertia(prop.def->mass);
            bodies_[i].setMassProps(prop.def->mass, to_bullet(inertia));
            objects_.push_back(&bodies_[i]);
        }
    }

    void step(float gravity) {
        manifolds_.clear();
        supported_.assign(scene_.moving, false);
        for (std::size_t i = 0; i < scene_.moving; ++i) load(i, gravity);
        for (const auto& [first, second] : scene_.pairs) meet_prop(first, second);
        // The level comes last, so that it has the last word in each of the solver's rounds.
        for (std::size_t i = 0; i < scene_.moving; ++i) meet_level(i);
        solve();
        for (std::size_t i = 0; i < scene_.moving; ++i) move(i, gravity);
    }

private:
    void load(std::size_t index, float gravity) {
        RigidProp& prop = scene_.props[index];
        if (!prop.held) prop.velocity.y -= gravity * seconds_;
        prop.velocity = limited(prop.velocity, max_prop_speed);
        prop.spin = limited(prop.spin, max_prop_spin);
        const auto [x, y, z, w] = prop.solid.orientation;
        btRigidBody& body = bodies_[index];
        body.setWorldTransform(btTransform{btQuaternion{x, y, z, w}, to_bullet(prop.solid.centre)});
        body.updateInertiaTensor();
        body.setLinearVelocity(to_bullet(prop.velocity));
        body.setAngularVelocity(to_bullet(prop.spin));
    }

    /// Contacts are made this far ahead, and the solver lets a body close only the gap.
    float reach_of(std::size_t index) const {
        if (index >= scene_.moving) return 0;
        const RigidProp& prop = scene_.props[index];
        const float speed = length(prop.velocity) + length(prop.spin) * prop.solid.outer_radius();
        return prop_contact_slack + speed * seconds_;
    }

    void meet_prop(std::size_t first, std::size_t second) {
        const RigidProp& a = scene_.props[first];
        const RigidProp& b = scene_.props[second];
        const PropContact contact =
            contact_between(a.solid, b.solid, reach_of(first) + reach_of(second));
        const float bounce = b.held ? 0 : std::min(a.def->bounce.value, b.def->bounce.value);
        add(contact, first, second, std::sqrt(a.def->friction * b.def->friction), bounce);
    }

    void meet_level(std::size_t index) {
        const RigidProp& prop = scene_.props[index];
        const float reach = reach_of(index);
        level_.triangles_in(prop.solid.bounds().grown(reach), max_prop_triangles, triangles_);
        for (const std::uint32_t triangle : triangles_) {
            add(contact_between(prop.solid, level_.corners(triangle), reach), index, scene_.moving,
                prop.def->friction, prop.def->bounce);
        }
    }

    void add(const PropContact& contact, std::size_t first, std::size_t second, float friction,
             float bounce) {
        // A deep overlap is undone gently, since the speed that undoes it stays with the body.
        constexpr float deepest = -0.05F;
        const RigidProp& prop = scene_.props[first];
        const bool both_move = second < scene_.moving;
        for (std::size_t i = 0; i < contact.points.size(); ++i) {
            if (i % MANIFOLD_CACHE_SIZE == 0) {
                manifolds_.emplace_back(&bodies_[first], both_move ? &bodies_[second] : &fixed_, 0,
                                        BT_LARGE_FLOAT, BT_LARGE_FLOAT);
            }
            const auto [offset, gap] = contact.points[i];
            btManifoldPoint point{to_bullet(offset), to_bullet({}), to_bullet(contact.normal),
                                  std::max(gap, deepest)};
            point.m_positionWorldOnA = to_bullet(prop.solid.centre + offset);
            point.m_positionWorldOnB = point.m_positionWorldOnA - to_bullet(contact.normal * gap);
            point.m_combinedFriction = prop.held ? 0 : friction;
            point.m_combinedRestitution = prop.held ? 0 : bounce;
            manifolds_.back().addManifoldPoint(point);
            if (gap > prop_contact_slack) continue;
            supported_[first] = true;
            if (both_move) supported_[second] = true;
        }
    }

    void solve() {
        if (manifolds_.empty()) return;
        std::vector<btPersistentManifold*> manifolds;
        manifolds.reserve(manifolds_.size());
        for (btPersistentManifold& manifold : manifolds_) manifolds.push_back(&manifold);
        solver_.solveGroup(objects_.data(), static_cast<int>(objects_.size()), manifolds.data(),
                           static_cast<int>(manifolds.size()), nullptr, 0,
                           prop_solver_settings(seconds_), nullptr, nullptr);
    }

    void move(std::size_t index, float gravity) {
        RigidProp& prop = scene_.props[index];
        PropSolid& solid = prop.solid;
        prop.velocity = limited(from_bullet(bodies_[index].getLinearVelocity()), max_prop_speed);
        prop.spin = limited(from_bullet(bodies_[index].getAngularVelocity()), max_prop_spin);
        solid.orientation = solid.orientation.turned(prop.spin * seconds_);
        if (supported_[index]) {
            const float braking = prop.def->rolling_resistance * gravity / solid.outer_radius();
            prop.spin -= limited(prop.spin, braking * seconds_);
        }
        // However hard it is squeezed, its centre never crosses a triangle.
        const Vec3 next = solid.centre + prop.velocity * seconds_;
        const Vec3 beyond = next + normalised(prop.velocity) * prop_contact_slack;
        if (const std::optional<Hit> hit = level_.cast({solid.centre, beyond})) {
            prop.velocity -= hit->normal * dot(prop.velocity, hit->normal);
        } else {
            solid.centre = next;
        }
    }

    PropScene& scene_;
    const Collision& level_;
    float seconds_;
    std::vector<btRigidBody> bodies_;
    std::vector<btCollisionObject*> objects_;
    btCollisionObject fixed_;  // Stands for the level and for every prop that does not move.
    std::deque<btPersistentManifold> manifolds_;
    std::vector<bool> supported_;
    std::vector<std::uint32_t> triangles_;
    PropSolver solver_;
};

}  // namespace

void advance_props(PropScene& scene, const Collision& level, float gravity, int tick_rate) {
    const int steps = (least_prop_steps_a_second + tick_rate - 1) / tick_rate;
    PropStepper stepper{scene, level, 1 / static_cast<float>(tick_rate * steps)};
    for (int step = 0; step < steps; ++step) stepper.step(gravity);
}

}  // namespace sortie
