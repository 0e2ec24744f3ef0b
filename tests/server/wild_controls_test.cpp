#include "hosted.hpp"

namespace sortie::testing {
namespace {

TEST(WildControls, InputsThatWouldOverfillAPacketAreCutToTheNewest) {
    Hosted hosted{stage_of("", open_floor(), {{.kind = "player_spawn"}})};
    Player& player = hosted.join();
    player.script = [odd = false](const Round& /*round*/) mutable {
        odd = !odd;
        const float turn = odd ? 170 : 0;
        const float pitch = odd ? 80 : -80;
        return Controls{.move = odd ? Vec3{0.5F, 0, 0.5F} : Vec3{-0.5F, 0, -0.5F},
                        .yaw = turn,
                        .pitch = pitch,
                        .weapon = static_cast<std::uint8_t>(turn),
                        .buttons = {.reload = odd},
                        .stick = {true, {Angle::of(turn), Angle::of(pitch)}, Angle::of(turn)}};
    };
    player.host.set_partitioned(true);
    hosted.game.run(2s);
    EXPECT_GT(encode(player.client.round()->inputs()).size(), max_unreliable_bytes);

    player.host.set_partitioned(false);
    player.script = {};
    EXPECT_TRUE(hosted.converges(player));
}

}  // namespace
}  // namespace sortie::testing
