#include "shared/rules/combat/aim/lead.hpp"

#include <gtest/gtest.h>

namespace sortie::testing {
namespace {

ProjectileDef shot_at(float speed, float gravity = 0) {
    ProjectileDef def;
    def.speed = speed;
    def.gravity = gravity;
    def.life.seconds = 4;
    return def;
}

TEST(Lead, TheShotAndItsTargetComeToOnePlace) {
    for (const ProjectileDef& def : {shot_at(15), shot_at(60), shot_at(400), shot_at(30, 10)}) {
        for (const Vec3 target : {Vec3{0, 0, 2}, Vec3{12, 3, -9}, Vec3{-25, -2, 10}}) {
            for (const Vec3 velocity : {Vec3{}, Vec3{7, 0, 0}, Vec3{0, 2, -6}}) {
                const Vec3 aim = lead_point({}, target, velocity, def);
                const float seconds = length(aim) / def.speed;
                const Vec3 shot = aim - up(def.gravity * seconds * seconds / 2);
                EXPECT_LT(distance(shot, target + velocity * seconds), 0.01F) << def.speed;
            }
        }
    }
}

TEST(Lead, ASlowShotMeetsATargetThatWillRushPastTheMuzzle) {
    ProjectileDef def = shot_at(8);
    def.life.seconds = 30;
    EXPECT_NEAR(lead_point({}, {2, 0, 0}, {-10, 0, 0}, def).x, 2 * 8 / 18.0F, 0.01F);
}

TEST(Lead, ATargetThatOutrunsTheShotIsAimedAtAsItStands) {
    const Vec3 target{0, 0, 10};
    EXPECT_EQ(lead_point({}, target, {0, 0, 20}, shot_at(15)), target);
}

}  // namespace
}  // namespace sortie::testing
