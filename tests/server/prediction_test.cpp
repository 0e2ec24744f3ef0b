#include "hosted.hpp"
#include "tools/loadtest/figures.hpp"

namespace sortie::testing {
namespace {

constexpr std::string_view armed = R"(
    agent.soldier.weapons = ["rifle", "shotgun"]
    weapon.rifle = { projectile = "bullet", interval = 0.05, draw_time = 0.02, spread = 2 }
    weapon.shotgun = { projectile = "bullet", pellets = 8, interval = 0.05, draw_time = 0.02, spread = 9 }
    projectile.bullet = { speed = 60, life = 0.5 }
)";

std::shared_ptr<const Stage> range_with_wall() {
    Mesh mesh = open_floor();
    add_block(mesh, {-5, 0, 2}, {5, 4, 3});
    return stage_of(armed, mesh, {{.kind = "player_spawn"}});
}

/// Plays the controls, one for each tick, and then stands still.
void perform(Player& player, std::vector<Controls> ticks) {
    player.script = [ticks = std::move(ticks), next = std::size_t{0}](const Round&) mutable {
        return next < ticks.size() ? ticks[next++] : Controls{};
    };
}

/// Four bots play the built-in game on a bad link.
LoadFigures bad_link_figures(std::string_view more_content, std::uint64_t seed) {
    Hosted hosted{built_in_stage(more_content), {.setup = {.seed = seed}}, seed};
    Tally tally;
    ClientOptions options;
    options.callbacks.shot_confirmed = [&](float metres) { tally.shot_error_m.add(metres); };
    for (int bot = 0; bot < 4; ++bot) hosted.join_as_bot(round_trip(200ms, 20ms, 0.05F), options);
    hosted.game.run(45s);
    for (Player& player : hosted.game.players()) player.script = {};
    hosted.game.run(3s);
    for (const Player& player : hosted.game.players()) {
        EXPECT_NE(player.client.state(), ClientState::closed);
        tally.add(player.client.stats());
    }
    return tally.figures();
}

TEST(Prediction, AtTwoHundredMillisecondsWhatTheBotsSawIsWhatTheServerDid) {
    for (std::uint64_t seed = 1; seed <= 2; ++seed) {
        const LoadFigures figures = bad_link_figures("", seed);
        EXPECT_EQ(figures.projectile_ghosts, 0) << seed;
        EXPECT_GE(figures.projectiles_confirmed * 100, figures.projectiles_predicted * 98) << seed;
        EXPECT_LE(figures.projectile_error_m_p99.value(), 0.1) << seed;
        EXPECT_GE(figures.hit_samples, 100) << seed;
        EXPECT_GE(figures.hit_agreement.value(), 0.95) << seed;
    }
}

TEST(Prediction, WithoutLagCompensationAgreementFalls) {
    const LoadFigures figures = bad_link_figures("match.max_rewind = 0", 1);
    EXPECT_GE(figures.hit_samples, 100);
    EXPECT_LT(figures.hit_agreement.value(), 0.7);
}

TEST(Prediction, APlayerWhomNothingTouchesIsNeverCorrectedOnAnyLink) {
    for (const LinkProfile& link :
         {LinkProfile{}, round_trip(200ms), round_trip(200ms, 30ms, 0.1F)}) {
        Hosted hosted{
            stage_of(armed, pillared_hall(), {{.kind = "player_spawn", .position = {27, 0, 27}}})};
        Player& player = hosted.join(link);
        hosted.game.run(1s);
        Random random{5};
        Controls controls;
        player.script = [&](const Round& round) {
            if (random.chance(0.05F)) {
                const Vec3 goal{random.between(5, 55), 0, random.between(5, 55)};
                controls = {.move = normalised(flat(goal - round.self().body.position)),
                            .weapon = static_cast<std::uint8_t>(random.below(2)),
                            .jump = random.chance(0.3F),
                            .fire = random.chance(0.2F)};
            }
            return controls;
        };
        hosted.game.run(30s);
        EXPECT_EQ(player.client.stats().corrections, 0);
        EXPECT_EQ(player.client.stats().projectiles_rejected, 0);
        EXPECT_GT(player.client.stats().projectiles_confirmed, 100);
    }
}

TEST(Prediction, WalkingIntoAnotherPlayerNeedsNoCorrection) {
    Hosted hosted{
        stage_of(armed, open_floor(),
                 {{.kind = "player_spawn"}, {.kind = "player_spawn", .position = {3, 0, 0}}})};
    Player& walker = hosted.join(round_trip(200ms));
    hosted.join();
    hosted.game.run(1s);
    perform(walker, std::vector(120, Controls{.move = {1, 0, 0}}));
    hosted.game.run(3s);
    EXPECT_NEAR(walker.client.round()->self().body.position.x, 3 - 0.8, 0.01);
    EXPECT_EQ(walker.client.stats().corrections, 0);
}

TEST(Prediction, ACorrectionIsSmoothedOverAboutATenthOfASecond) {
    Hosted hosted{range_with_wall()};
    Player& player = hosted.join(round_trip(100ms));
    hosted.game.run(1s);
    const Round& round = *player.client.round();
    const Vec3 before = round.smoothed_position();
    hosted.match().edit().bodies.at(hosted.seat_of(player).agent).position.x += 1;
    ASSERT_TRUE(hosted.game.run_until([&] { return player.client.stats().corrections == 1; }, 1s));
    EXPECT_NEAR(round.self().body.position.x, before.x + 1, 1e-3);
    EXPECT_LT(distance(round.smoothed_position(), before), 0.5);
    hosted.game.run(120ms);
    EXPECT_LT(distance(round.smoothed_position(), round.self().body.position), 0.05);
}

TEST(OwnShots, EightPelletsAppearAtOnceAndMakeEightExactMatches) {
    Hosted hosted{range_with_wall()};
    std::vector<float> errors;
    Player& player = hosted.join(
        round_trip(200ms),
        {.callbacks = {.shot_confirmed = [&](float metres) { errors.push_back(metres); }}});
    hosted.game.run(1s);
    perform(player, {{.weapon = 1}, {.yaw = 180, .weapon = 1, .fire = true}});
    hosted.game.run(40ms);
    EXPECT_EQ(player.client.round()->projectiles().size(), 8U);
    EXPECT_TRUE(errors.empty());
    ASSERT_TRUE(hosted.game.run_until([&] { return !errors.empty(); }, 1s));
    EXPECT_EQ(errors, std::vector(8, 0.0F));
    EXPECT_LE(player.client.round()->projectiles().size(), 8U);
}

TEST(OwnShots, FiringSwitchingAndFiringWithinARoundTripLeavesNoGhost) {
    Hosted hosted{range_with_wall()};
    Player& player = hosted.join(round_trip(200ms, 60ms, 0.05F));
    hosted.game.run(1s);
    std::vector<Controls> ticks;
    ticks.reserve(600);
    for (int tick = 0; tick < 600; ++tick) {
        ticks.push_back({.weapon = static_cast<std::uint8_t>(tick / 4 % 2), .fire = true});
    }
    perform(player, ticks);
    hosted.game.run(15s);
    const ClientStats& stats = player.client.stats();
    EXPECT_GT(stats.projectiles_predicted, 500);
    EXPECT_EQ(stats.projectiles_confirmed, stats.projectiles_predicted);
    EXPECT_EQ(stats.projectiles_confirmed, hosted.world().score.shots);
    EXPECT_EQ(stats.projectile_ghosts, 0);
}

TEST(OwnShots, OneAtANearWallMakesExactlyOneImpact) {
    Hosted hosted{range_with_wall()};
    std::vector<SeenImpact> impacts;
    Player& player = hosted.join(
        round_trip(200ms),
        {.callbacks = {.impact = [&](const SeenImpact& impact) { impacts.push_back(impact); }}});
    hosted.game.run(1s);
    perform(player, {{.fire = true}});
    hosted.game.run(3s);
    EXPECT_EQ(player.client.stats().projectiles_confirmed, 1);
    ASSERT_EQ(impacts.size(), 1U);
    EXPECT_NEAR(impacts[0].position.z, 2, 1e-3);
}

TEST(OwnShots, OneThatTheServerRefusesIsWithdrawn) {
    Hosted hosted{range_with_wall()};
    Player& player = hosted.join(round_trip(200ms));
    hosted.game.run(1s);
    perform(player, {{.yaw = 180, .fire = true}});
    hosted.match().edit().arsenals.at(hosted.seat_of(player).agent).cooldown = 600;
    hosted.game.run(400ms);
    EXPECT_EQ(player.client.stats().projectiles_predicted, 1);
    EXPECT_EQ(player.client.stats().projectiles_rejected, 1);
    EXPECT_TRUE(player.client.round()->projectiles().empty());
}

TEST(OwnShots, OneThatTheServerNeverAnswersIsCountedAsAGhost) {
    Hosted hosted{range_with_wall()};
    Player& player = hosted.join();
    hosted.game.run(1s);
    player.host.set_partitioned(true);
    perform(player, {{.fire = true}});
    hosted.game.run(2100ms);
    EXPECT_EQ(player.client.stats().projectile_ghosts, 1);
}

TEST(OthersShots, TheyAreShownWhereTheServerWillHaveThemWhenThePlayersNextInputCounts) {
    Hosted hosted{range_with_wall()};
    Player& watcher = hosted.join(round_trip(200ms));
    Player& shooter = hosted.join();
    hosted.game.run(2s);
    perform(shooter, {{.yaw = 180, .pitch = 30, .fire = true}});
    const Round& round = *watcher.client.round();
    ASSERT_TRUE(hosted.game.run_until(
        [&] { return !round.projectiles().empty() && round.projectiles()[0].age > 0; }, 1s));
    const SeenProjectile seen = round.projectiles()[0];
    const Projectile actual = hosted.world().projectiles.live.at(0);
    EXPECT_EQ(hash_of(seen.launch), hash_of(actual.launch));
    EXPECT_EQ(actual.tick + seen.age - 1, round.predicted_tick());
    EXPECT_NEAR(round.predicted_tick() - hosted.world().now, 6 + 2,
                2);  // Half the trip, and a short queue.
}

}  // namespace
}  // namespace sortie::testing
