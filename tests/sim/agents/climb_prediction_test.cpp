#include "../../server/hosted.hpp"
#include "scenes.hpp"

namespace sortie::testing {
namespace {

TEST(ClimbPrediction, AtTwoHundredMillisecondsAClimbAndALadderNeedNoCorrection) {
    Mesh mesh = floor_with_ledge(5);
    add_block(mesh, {-6, 0, -5}, {-3, 1.5F, 5});
    const auto stage =
        stage_of("", mesh, {{.kind = "player_spawn", .position = {-10, 0, 0}}, ladder_marker(5)});
    for (const LinkProfile& link : {round_trip(200ms), round_trip(200ms, 30ms, 0.1F)}) {
        Hosted hosted{stage};
        Player& player = hosted.join(link);
        hosted.game.run(1s);
        const auto server_is = [&](TraversalKind kind) {
            const auto holds = [&] {
                return hosted.world().traversals.at(hosted.seat_of(player).agent).kind == kind;
            };
            return hosted.game.run_until(holds, 5s);
        };

        player.script = [](const Round& round) {
            return Controls{.move = east, .yaw = 90, .jump = round.self().traversal.climbable};
        };
        ASSERT_TRUE(server_is(TraversalKind::obstacle));
        ASSERT_TRUE(server_is(TraversalKind::ladder));
        ASSERT_TRUE(server_is(TraversalKind::none));
        EXPECT_NEAR(player.client.round()->self().body.position.y, 5, 0.01);

        player.script = [](const Round& /*round*/) { return Controls{.move = -east}; };
        ASSERT_TRUE(server_is(TraversalKind::ladder));
        ASSERT_TRUE(server_is(TraversalKind::none));
        player.script = {};
        hosted.game.run(1s);
        EXPECT_NEAR(player.client.round()->self().body.position.y, 0, 0.01);
        EXPECT_EQ(player.client.stats().corrections, 0);
    }
}

}  // namespace
}  // namespace sortie::testing
