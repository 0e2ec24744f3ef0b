#include "hosted.hpp"

namespace sortie::testing {
namespace {

/// The player is pushed sideways, and fires before its client can have heard of that.
class CorrectedShots : public ::testing::TestWithParam<const char*> {};

TEST_P(CorrectedShots, TheyMoveWithTheAgentBeforeTheServerTellsOfThem) {
    const std::string toml = std::string{R"(
        agent.soldier.weapons = ["gun"]
        projectile.bullet = { speed = 20, life = 1 }
        wave.fan.shapes = [{ shape = "arc", count = 8, angle = 50 }]
    )"} + GetParam();
    Hosted hosted{stage_of(toml, open_floor(), {{.kind = "player_spawn"}})};
    std::vector<float> errors;
    Player& player = hosted.join(
        round_trip(300ms),
        {.callbacks = {.shot_confirmed = [&](float metres) { errors.push_back(metres); }}});
    hosted.game.run(2s);
    const Round& round = *player.client.round();
    const ClientStats& stats = player.client.stats();
    const auto body = [&]() -> Body& {
        return hosted.match().edit().bodies.at(hosted.seat_of(player).agent);
    };

    body().velocity.x = 6;
    player.script = [fired = false](const Round& /*round*/) mutable {
        return Controls{.fire = !std::exchange(fired, true)};
    };
    ASSERT_TRUE(hosted.game.run_until([&] { return stats.projectiles_predicted == 8; }, 1s));
    ASSERT_EQ(stats.corrections, 0);
    const float first_guess = round.projectiles().at(0).launch.origin.value().x;

    ASSERT_TRUE(hosted.game.run_until([&] { return stats.corrections > 0; }, 1s));
    ASSERT_EQ(stats.projectiles_confirmed, 0);
    EXPECT_GT(round.projectiles().at(0).launch.origin.value().x, first_guess + 0.2);

    hosted.game.run(1s);
    EXPECT_THAT(errors,
                ::testing::AllOf(::testing::SizeIs(8), ::testing::Each(::testing::Gt(0.2F))));
    EXPECT_EQ(stats.projectiles_predicted, 8);
}

INSTANTIATE_TEST_SUITE_P(
    PelletsAndWaves, CorrectedShots,
    ::testing::Values("weapon.gun = { projectile = 'bullet', pellets = 8, spread = 5 }",
                      "weapon.gun = { projectile = 'bullet', wave = 'fan' }"));

TEST(Knockback, ItLandsWhenItsPlayerSeesTheBlowAndSoNeedsNoCorrection) {
    Hosted hosted{stage_of(R"(
        agent.soldier.weapons = ["gun"]
        weapon.gun = { projectile = "bullet", interval = 0.05, magazine = 999 }
        projectile = { bullet.life = 1, ram = { damage = 0, effects.knockback = 800 } }
    )",
                           open_floor(), {{.kind = "player_spawn"}})};
    std::vector<float> errors;
    Player& player = hosted.join(
        round_trip(200ms, 20ms),
        {.callbacks = {.shot_confirmed = [&](float metres) { errors.push_back(metres); }}});
    player.script = [](const Round& /*round*/) { return Controls{.fire = true}; };
    hosted.game.run(2s);
    const auto position = [&] {
        return hosted.world().bodies.at(hosted.seat_of(player).agent).position;
    };
    const Vec3 before = position();
    const std::int64_t corrections = player.client.stats().corrections;
    errors.clear();

    const Content& content = hosted.match().stage()->content;
    hosted.match().edit().projectiles.add({.origin = Point::of(before + Vec3{-1, 1, 0}),
                                           .aim = Aim::along({1, 0, 0}),
                                           .speed = Fixed<16>::of(60),
                                           .owner = {.team = Team::enemies},
                                           .def = content.projectile.find("ram").value()},
                                          content.match, hosted.world().now + 1);
    hosted.game.run(2s);
    EXPECT_GT(position().x, before.x + 0.5F);
    EXPECT_EQ(player.client.stats().corrections, corrections);
    EXPECT_THAT(errors,
                ::testing::AllOf(::testing::SizeIs(::testing::Gt(10)), ::testing::Each(0.0F)));
}

}  // namespace
}  // namespace sortie::testing
