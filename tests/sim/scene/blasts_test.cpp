#include <gtest/gtest.h>

#include "yard.hpp"

namespace sortie::testing {
namespace {

const Damage* harm_to(const Yard& yard, EntityId target) {
    const auto found = std::ranges::find(yard.log().damage, target, &Damage::target);
    return found == yard.log().damage.end() ? nullptr : &*found;
}

TEST(Blasts, HarmIsWholeInTheCoreAndFallsToNothingAtTheRadius) {
    Yard yard{yard_props};
    // Bodies are 0.4 m in radius, so these are 1, 2.5 and 4.1 m from the centre.
    const EntityId near = yard.add_enemy("dummy", {1.4F, 0, 0});
    const EntityId half = yard.add_enemy("dummy", {0, 0, 2.9F});
    const EntityId beyond = yard.add_enemy("dummy", {-4.5F, 0, 0});
    yard.destroy(yard.add_prop("barrel", {}));
    EXPECT_EQ(yard.run_until([&] { return yard.world().props.empty(); }, 60), 6);
    EXPECT_NEAR(yard.health(near), 40, 0.5F);
    EXPECT_NEAR(yard.health(half), 70, 0.5F);
    EXPECT_EQ(yard.health(beyond), 100);
    EXPECT_EQ(yard.cues(CueKind::explosion), 1);

    const Damage* damage = harm_to(yard, half);
    ASSERT_NE(damage, nullptr);
    EXPECT_EQ(damage->type, DamageType::blast);
    EXPECT_EQ(damage->origin, up(0.45F));
    EXPECT_GT(normalised(damage->point - damage->origin).z, 0.9F);
    EXPECT_NEAR(damage->effects->knockback * damage->share, 100, 2);
}

TEST(Blasts, PropsAreThrownAwayFromTheCentreAndTheNearerTheFaster) {
    Yard yard{yard_props};
    const EntityId near = yard.add_prop("drum", {1.3F, 0, 0});
    const EntityId half = yard.add_prop("drum", {0, 0, -2.8F});
    yard.destroy(yard.add_prop("barrel", {}));
    yard.run(6);
    EXPECT_LT(distance(yard.prop(near).velocity, {200.0F / 40, 0, 0}), 0.01F);
    EXPECT_LT(distance(yard.prop(half).velocity, {0, 0, -100.0F / 40}), 0.01F);
}

TEST(Blasts, AWallSheltersAgentsAndPropsButALowOneLeavesTheHeadOpen) {
    Mesh mesh = open_floor();
    add_block(mesh, {1, 0, -3}, {1.1F, 3, 3});
    add_block(mesh, {-1.1F, 0, -3}, {-1, 0.8F, 3});
    Yard yard{yard_props, mesh};
    const EntityId sheltered = yard.add_player({2, 0, 1});
    const EntityId peeking = yard.add_player({-2, 0, 0});
    const EntityId drum = yard.add_prop("drum", {1.5F, 0, -1});
    yard.destroy(yard.add_prop("barrel", {}));
    yard.run(10);
    EXPECT_EQ(harm_to(yard, sheltered), nullptr);
    EXPECT_NE(harm_to(yard, peeking), nullptr);
    EXPECT_TRUE(yard.prop(drum).asleep);
}

TEST(Blasts, APropIsNotPushedThroughAWall) {
    Mesh mesh = open_floor();
    add_quad(mesh, {1, 0, -30}, {1, 30, -30}, {1, 30, 30}, {1, 0, 30});
    Yard yard{yard_props, mesh};
    const EntityId can = yard.add_prop("can", {0.87F, 0, 0});
    yard.destroy(yard.add_prop("barrel", {}));
    yard.run(120);
    EXPECT_LT(yard.bounds(can).max.x, 1.01F);
}

TEST(Blasts, BarrelsGoOffInAChainThatStopsAtAGapAndCarriesTheCredit) {
    Yard yard{yard_props};
    const EntityId player = yard.add_player({-10, 0, 0});
    const EntityId victim = yard.add_enemy("straw", {7.5F, 0, 2.5F});
    const EntityId first = yard.add_prop("barrel", {});
    for (const float x : {2.5F, 5.0F, 7.5F}) yard.add_prop("barrel", {x, 0, 0});
    const EntityId apart = yard.add_prop("barrel", {13, 0, 0});
    yard.destroy(first, player);
    yard.command({CommandKind::leave, 0});
    for (std::size_t link = 1; link <= 4; ++link) {
        EXPECT_EQ(yard.run_until([&] { return yard.log().blast.size() == link; }, 60), 6);
    }
    yard.run(30);
    EXPECT_EQ(yard.killer_of(victim), player);
    EXPECT_TRUE(yard.has(apart));
}

TEST(Blasts, ALaterHitNeitherDelaysABarrelNorTakesTheCredit) {
    Yard yard{yard_props};
    const EntityId first = yard.add_player({-10, 0, 0});
    const EntityId second = yard.add_player({10, 0, 0});
    const EntityId barrel = yard.add_prop("barrel", {});
    yard.hit({.source = yard.who(second), .target = barrel, .amount = 19});
    yard.run(20);
    yard.hit({.source = yard.who(first), .target = barrel, .amount = 1});
    yard.run(3);
    yard.destroy(barrel, second);
    yard.run(3);
    ASSERT_EQ(yard.log().blast.size(), 1U);
    EXPECT_EQ(yard.log().blast[0].source.entity, first);
}

TEST(Blasts, AFieryOneLightsWhatItReachesAndLeavesAFire) {
    Yard yard{R"(
        fire.flames = { radius = 0.5 }
        scenery.hay.burns_as = "flames"
        prop.bomb = { health = 1, blast = "napalm" }
        prop.log.burns_as = "flames"
        blast.napalm = { radius = 4, ignites = true, fire = "flames" })",
              open_floor(),
              {{.kind = "flammable", .definition = "hay", .position = {3, 0, 0}},
               {.kind = "flammable", .definition = "hay", .position = {6, 0, 0}}}};
    const EntityId wood = yard.add_prop("log", {-3, 0, 0});
    yard.destroy(yard.add_prop("bomb", {}));
    yard.run(2);
    EXPECT_TRUE(yard.burning(wood));
    EXPECT_TRUE(yard.burning(yard.world().scenery.ids()[0]));
    EXPECT_FALSE(yard.burning(yard.world().scenery.ids()[1]));
    EXPECT_EQ(yard.world().fires.size(), 3U);
}

TEST(Blasts, APropThatOneThrowsHurtsInTheNameOfWhoeverSetItOff) {
    Yard yard{std::string{yard_props} + "prop.shell = { shape = 'ball', width = 0.9, mass = 8 }"};
    const EntityId player = yard.add_player({-10, 0, 0});
    const EntityId victim = yard.add_enemy("straw", {5, 0, 0});
    yard.add_prop("shell", {1, 0, 0});
    yard.destroy(yard.add_prop("barrel", {}), player);
    yard.run(40);
    EXPECT_EQ(yard.killer_of(victim), player);
}

TEST(Blasts, TheBuiltInBarrelSetsOffItsNeighboursAndAllComesToRest) {
    Yard yard{built_in_stage()};
    const Vec3 place = yard.world().encounters.rows().back().position;
    const EntityId first = yard.add_prop("barrel", place);
    yard.add_prop("barrel", place + Vec3{2, 0, 0});
    yard.add_prop("canister", place + Vec3{0, 0, 1});
    yard.add_prop("box", place + Vec3{-3, 0, 0});
    yard.destroy(first);
    yard.run(60);
    EXPECT_EQ(yard.cues(CueKind::explosion), 3);
    yard.run_until_asleep();
}

}  // namespace
}  // namespace sortie::testing
