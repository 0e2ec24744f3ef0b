// Prints a hash of many results of each part of Sortie's own arithmetic. It needs no library, so it
// can be built for any machine.

#include <cinttypes>
#include <cstdio>

#include "shared/core/hash.hpp"
#include "shared/core/random.hpp"
#include "shared/rules/combat/projectiles/arc.hpp"
#include "shared/rules/combat/projectiles/homing_state.hpp"
#include "shared/rules/content.hpp"

namespace {

using namespace sortie;

template <class Sample>
void print_hash(const char* name, const Sample& sample) {
    Hasher hasher;
    Random random = Random::stream(1, name);
    for (int i = 0; i < 20'000; ++i) sample(random, hasher);
    std::printf("%s %016" PRIx64 "\n", name, hasher.finish());
}

Vec3 somewhere(Random& random) {
    return {random.between(-50, 50), random.between(-5, 5), random.between(-50, 50)};
}

Launch some_launch(Random& random) {
    return {Point::of(somewhere(random)), Aim::along(somewhere(random)),
            Fixed<16>::of(random.between(5, 90))};
}

}  // namespace

int main() {
    const MatchRules rules;
    print_hash("maths", [](Random& random, Hasher& hasher) {
        const double x = random.between(-40, 40);
        const double y = random.between(-1, 1);
        hasher.add(std::array{math::sin_cos(x).sin, math::sin_cos(x).cos, math::atan2(y, x),
                              math::asin(y), math::acos(y), math::exp(x), math::log(x + 41),
                              math::pow(y + 2, x)});
    });
    print_hash("random", [](Random& random, Hasher& hasher) {
        hasher.add(std::array{random.normal(3, 2), random.binomial(480, 60), random.between(-7, 11),
                              static_cast<float>(random.below(1000))});
    });
    print_hash("ballistic", [&](Random& random, Hasher& hasher) {
        Launch launch = some_launch(random);
        aim_arc(launch, somewhere(random), 60, 14, ArcDef{});
        hasher.add(Flight::of(launch, {.gravity = 14}, rules)
                       .sweep(static_cast<Ticks>(random.below(240)))
                       .to);
    });
    print_hash("homing", [&](Random& random, Hasher& hasher) {
        ProjectileDef def{.homing = HomingDef{}};
        def.life.ticks = 120;
        HomingState course = HomingState::of({.launch = some_launch(random)}, {}, rules);
        const Vec3 goal = somewhere(random);
        for (Ticks age = 0; age < 10; ++age) {
            course.steer(goal, def, age, rules);
            hasher.add(course.advance(0).to);
        }
    });
    PathDef path{{{2, 1, 2}, {-2, 0, 4}, {1, 0.5F, 6}}, PathRepeat::turn, 1.1F};
    path.measure();
    print_hash("paths", [&](Random& random, Hasher& hasher) {
        hasher.add(path.at(random.between(0, 200)).rounded());
    });
}
