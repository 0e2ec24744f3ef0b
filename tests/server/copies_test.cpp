#include <fmt/core.h>
#include <gmock/gmock.h>

#include "hosted.hpp"

namespace sortie::testing {
namespace {

constexpr std::string_view armoury = R"(
    agent.soldier = { weapons = ["staff"], health.points = 1e9 }
    path.swerve = { points = [[2, 0, 1], [-2, 1, 2], [0, 0, 3]], repeat = "turn", scale = 1.1 }
    wave.fan.shapes = [{ shape = "arc", count = 9, radius = 0.5 }]
    wave.halo.shapes = [{ shape = "ring", count = 500 }]
    pattern.sweep = { steps = [{ wave = "fan" }, { delay = 0.2, projectile = "snake" }], rounds = 4, turn = 20 }
    pattern.spell.bulletml = { file = "spell.xml", duration = 3 }
    [projectile]
    spark = { speed = 6, life = 4 }
    stone = { speed = 12, gravity = 3, life = 4 }
    snake = { speed = 9, life = 4, path = "swerve" }
    shell = { speed = 40, gravity = 4, life = 8, arc.height = 5 }
    missile = { speed = 7, life = 4, homing = { turn_rate = 60, seek_range = 60 } }
)";

/// Plain bullets, and others that turn at random and then split.
constexpr std::string_view spell = R"(<bulletml><action label="top"><repeat><times>9</times><action>
    <fire><direction>$rand * 90 - 45</direction><bullet/></fire>
    <fire><direction type="sequence">20</direction><speed>2</speed><bullet><action>
        <changeDirection><direction type="sequence">$rand * 2</direction><term>60</term></changeDirection>
        <wait>90</wait><fire><bullet/></fire><vanish/>
    </action></bullet></fire>
    <wait>15</wait>
</action></repeat></action></bulletml>)";

std::shared_ptr<const Stage> stage_with_staff(std::string_view keys) {
    Mesh mesh = open_floor();
    add_block(mesh, {3, 0, 9}, {8, 4, 10});
    return stage_of(fmt::format("weapon.staff = {{ interval = 60, {} }}\n{}", keys, armoury), mesh,
                    {{.kind = "player_spawn"}, {.kind = "player_spawn", .position = {-25, 0, -25}}},
                    {{"spell.xml", to_bytes(as_bytes(spell))}});
}

/// A projectile's id and its age.
using Moment = std::pair<std::uint32_t, Ticks>;
using Positions = std::map<Moment, Vec3>;

void note_server(Positions& positions, Hosted& hosted) {
    const World& world = hosted.world();
    const Stage& stage = *hosted.match().stage();
    const auto moment = [&](const Projectile& shot) {
        return Moment{shot.id, static_cast<Ticks>(world.now + 1 - shot.tick)};
    };
    for (const Projectile& shot : world.projectiles.live) {
        const HomingState* course = world.projectiles.find_course(shot.id);
        positions[moment(shot)] =
            course ? course->position
                   : position_at(shot.launch, moment(shot).second, stage.content);
    }
    for (RunningBulletml script : world.projectiles.scripts) {
        BulletmlTick next;
        script.run.run_tick(next, stage.content, stage.collision);
        for (const BulletmlBullet& bullet : next.moved)
            positions[moment(bullet.projectile)] = bullet.from;
    }
}

void note_client(Positions& positions, const Player& player) {
    if (!player.client.round()) return;
    for (const SeenProjectile& shot : player.client.round()->projectiles()) {
        if (shot.id) positions[{*shot.id, shot.age}] = shot.position;
    }
}

void fire_staff(Player& player, float pitch = 0) {
    player.script = [pitch](const Round& /*round*/) {
        return Controls{.pitch = pitch, .fire = true};
    };
}

/// Whether the client showed at least that share of the server's flights, all within a centimetre.
::testing::AssertionResult agrees(const Positions& seen, const Positions& truth,
                                  double least_share) {
    std::size_t compared = 0;
    for (const auto& [moment, position] : seen) {
        const auto actual = truth.find(moment);
        if (actual == truth.end()) continue;
        ++compared;
        if (const float error = distance(position, actual->second); error > 0.01F) {
            return ::testing::AssertionFailure() << "projectile " << moment.first << " at age "
                                                 << moment.second << " is " << error << " m off";
        }
    }
    return ::testing::AssertionResult{compared > 0 &&
                                      static_cast<double>(compared) >=
                                          least_share * static_cast<double>(truth.size())}
           << "it showed " << compared << " of " << truth.size();
}

TEST(ProjectileCopies, EveryKindIsWithinACentimetreForShooterWatcherAndLateJoiner) {
    for (const std::string_view keys :
         {"projectile = 'stone'", "projectile = 'snake'", "projectile = 'shell'",
          "projectile = 'spark', wave = 'fan'", "projectile = 'spark', pattern = 'sweep'",
          "projectile = 'spark', pattern = 'spell'"}) {
        SCOPED_TRACE(keys);
        Hosted hosted{stage_with_staff(keys)};
        const LinkProfile link = round_trip(200ms, 20ms, 0.02F);
        hosted.join(link);
        hosted.join(link);
        hosted.game.run(1s);
        std::list<Player>& players = hosted.game.players();
        fire_staff(players.front(), 20);

        Positions truth;
        std::array<Positions, 3> seen;
        const auto watch = [&] {
            note_server(truth, hosted);
            for (std::size_t index = 0; const Player& player : players)
                note_client(seen.at(index++), player);
            return false;
        };
        hosted.game.run_until(watch, 300ms);
        hosted.game.join(link, hosted.preloaded());
        hosted.game.run_until(watch, 7s);

        EXPECT_TRUE(agrees(seen[0], truth, 0.75));
        EXPECT_TRUE(agrees(seen[1], truth, 0.75));
        EXPECT_TRUE(agrees(seen[2], truth, 0.2));
    }
}

// While a lost message is sent again, a copy chases where its target was, and so may stray further.
TEST(ProjectileCopies, AHomingOneFollowsADodgerWithNoJump) {
    Hosted hosted{stage_with_staff("projectile = 'missile'")};
    Player& shooter = hosted.join(round_trip(200ms, 20ms));
    hosted.join(round_trip(200ms, 20ms));
    const EntityId dodger =
        hosted.match().spawn({.def = hosted.match().stage()->content.agent.find("dummy").value(),
                              .position = {-12, 0, 22}});
    hosted.game.run(1s);
    fire_staff(shooter);

    Positions truth;
    std::array<Positions, 2> seen;
    hosted.game.run_until(
        [&] {
            // To and fro at 6 m/s.
            const auto stride = static_cast<float>(std::abs(hosted.world().now % 120 - 60));
            hosted.match().edit().bodies.at(dodger).position.x = -15 + stride / 10;
            note_server(truth, hosted);
            note_client(seen[0], shooter);
            note_client(seen[1], hosted.game.players().back());
            return false;
        },
        4s);

    constexpr float stride = 7.0F / 60;
    for (const Positions& positions : seen) {
        ASSERT_GT(positions.size(), 150U);
        EXPECT_LT(positions.rbegin()->second.x, -8);
        for (const auto& [moment, position] : positions) {
            const auto before = positions.find({moment.first, moment.second - 1});
            if (before == positions.end() || !truth.contains(moment)) continue;
            EXPECT_NEAR(distance(position, before->second), stride, stride / 2) << moment.second;
            EXPECT_LT(distance(position, truth.at(moment)), 1) << moment.second;
        }
    }
}

TEST(ProjectileCopies, AWaveOfFiveHundredCostsUnderTwoHundredBytes) {
    const auto bytes_in_a_second = [](bool firing) {
        Hosted hosted{stage_with_staff("projectile = 'spark', wave = 'halo'")};
        Player& shooter = hosted.join();
        Player& watcher = hosted.join(round_trip(200ms));
        hosted.game.run(2s);
        if (firing) fire_staff(shooter);
        hosted.game.run(1s);
        EXPECT_EQ(watcher.client.round()->projectiles().size(), firing ? 500U : 0U);
        return watcher.client.connector().connection().traffic().bytes_received;
    };
    const auto quiet = bytes_in_a_second(false);
    const auto cost = bytes_in_a_second(true) - quiet;
    RecordProperty("bytes", static_cast<int>(cost));
    EXPECT_GT(cost, 0);
    EXPECT_LT(cost, 200);
}

}  // namespace
}  // namespace sortie::testing
