#include "hosted.hpp"
#include "shared/client/drawing.hpp"

namespace sortie::testing {
namespace {

constexpr std::uint16_t grenade_button = 1;
constexpr std::uint16_t haste_button = 2;
constexpr std::uint16_t leap_button = 4;
constexpr std::uint16_t rush_button = 8;

std::shared_ptr<const Stage> ability_hall() {
    return stage_of(R"(
        button = { grenade = {}, haste = {}, leap = {}, rush = {} }
        agent.soldier = { weapons = ["beam"], abilities = ["grenade", "haste", "leap", "rush"] }
        agent.rock = { extends = "dummy", health.points = 1e6, body.speed = 0 }
        weapon.beam = { projectile = "bolt", interval = 0.07, magazine = 30, recoil = { pitch = 1, yaw = 1 }, bloom = {}, heat.per_shot = 0.06 }
        projectile.bolt = { speed = 60, life = 0.5 }
        projectile.grenade = { speed = 14, gravity = 20, radius = 0.1, bounce.restitution = 0.6, fuse = 4 }
        status.haste = { duration = 1.5, modifiers = [{ stat = "speed", add = 0.5 }, { stat = "fire_rate", add = 0.3 }, { stat = "reload_speed", add = 1 }, { stat = "recoil", multiply = 0.5 }] }
        [ability]
        grenade = { button = "grenade", tell = 0, recovery = 0.1, cooldown = 2, charges = 2, projectile = "grenade" }
        haste = { button = "haste", tell = 0.2, recovery = 0, cooldown = 2, applies = ["haste"], cost.stamina = 20, blocks = ["fire"], score = 0 }
        leap = { button = "leap", tell = 0, recovery = 0, cooldown = 1, leap.steered = true, blocked_by = ["airborne"], score = 0 }
        rush = { button = "rush", tell = 0.1, recovery = 0, cooldown = 2, charge = { duration = 0.4, stun = 0.3 }, score = 0 }
    )",
                    pillared_hall(), {{.kind = "player_spawn", .position = {27, 0, 27}}});
}

TEST(PredictedAbilities, WithRecoilHeatAndModifiersTheyNeedNoCorrection) {
    for (const LinkProfile& link : {round_trip(200ms), round_trip(200ms, 30ms, 0.1F)}) {
        Hosted hosted{ability_hall()};
        float worst_shot = 0;
        ClientOptions options;
        options.callbacks.shot_confirmed = [&](float metres) {
            worst_shot = std::max(worst_shot, metres);
        };
        Player& player = hosted.join(link, options);
        hosted.game.run(1s);
        Random random{5};
        Controls controls;
        std::set<std::uint16_t> begun;
        bool overheated = false;
        player.script = [&](const Round& round) {
            begun.insert(round.self().caster.ability.raw);
            overheated = overheated || round.self().handling.overheated != 0;
            if (random.chance(0.04F)) {
                const Vec3 goal{random.between(15, 45), 0, random.between(15, 45)};
                controls = {.move = normalised(flat(goal - round.self().body.position)),
                            .yaw = random.between(-180, 180),
                            .fire = random.chance(0.8F)};
            }
            controls.pack_buttons = random.chance(0.05F) ? 1U << random.below(4) : 0;
            return controls;
        };
        hosted.game.run(40s);
        EXPECT_GE(begun.size(), 4U);
        EXPECT_TRUE(overheated);
        EXPECT_EQ(player.client.stats().corrections, 0);
        EXPECT_EQ(player.client.stats().projectiles_rejected, 0);
        EXPECT_GT(player.client.stats().projectiles_confirmed, 100);
        EXPECT_EQ(worst_shot, 0);
        EXPECT_TRUE(hosted.replays_verify());
    }
}

void press_once(Player& player, std::uint16_t buttons) {
    player.script = [buttons](const Round&) mutable {
        return Controls{.yaw = 30, .pitch = 20, .pack_buttons = std::exchange(buttons, 0)};
    };
}

TEST(PredictedAbilities, OneShowsAtOnceAndIsWithdrawnIfTheServerRefusesIt) {
    Hosted hosted{ability_hall()};
    Player& player = hosted.join(round_trip(200ms));
    hosted.game.run(1s);
    const Round& round = *player.client.round();
    const auto charges = [&] { return round.self().caster.charges_left({0}, round.content()); };
    hosted.match().edit().afflictions.insert(hosted.seat_of(player).agent,
                                             {{{to_number(StandardStatus::stunned), 60}}});
    press_once(player, grenade_button);
    hosted.game.run(20ms);
    EXPECT_EQ(round.projectiles().size(), 1U);
    EXPECT_TRUE(round.self().caster.ability);
    hosted.game.run(500ms);
    EXPECT_TRUE(round.projectiles().empty());
    EXPECT_EQ(charges(), 2);
    EXPECT_EQ(player.client.stats().projectiles_rejected, 1);
    EXPECT_THAT(round.statuses_of(round.self().identity.entity),
                ::testing::ElementsAre(std::pair{"stunned", 1}));
}

TEST(PredictedAbilities, OwnMovementBeginsWithoutWaitingForTheServer) {
    for (const std::uint16_t button : {leap_button, rush_button}) {
        Hosted hosted{ability_hall()};
        Player& player = hosted.join(round_trip(200ms));
        hosted.game.run(1s);
        press_once(player, button);
        hosted.game.run(160ms);
        EXPECT_GT(length(player.client.round()->self().body.velocity), 8);
    }
}

TEST(PredictedAbilities, AWatcherSeesAStatusByName) {
    Hosted hosted{ability_hall()};
    Player& player = hosted.join();
    Player& watcher = hosted.join(round_trip(200ms));
    hosted.game.run(1s);
    press_once(player, haste_button);
    hosted.game.run(800ms);
    EXPECT_THAT(watcher.client.round()->statuses_of(hosted.seat_of(player).agent),
                ::testing::ElementsAre(std::pair{"haste", 1}));
}

TEST(PredictedAbilities, ABouncingGrenadeIsInOnePlaceForThrowerWatcherAndLateJoiner) {
    Hosted hosted{ability_hall()};
    Player& thrower = hosted.join(round_trip(200ms));
    hosted.join(round_trip(200ms));
    hosted.game.run(1s);
    press_once(thrower, grenade_button);

    std::map<Ticks, Vec3> truth;
    std::map<const Player*, std::map<Ticks, Vec3>> seen;
    int bounces = 0;
    std::map<const Player*, float> fastest_fall;
    std::set<const Player*> saw_it_rise_again;
    const auto note = [&] {
        const World& world = hosted.world();
        for (const BounceState& state : world.projectiles.bounces) {
            truth[static_cast<Ticks>(world.now + 1 - world.projectiles.live.at(0).tick)] =
                state.position;
            bounces = state.bounces;
        }
        for (const Player& player : hosted.game.players()) {
            if (player.client.round() == nullptr) continue;
            for (const SeenProjectile& shot : player.client.round()->projectiles()) {
                seen[&player][shot.age] = shot.position;
                const float rise = stride_of(shot, player.client.round()->content()).y;
                if (rise > 0 && fastest_fall[&player] < 0) saw_it_rise_again.insert(&player);
                fastest_fall[&player] = std::min(fastest_fall[&player], rise);
            }
        }
        return false;
    };
    hosted.game.run_until(note, 1s);
    hosted.game.join(round_trip(200ms), hosted.preloaded());
    hosted.game.run_until(note, 4s);

    EXPECT_GE(bounces, 3);
    EXPECT_TRUE(saw_it_rise_again.contains(&thrower));
    ASSERT_EQ(seen.size(), 3U);
    for (const auto& [player, path] : seen) {
        EXPECT_GT(path.size(), 30U);
        for (const auto& [age, position] : path) {
            if (!truth.contains(age)) continue;
            EXPECT_LT(distance(position, truth.at(age)), 0.01) << age;
        }
    }
}

TEST(PredictedAbilities, ABotUsesThoseThatScore) {
    std::set<std::string> used;
    const auto note_casts = [&](const Match& match) {
        for (const Cast& cast : match.events().cast)
            used.insert(match.content().ability.name(cast.ability));
    };
    Hosted hosted{ability_hall(), {.after_step = note_casts}};
    hosted.join_as_bot(round_trip(200ms));
    hosted.game.run(1s);
    hosted.match().spawn(
        {.def = hosted.match().content().agent.require("rock", "agent"), .position = {27, 0, 33}});
    hosted.game.run(5s);
    EXPECT_THAT(used, ::testing::ElementsAre("grenade"));
}

}  // namespace
}  // namespace sortie::testing
