#include <thread>

#include <gtest/gtest.h>

#include "shared/core/hash.hpp"
#include "yard.hpp"

namespace sortie::testing {
namespace {

TEST(Props, ABarrelHitHighTipsOverItsFarEdge) {
    Yard yard{yard_props};
    const EntityId drum = yard.add_prop("drum", {});
    yard.hit({.target = drum, .origin = {-5, 0.85F, 0}, .point = {-0.3F, 0.85F, 0}}, 75);
    yard.run_until([&] { return yard.axis(drum).x > 0.5F; }, 60);
    const Vec3 far_edge =
        yard.prop(drum).position + yard.prop(drum).orientation.to_world({0.3F, -0.45F, 0});
    EXPECT_LT(distance(far_edge, {0.3F, 0, 0}), 0.1F);

    yard.run_until_asleep();
    EXPECT_GT(yard.axis(drum).x, 0.95F);
    EXPECT_NEAR(yard.prop(drum).position.y, 0.3F, 0.01F);
}

TEST(Props, ABarrelHitLowSlidesAwayFromTheShooterAndStaysUp) {
    Yard yard{yard_props};
    const EntityId drum = yard.add_prop("drum", {});
    yard.hit({.target = drum, .origin = {0, 0.3F, 5}, .point = {0, 0.3F, 0.3F}}, 75);
    yard.run_until_asleep();
    EXPECT_GT(yard.axis(drum).y, 0.999F);
    EXPECT_LT(yard.prop(drum).position.z, -0.1F);
    EXPECT_NEAR(yard.prop(drum).position.x, 0, 0.02F);
}

TEST(Props, AStackStandsAndFallsAsleep) {
    for (const auto& [name, height] : {std::pair{"cube", 0.8F}, std::pair{"drum", 0.9F}}) {
        Yard yard{yard_props};
        EntityId top;
        for (const float level : {0.0F, 1.0F, 2.0F, 3.0F, 4.0F}) {
            top = yard.add_prop(name, up(level * height));
        }
        // It is kept awake, so that it is not sleep that holds it up.
        for (int round = 0; round < 10; ++round) {
            for (Prop& prop : yard.edit().props.rows()) prop.wake();
            yard.run(20);
        }
        EXPECT_LE(yard.run_until_asleep(), 30) << name;
        EXPECT_LT(distance(yard.prop(top).position, up(4.5F * height)), 0.03F) << name;
    }
}

TEST(Props, WhatStoodOnABrokenPropFalls) {
    Yard yard{yard_props};
    const EntityId bottom = yard.add_prop("cube", {});
    yard.add_prop("cube", up(0.8F));
    const EntityId top = yard.add_prop("cube", up(1.6F));
    yard.destroy(bottom);
    yard.run(1);
    EXPECT_FALSE(yard.has(bottom));
    EXPECT_EQ(yard.cues(CueKind::prop_broken), 1);
    yard.run_until_asleep();
    EXPECT_NEAR(yard.prop(top).position.y, 1.2F, 0.02F);
}

TEST(Props, ABarrelOnItsSideRollsDownASlopeAndComesToRest) {
    Mesh mesh = open_floor();
    add_floor(mesh, {-6, 1, -3}, {0, 0, 3});
    Yard yard{yard_props, mesh};
    const EntityId drum = yard.add_prop("drum", {-5, 0.75F, 0});
    yard.edit_prop(drum).orientation = Orientation{1, 0, 0, 1}.unit();
    yard.edit_prop(drum).wake();
    yard.run_until([&] { return yard.prop(drum).position.x > 1; }, 300);
    EXPECT_NEAR(-yard.prop(drum).spin.z * 0.3F, yard.prop(drum).velocity.x, 0.1F);
    yard.run_until_asleep(1200);
}

TEST(Props, ASlidingBoxDoesNotTripOnTheSeamsOfAFloor) {
    Mesh mesh;
    for (int x = -2; x < 20; ++x) {
        const auto edge = static_cast<float>(x) / 2;
        add_floor(mesh, {edge, 0, -5}, {edge + 0.5F, 0, 5});
    }
    Yard yard{yard_props, mesh};
    const EntityId cube = yard.add_prop("cube", {});
    throw_prop(yard.edit_prop(cube), {}, {10, 0, 0});
    yard.run_until(
        [&] {
            EXPECT_GT(yard.axis(cube).y, 0.999F);
            return yard.prop(cube).asleep;
        },
        120);
    // The square of the speed, over twice the friction times gravity.
    EXPECT_NEAR(yard.prop(cube).position.x, 100 / (2 * 0.6F * 20), 0.15F);
}

TEST(Props, APlankRestsOnALedgeUnlessItsMiddleIsOverTheEdge) {
    Mesh mesh = open_floor();
    add_block(mesh, {-4, 0, -4}, {0, 3, 4});
    Yard yard{yard_props, mesh};
    const EntityId safe = yard.add_prop("plank", {-0.2F, 3, -2});
    const EntityId doomed = yard.add_prop("plank", {0.2F, 3, 2});
    for (Prop& prop : yard.edit().props.rows()) prop.wake();
    yard.run_until_asleep();
    EXPECT_NEAR(yard.prop(safe).position.y, 3.05F, 0.01F);
    EXPECT_LT(yard.prop(doomed).position.y, 1.1F);
}

TEST(Props, AMovingPropWakesTheOneItHitsAndPassesOnTheCredit) {
    Yard yard{yard_props};
    const EntityId player = yard.add_player({0, 0, 10});
    const EntityId drum = yard.add_prop("drum", {});
    const EntityId cube = yard.add_prop("cube", {1.5F, 0, 0});
    const EntityId apart = yard.add_prop("cube", {0, 0, -3});
    throw_prop(yard.edit_prop(drum), yard.who(player), {12, 0, 0});
    yard.run(15);
    EXPECT_GT(yard.prop(cube).position.x, 2);
    EXPECT_EQ(yard.prop(cube).mover.entity, player);
    EXPECT_TRUE(yard.prop(apart).asleep);
}

TEST(Props, TheFastestPropDoesNotPassAThinWallAtAnyTickRate) {
    for (const char* rate : {"20", "60", "120"}) {
        Mesh mesh = open_floor();
        add_quad(mesh, {3, 0, -30}, {3, 30, -30}, {3, 30, 30}, {3, 0, 30});
        Yard yard{std::string{yard_props} + "match.tick_rate = " + rate, mesh};
        float z = -10;
        for (const char* name : {"can", "ball", "plank", "cube"}) {
            throw_prop(yard.edit_prop(yard.add_prop(name, {0, 1, z += 4})), {}, {1000, 0, 0});
        }
        yard.run(30);
        for (const Prop& prop : yard.world().props.rows()) EXPECT_LT(prop.position.x, 3) << rate;
    }
}

TEST(Props, OneThatLeavesTheLevelIsRemovedWithoutABlast) {
    Yard yard{yard_props};
    const EntityId barrel = yard.add_prop("barrel", {29, 0, 0});
    throw_prop(yard.edit_prop(barrel), {}, {10, 2, 0});
    yard.run_until([&] { return !yard.has(barrel); }, 120);
    EXPECT_TRUE(yard.log().blast.empty());
}

TEST(Props, ClientsAreToldItsPlaceOrientationAndDefinition) {
    Yard yard{yard_props};
    const EntityId drum = yard.add_prop("drum", {1, 2, 3});
    yard.edit_prop(drum).spin = {3, 4, 5};
    yard.edit_prop(drum).wake();
    yard.run(10);
    const PropView view = view_of(yard.prop(drum));
    EXPECT_LT(distance(view.position.value(), yard.prop(drum).position), 0.01F);
    EXPECT_LT(distance(view.orientation.value().to_world(up(1)), yard.axis(drum)), 0.003F);
    EXPECT_EQ(view.def, yard.prop(drum).def);
}

TEST(Props, ASweepMeetsTheTurnedShapeAndNotItsBounds) {
    Yard yard{yard_props};
    Prop& cube = yard.edit_prop(yard.add_prop("cube", {}));
    cube.orientation = Orientation::upright(45);
    const auto cast = [&](const Sweep& sweep) {
        return cast_at(cube, yard.stage().content, sweep).value_or(-1);
    };
    EXPECT_NEAR(cast({{-1, 0.4F, 0}, {0, 0.4F, 0}}), 1 - 0.4F * std::sqrt(2.0F), 0.002F);
    EXPECT_EQ(cast({{0.45F, 2, 0.45F}, {0.45F, 0, 0.45F}}), -1);
    EXPECT_NEAR(cast({{0, 2, 0}, {0, 0, 0}, 0.2F}), 0.5F, 0.002F);
    EXPECT_EQ(cast({{0, 0.4F, 0}, {5, 0, 0}}), 0);
}

std::shared_ptr<const Stage> walled_pit() {
    Mesh mesh = open_floor();
    add_block(mesh, {-3, 0, -3}, {3, 6, 3});
    add_block(mesh, {1, 0, 1}, {2, 0.7F, 2});
    return stage_of(yard_props, mesh);
}

/// Props of every kind, which may start inside each other, flung about inside the pit.
void fling_props(Yard& yard, std::uint64_t seed) {
    Random random{seed};
    const auto within = [&](float most) {
        return Vec3{random.between(-most, most), random.between(-most, most),
                    random.between(-most, most)};
    };
    const std::vector<std::string>& names = yard.stage().content.prop.names;
    for (int i = 0; i < 8; ++i) {
        const std::string& name = names[random.below(names.size())];
        Prop& prop = yard.edit_prop(yard.add_prop(name, up(3) + within(1.5F)));
        prop.orientation = Orientation{}.turned(within(5));
        prop.spin = within(40);
        throw_prop(prop, {}, within(40));
        if (random.chance(0.2F)) prop.doom(1 + random.below(60), {});
    }
}

TEST(Props, ForAnySeedNoneGetsANaNOrEndsUpThroughTheFloor) {
    const auto stage = walled_pit();
    const Box pit{{-3, 0, -3}, {3, 6, 3}};
    for (std::uint64_t seed = 1; seed <= 20; ++seed) {
        Yard yard{stage};
        fling_props(yard, seed);
        for (int round = 0; round < 24; ++round) {
            yard.run(10);
            for (const auto& [id, prop] : yard.world().props) {
                ASSERT_TRUE(is_finite(prop.velocity + prop.spin + yard.axis(id))) << seed;
                ASSERT_TRUE(pit.contains(prop.position)) << seed;
            }
        }
        EXPECT_EQ(yard.world().props.size() + yard.cues(CueKind::prop_broken), 8U) << seed;
        for (const EntityId id : yard.world().props.ids()) {
            EXPECT_GT(yard.bounds(id).min.y, -0.02F) << seed;
        }
    }
}

TEST(Props, MatchesOnDifferentThreadsDoNotDisturbEachOther) {
    const auto stage = walled_pit();
    const auto play = [&] {
        Yard yard{stage};
        fling_props(yard, 1);
        yard.run(90);
        return hash_of(yard.world());
    };
    std::uint64_t on_the_other = 0;
    std::thread other{[&] { on_the_other = play(); }};
    const std::uint64_t on_this = play();
    other.join();
    EXPECT_EQ(on_this, on_the_other);
    EXPECT_EQ(on_this, play());
}

}  // namespace
}  // namespace sortie::testing
