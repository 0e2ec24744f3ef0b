#include <gmock/gmock.h>

#include "hosted.hpp"

namespace sortie::testing {
namespace {

constexpr std::string_view commando = R"(
    agent.soldier = { weapons = ["rifle", "pistol"], melee = {} }
    agent.post = { senses.sight_range = 0, health.points = 1e9 }
    attachment.optics = { scope = {}, flashlight = {} }
    projectile = { bullet = {}, slug.speed = 30 }
    [weapon]
    pistol = { projectile = "bullet", automatic = false }
    [weapon.rifle]
    projectile = "bullet"
    other_projectiles = ["slug"]
    attachments = ["optics"]
    magazine = 6
    reload_time = 0.4
    spread = 1
    moving_spread = 2
    muzzle = [0.2, -0.2, 0.5]
)";

struct Deed {
    std::string_view name;
    Controls controls;
    /// How the server shows that it was done.
    bool (*shows)(const OwnState&);
};

constexpr Vec3 sideways{1, 0, 0};
constexpr Stick up_the_screen{true, {{}, Angle::of(-55)}, {}};

const std::array deeds{
    Deed{"dash",
         {.move = sideways, .buttons = {.dash = true}},
         [](const OwnState& own) { return own.agility.dash_left > 0; }},
    Deed{"crouch",
         {.move = sideways, .buttons = {.crouch = true}},
         [](const OwnState& own) { return own.body.stance == Stance::crouching; }},
    Deed{"sprint",
         {.move = sideways, .jump = true, .buttons = {.sprint = true}},
         [](const OwnState& own) { return own.body.stance == Stance::sprinting; }},
    Deed{"block",
         {.fire = true, .buttons = {.block = true}},
         [](const OwnState& own) { return own.guard.held > 0; }},
    Deed{"melee",
         {.fire = true, .buttons = {.melee = true}},
         [](const OwnState& own) { return own.swing.age > 0; }},
    Deed{"fire and reload",
         {.move = sideways, .fire = true, .buttons = {.reload = true}},
         [](const OwnState& own) { return own.arsenal.reloading > 0; }},
    Deed{"switch",
         {.weapon = 1, .fire = true},
         [](const OwnState& own) { return own.arsenal.held == 1 && own.arsenal.cooldown > 0; }},
    Deed{"swap projectile",
         {.fire = true, .buttons = {.swap_projectile = true}},
         [](const OwnState& own) { return own.arsenal.in_hand().projectile == 1; }},
    Deed{"scope",
         {.move = sideways, .fire = true, .buttons = {.scope = true, .light = true}},
         [](const OwnState& own) { return own.arsenal.scoped; }},
    Deed{"lock on",
         {.move = sideways, .fire = true, .buttons = {.lock_on = true}},
         [](const OwnState& own) { return own.sights.lock != EntityId{}; }},
    Deed{"twin stick",
         {.fire = true, .stick = up_the_screen},
         [](const OwnState& own) { return own.sights.aim.pitch.degrees() > 3; }},
};

TEST(PredictedActions, AtTwoHundredMillisecondsNoneNeedsACorrection) {
    Mesh mesh = open_floor();
    add_block(mesh, {-3, 0, 11}, {3, 2, 15});
    const auto stage = stage_of(commando, mesh, {{.kind = "player_spawn"}});
    for (const Deed& deed : deeds) {
        SCOPED_TRACE(deed.name);
        Hosted hosted{stage};
        std::vector<float> errors;
        Player& player = hosted.join(
            round_trip(200ms, 20ms, 0.05F),
            {.callbacks = {.shot_confirmed = [&](float metres) { errors.push_back(metres); }}});
        hosted.match().spawn(
            {.def = stage->content.agent.find("post").value(), .position = {0, 2, 12}});
        hosted.game.run(1s);

        // On and off, so that its start and its end each come several times.
        player.script = [&, tick = 0](const Round& /*round*/) mutable {
            return tick++ % 50 < 35 ? deed.controls : Controls{};
        };
        const std::uint8_t seat = player.client.round()->seat();
        EXPECT_TRUE(
            hosted.game.run_until([&] { return deed.shows(own_state(hosted.world(), seat)); }, 2s));
        hosted.game.run(3s);
        player.script = {};
        hosted.game.run(1s);

        EXPECT_EQ(player.client.stats().corrections, 0);
        EXPECT_EQ(player.client.stats().projectiles_rejected, 0);
        EXPECT_EQ(std::ssize(errors), hosted.world().score.shots);
        EXPECT_THAT(errors, ::testing::Each(::testing::Lt(0.01F)));
    }
}

TEST(SlowMotion, TheServerSlowsAfterAMeleeKillAndTheClientFollowsUncorrected) {
    const auto stage = stage_of(R"(
        match = { slow_motion = 0.25, slow_motion_time = 0.5 }
        agent.soldier.melee = { damage = 500, takedown_range = 0 }
    )",
                                open_floor(), {{.kind = "player_spawn"}});
    Hosted hosted{stage};
    Player& player = hosted.join(round_trip(200ms));
    hosted.match().spawn(
        {.def = stage->content.agent.find("dummy").value(), .position = {0, 0, 1.5F}});
    hosted.game.run(2s);
    player.script = [](const Round& /*round*/) { return Controls{.buttons = {.melee = true}}; };
    ASSERT_TRUE(hosted.game.run_until([&] { return hosted.world().score.kills == 1; }, 2s));

    player.script = [](const Round& /*round*/) { return Controls{.move = sideways}; };
    const Round& round = *player.client.round();
    const Tick killed = hosted.world().now;
    hosted.game.run(1s);
    const Tick predicted = round.predicted_tick();
    hosted.game.run(1s);
    // The three ticks of a frame run together.
    EXPECT_NEAR(hosted.world().now - killed, 30, 2);
    EXPECT_NEAR(round.predicted_tick() - predicted, 15, 4);
    hosted.game.run(2s);
    EXPECT_NEAR(hosted.world().now - killed, 30 + 120, 3);
    EXPECT_EQ(player.client.stats().corrections, 0);
}

}  // namespace
}  // namespace sortie::testing
