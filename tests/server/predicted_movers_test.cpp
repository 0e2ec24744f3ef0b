#include <gmock/gmock.h>

#include "hosted.hpp"
#include "tests/harness/works.hpp"

namespace sortie::testing {
namespace {

constexpr std::string_view riders = R"(
    match = { friendly_fire = 1, return_after = 0 }
    agent.soldier = { weapons = ["gun"], health.points = 1e6, climb.leaps = true }
    agent.rock = { extends = "dummy", health.points = 1e6, body.speed = 0 }
    weapon.gun = { projectile = "bolt", interval = 0.1, spread = 2, magazine = 1000 }
    projectile.bolt = { speed = 60, life = 0.5, damage = 1 }
)";

std::array<LinkProfile, 2> slow_links() {
    return {round_trip(200ms), round_trip(200ms, 20ms, 0.02F)};
}

Vec3 move_towards(Vec3 goal, const Round& round) {
    return limited(flat(goal - round.self().body.position) * 2, 1);
}

TEST(PredictedMovers, RidingALiftThatOneHasCalledNeedsNoCorrection) {
    for (const LinkProfile& link : slow_links()) {
        Hosted hosted{stage_of(riders, two_floors(4, 6), {start_at({-2, 0, 0}), lift("use")})};
        Player& player = hosted.join(link);
        hosted.game.run(1s);
        const std::int64_t settled = player.client.stats().corrections;
        Random random{1};
        float highest = 0;
        player.script = [&](const Round& round) {
            highest = std::max(highest, round.self().body.position.y);
            const Vec3 goal{random.between(0.5F, 3.5F), 0, random.between(-1.5F, 1.5F)};
            return Controls{.move = move_towards(goal, round),
                            .jump = random.chance(0.01F),
                            .buttons = {.use = true}};
        };
        hosted.game.run(20s);
        EXPECT_GT(highest, 5.99);
        EXPECT_EQ(player.client.stats().corrections, settled);
        EXPECT_TRUE(hosted.replays_verify());
    }
}

TEST(PredictedMovers, SteppingOnAndOffAMovingPlatformNeedsNoCorrection) {
    for (const LinkProfile& link : slow_links()) {
        Marker belt = ferry();
        belt.position = {-8, 0, 0};
        belt.to = {8, 0, 0};
        belt.wait = 0.1F;
        Hosted hosted{stage_of(riders, open_floor(), {start_at({0, 0, 5}), belt})};
        Player& player = hosted.join(link);
        hosted.game.run(1s);
        const std::int64_t settled = player.client.stats().corrections;
        int changes = 0;
        FixtureId was_on = no_fixture;
        player.script = [&](const Round& round) {
            changes +=
                std::exchange(was_on, round.self().ride.mover) != round.self().ride.mover ? 1 : 0;
            const Vec3 deck = belt.position + round.offset_of(0);
            const bool boards = round.snapshot_tick() / 100 % 2 == 0;
            return Controls{.move = move_towards(deck + Vec3{0, 0, boards ? 0 : 3.5F}, round)};
        };
        hosted.game.run(25s);
        EXPECT_GE(changes, 10);
        EXPECT_EQ(player.client.stats().corrections, settled);
    }
}

TEST(PredictedMovers, TakingAJumpPadNeedsNoCorrection) {
    for (const LinkProfile& link : slow_links()) {
        Hosted hosted{stage_of(riders, two_floors(8, 4), {start_at({-9, 0, 0}), jump_pad()})};
        Player& player = hosted.join(link);
        hosted.game.run(1s);
        const std::int64_t settled = player.client.stats().corrections;
        player.script = [](const Round& round) {
            return Controls{.move = move_towards({14, 4, 0}, round)};
        };
        hosted.game.run(5s);
        EXPECT_LT(distance(player.client.round()->self().body.position, {14, 4, 0}), 0.2);
        EXPECT_EQ(player.client.stats().corrections, settled);
    }
}

TEST(PredictedMovers, ShotsFromAndAtARiderAgreeAndEveryoneSeesThemOnTheDeck) {
    Hosted hosted{
        stage_of(riders, two_floors(4, 6), {start_at({1, 0, 1}), start_at({-7, 0, 0}), lift()})};
    Player& rider = hosted.join(round_trip(200ms));
    Player& shooter = hosted.join(round_trip(200ms));
    hosted.match().edit().bodies.at(hosted.seat_of(rider).agent) = {.position = {1, 6.1F, 1}};
    hosted.game.run(3s);

    float worst_gap = 0;
    const auto fire_at_other = [&](const Round& round) {
        const SeenAgent other = round.agents().at(0);
        if (other.body.foot.x > 0)
            worst_gap = std::max(worst_gap, std::abs(other.body.foot.y - round.offset_of(0).y));
        const Aim aim = Aim::along(other.body.centre() - round.self().body.position - up(1.5F));
        return Controls{.yaw = static_cast<float>(aim.yaw.degrees()),
                        .pitch = static_cast<float>(aim.pitch.degrees()),
                        .fire = true};
    };
    rider.script = shooter.script = fire_at_other;
    hosted.game.run(20s);
    EXPECT_LT(worst_gap, 0.06);
    for (const Player* player : {&rider, &shooter}) {
        const ClientStats& stats = player->client.stats();
        EXPECT_GT(stats.hit_samples, 100);
        EXPECT_GE(stats.hits_agreed, stats.hit_samples * 98 / 100);
    }
}

TEST(PredictedMovers, ABotAndAutoplayShootDownTheWallThatAnObjectiveNames) {
    const auto stage = stage_of(
        R"(match = { rules = ["rules.lua"], win_when_cleared = false }
           objective.breach.text = "Breach"
           agent.soldier.weapons = ["gun"]
           weapon.gun.projectile = "bolt"
           projectile.bolt.damage = 50)",
        two_rooms(), {start_at({-12, 0, 9}), {.kind = "wall", .size = {0.4F, 6, 4}}},
        {{"rules.lua",
          to_bytes(as_bytes(
              R"(on("start", function() objective("breach"):lead("destroy", find("walls")[1]) end))"))}});
    Hosted hosted{stage};
    hosted.join_as_bot(round_trip(200ms));
    EXPECT_TRUE(hosted.game.run_until([&] { return hosted.world().walls.empty(); }, 20s));
    Scenario played{stage};
    played.command({CommandKind::autoplay, 0});
    played.run_until([&] { return played.world().walls.empty(); }, 1200);
}

TEST(PredictedMovers, ABotAndAutoplayCrossEveryKindOfLink) {
    struct Case {
        Mesh mesh;
        std::vector<Marker> markers;
        Vec3 goal;
    };
    for (Case way : std::vector<Case>{{two_floors(1.5F), {}, {14, 0, 0}},
                                      {two_floors(0, -4), {}, {12, -4, 0}},
                                      {two_floors(0, 1.8F), {}, {12, 1.8F, 0}},
                                      {two_floors(8, 4), {jump_pad()}, {20, 4, 0}},
                                      {two_floors(4, 6), {lift("use")}, {16, 6, 0}},
                                      {two_floors(14), {ferry()}, {26, 0, 0}}}) {
        way.markers.push_back(start_at({-10, 0, 3}));
        way.markers.push_back({.kind = "encounter",
                               .name = "far",
                               .definition = "one",
                               .position = way.goal,
                               .radius = 2});
        const auto stage =
            stage_of(std::string{riders} + "encounter.one.tickets = [{ agent = 'rock' }]", way.mesh,
                     way.markers);
        const auto is_over = [&](const World& world) {
            const Body* body = world.bodies.find(world.seats.list.front().agent);
            return body != nullptr && distance(body->position, way.goal) < 3;
        };

        Hosted hosted{stage};
        hosted.join_as_bot(round_trip(200ms));
        EXPECT_TRUE(hosted.game.run_until([&] { return is_over(hosted.world()); }, 30s))
            << way.goal.x;
        EXPECT_EQ(hosted.world().score.deaths, 0) << way.goal.x;

        Scenario played{stage};
        played.command({CommandKind::autoplay, 0});
        played.run_until([&] { return is_over(played.world()); }, 1800);
        EXPECT_TRUE(played.log().death.empty()) << way.goal.x;
    }
}

}  // namespace
}  // namespace sortie::testing
