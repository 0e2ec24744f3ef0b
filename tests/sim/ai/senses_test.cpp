#include "field.hpp"
#include "sim/replication.hpp"

namespace sortie::testing {
namespace {

constexpr std::string_view sentries = R"(
    agent.soldier = { weapons = ["pistol"], melee.takedown_time = 0.5, health.points = 1e6 }
    weapon.pistol = { projectile = "dart", attachments = ["torch"], automatic = false }
    attachment.torch.flashlight = { cone = 10, intensity = 5000 }
    projectile = { dart = { damage = 1, life = 0.1 }, killer.damage = 500, bomb = { life = 0.01, blast = "bang" } }
    blast.bang = { radius = 0.5, damage = 0 }
    fire.flame = { growth = 0, radius = 0.5, light = { intensity = 45 } }
    prop.can = { width = 0.3, height = 0.3, depth = 0.3, mass = 2, bounce = 0, carriable = true }
    stealth = { hearing_radius = 40, ambient = 0, dark = 0, bright = 10 }
    alert.keen = { sight_rate = 2, view = 60, sound_step = 0.4, drain = 0.1, shout = 10, memory = 1, search = 2 }
    alert.sleepy = { sight_rate = 0.5, drain = 0.02 }
    agent.statue = { body.speed = 0, senses = { alert = "keen", sight_range = 20 }, brain.tree = "t.xml" }
    agent.dozer = { body.speed = 0, senses = { alert = "sleepy", sight_range = 20 }, brain.tree = "t.xml" }
    agent.guard.senses = { alert = "sleepy", sight_range = 8 }
)";

std::shared_ptr<const Stage> watch_stage(std::vector<Marker> markers = {}, Mesh mesh = open_floor(),
                                         std::string_view tree = "<AlwaysSuccess/>") {
    return stage_with_tree(sentries, tree, std::move(mesh), "", std::move(markers));
}

/// A light that reaches no one, which leaves the level dark.
const Marker far_lamp{.kind = "light", .position = {29, 1, 29}, .radius = 1};

Ticks ticks_to_notice(std::string_view type, float range, bool crouch = false,
                      std::string_view tree = "<AlwaysSuccess/>") {
    Field field{watch_stage({}, open_floor(), tree)};
    field.controls(field.add_player({0, 0, range})).buttons.crouch = crouch;
    const EntityId enemy = field.add_enemy(type, {});
    return field.run_until([&] { return !field.mind(enemy).unaware(); }, 600);
}

TEST(Noticing, SightFillsTheMeterFasterForANearAndExposedPlayer) {
    EXPECT_NEAR(ticks_to_notice("statue", 5), 60 / (2 * 0.75), 7);
    EXPECT_NEAR(ticks_to_notice("statue", 15), 60 / (2 * 0.25), 7);
    EXPECT_NEAR(ticks_to_notice("statue", 15, true), 60 / (2 * 0.25 * 0.5), 14);
}

TEST(Noticing, TwoTypesNoticeAtDifferentTimesAndAProfileCanBeSwapped) {
    EXPECT_NEAR(ticks_to_notice("dozer", 10), 240, 7);
    EXPECT_NEAR(ticks_to_notice("statue", 10), 60, 7);
    EXPECT_NEAR(ticks_to_notice("dozer", 10, false, "<SetAlertProfile profile='keen'/>"), 60, 7);
}

TEST(Noticing, OneBehindItOrWhollyConcealedIsNotSeenButTouchAlertsAtOnce) {
    for (const float side : {-1.0F, 1.0F}) {
        Field field{side < 0 ? watch_stage() : watch_stage({far_lamp})};
        const EntityId player = field.add_player({0, 0, 2 * side});
        field.run(6);
        const EntityId enemy = field.add_enemy("statue", {});
        field.run(120);
        EXPECT_EQ(field.mind(enemy).meter, 0);
        field.edit().bodies.at(player).position.z = 0.9F * side;
        field.run(6);
        EXPECT_EQ(field.mind(enemy).target, player);
    }
}

TEST(Noticing, AnotherNpcIsDetectedAtOnceEvenInTheDark) {
    Match match{watch_stage({far_lamp}), MatchSetup{}};
    const DefId<AgentDef> statue = match.stage()->content.agent.find("statue").value();
    const EntityId enemy = match.spawn({.def = statue});
    const EntityId ally =
        match.spawn({.def = statue, .team = Team::players, .position = {0, 0, -15}});
    for (int tick = 0; tick < 6; ++tick) match.step();
    EXPECT_EQ(match.world().awareness.at(enemy).target, ally);
}

TEST(Noticing, ASoundAddsAFixedStepAndWithoutSightTheMeterDrains) {
    Field field{watch_stage()};
    const EntityId enemy = field.add_enemy("statue", {});
    field.launch("bomb", {0, 1, -20}, {0, 2, -20});
    field.run(1);
    EXPECT_EQ(field.mind(enemy).meter, 0.4F);
    EXPECT_EQ(field.mind(enemy).alertness, Alertness::suspicious);
    field.run(120);
    EXPECT_NEAR(field.mind(enemy).meter, 0.2, 0.011);
    field.run(130);
    EXPECT_EQ(field.mind(enemy).alertness, Alertness::idle);
}

TEST(Noticing, ClientsSeeItGoThroughEachState) {
    Field field{watch_stage()};
    const EntityId player = field.add_player({0, 0, 10});
    const EntityId enemy = field.add_enemy("statue", {});
    std::vector<Alertness> states;
    const auto note_state = [&] {
        View view;
        fill_view(view, field.world(), field.stage().content);
        const Alertness state = view.agents.at(enemy).status.looks.alertness;
        if (states.empty() || state != states.back()) states.push_back(state);
    };
    field.run_watching(90, note_state);
    field.edit().bodies.at(player).position.z = 28;
    field.run_watching(300, note_state);
    using enum Alertness;
    EXPECT_THAT(states, ::testing::ElementsAre(idle, suspicious, alert, searching, idle));
}

bool hears(float range, const std::function<void(Field&, EntityId player)>& make_noise) {
    Field field{watch_stage({far_lamp})};
    const EntityId player = field.add_player({0, 0, -25});
    field.run(6);
    const EntityId enemy = field.add_enemy("statue", {0, 0, range - 25});
    make_noise(field, player);
    field.run(45);
    return field.mind(enemy).meter > 0;
}

TEST(Hearing, EachSoundCarriesItsShareOfTheRadius) {
    const auto explosion = [](Field& field, EntityId) {
        field.launch("bomb", {0, 1, -25}, {0, 2, -25});
    };
    const auto gunfire = [](Field& field, EntityId player) {
        field.controls(player) = {.pitch = 80, .fire = true};
    };
    const auto impact = [](Field& field, EntityId) {
        field.launch("dart", {1, 1, -25}, {1, 0, -25});
    };
    const auto walk = [](Field& field, EntityId player) {
        field.controls(player).move = {0.3F, 0, 0};
    };
    for (const auto& [noise, reach] :
         std::initializer_list<std::pair<void (*)(Field&, EntityId), float>>{
             {explosion, 40}, {gunfire, 24}, {impact, 6}, {walk, 3.2F}}) {
        EXPECT_TRUE(hears(reach - 0.5F, noise)) << reach;
        EXPECT_FALSE(hears(reach + 0.5F, noise)) << reach;
    }
    EXPECT_FALSE(hears(2, [](Field& field, EntityId player) {
        field.controls(player) = {.move = {1, 0, 0}, .buttons = {.crouch = true}};
    }));
}

TEST(Hearing, AThrownPropDrawsAGuardAway) {
    Field field{watch_stage()};
    const EntityId player = field.add_player({0, 0, -14});
    const EntityId guard = field.add_enemy("guard", {});
    const EntityId can = field.add_prop("can", {0, 0, -13});
    field.aim(player, field.prop(can).position);
    field.controls(player).buttons.use = true;
    field.run(2);
    field.controls(player) = {.yaw = 45, .pitch = 35};
    field.run(20);
    field.controls(player).buttons.use = true;
    field.run_until([&] { return !field.log().landing.empty(); }, 200);
    field.run(240);
    EXPECT_GT(field.position(guard).x, 5);
    EXPECT_LT(distance(field.position(guard), field.log().landing.back()), 2);
    EXPECT_TRUE(field.mind(guard).unaware());
}

TEST(Alarms, AnAlertOrALoudDeathAlertsAlliesNearbyAndATakedownAlertsNoOne) {
    for (const std::string_view deed : {"wound", "kill", "takedown"}) {
        Field field{watch_stage()};
        const EntityId player = field.add_player({0, 0, -2});
        const EntityId victim = field.add_enemy("statue", {});
        const EntityId neighbour = field.add_enemy("statue", {5, 0, 3});
        const EntityId far_off = field.add_enemy("statue", {0, 0, 14});
        field.run(10);
        if (deed == "takedown") {
            field.controls(player).buttons.melee = true;
        } else {
            field.strike(victim, deed == "kill" ? "killer" : "dart", {-1, 0, 0}, player);
        }
        field.run(40);
        EXPECT_EQ(field.alive(victim), deed == "wound");
        EXPECT_EQ(field.mind(neighbour).alertness,
                  deed == "takedown" ? Alertness::idle : Alertness::alert)
            << deed;
        EXPECT_EQ(field.mind(far_off).alertness, Alertness::idle) << deed;
    }
}

float exposure_at(Vec3 foot, const std::shared_ptr<const Stage>& stage) {
    Field field{stage};
    const EntityId player = field.add_player(foot);
    field.run(6);
    return field.world().exposures.at(player).share;
}

TEST(Concealment, ALampFallsOffByTheSquareEndsAtItsRangeAndCastsShadows) {
    const auto stage =
        watch_stage({{.kind = "light", .position = {0, 0.9F, 0}, .radius = 12, .intensity = 100}},
                    floor_with_block({-3, 0, -1}, {-2, 3, 1}));
    EXPECT_NEAR(exposure_at({5, 0, 0}, stage), 0.4, 1e-3);
    EXPECT_NEAR(exposure_at({10, 0, 0}, stage), 0.1, 1e-3);
    EXPECT_EQ(exposure_at({12.5F, 0, 0}, stage), 0);
    EXPECT_EQ(exposure_at({-5, 0, 0}, stage), 0);
}

TEST(Concealment, ASpotlightEndsAtItsConeAndTheSunAtAShadow) {
    const auto spot =
        watch_stage({{.kind = "light", .position = {0, 0.9F, 0}, .cone = 45, .intensity = 5000}});
    EXPECT_EQ(exposure_at({4.9F, 0, 5}, spot), 1);
    EXPECT_EQ(exposure_at({5.1F, 0, 5}, spot), 0);
    const auto sun = watch_stage({{.kind = "sun", .yaw = 90, .pitch = -45, .intensity = 5}},
                                 floor_with_block({-1, 0, -5}, {0, 5, 5}));
    EXPECT_EQ(exposure_at({3, 0, 0}, sun), 0);
    EXPECT_EQ(exposure_at({5, 0, 0}, sun), 0.5F);
}

TEST(Concealment, ALightCountsByTheLuminanceOfItsColour) {
    const auto under = [](Vec3 colour) {
        return exposure_at(
            {}, watch_stage({{.kind = "sun", .pitch = -90, .colour = colour, .intensity = 10}}));
    };
    EXPECT_EQ(under({1, 1, 1}), 1);
    EXPECT_NEAR(under({1, 0, 0}), 0.2126, 1e-4);
    EXPECT_EQ(under({0, 0, 0}), 0);
}

TEST(Concealment, AFireAndAFlashlightGiveAPlayerAway) {
    EXPECT_NEAR(
        exposure_at(
            {3, 0, 0},
            watch_stage(
                {far_lamp, {.kind = "hazard", .definition = "flame", .position = {0, 0.4F, 0}}})),
        0.5, 1e-3);

    Field field{watch_stage({far_lamp})};
    const EntityId bearer = field.add_player({});
    const EntityId lit = field.add_player({0, 0, 10});
    const EntityId beside = field.add_player({3, 0, 10});
    field.controls(bearer).buttons.light = true;
    field.run(12);
    EXPECT_EQ(field.world().exposures.at(lit).share, 1);
    EXPECT_EQ(field.world().exposures.at(beside).share, 0);
    EXPECT_EQ(field.world().exposures.at(bearer).share, 1);
}

TEST(Rations, SightRaysAreBudgetedAndEveryoneGetsATurn) {
    Field field{"match.sight_rays_per_tick = 10\nagent.post.body.speed = 0"};
    field.add_player({0, 0, -10});
    for (int i = 0; i < 200; ++i) {
        const int row = i / 20;
        field.add_enemy("post", {static_cast<float>(i % 20), 0, static_cast<float>(row)});
    }
    field.run(100);
    EXPECT_LE(field.world().rotas.sight_rays.served, 10 * 100);
    for (const Awareness& mind : field.world().awareness.rows())
        ASSERT_GE(mind.last_look, 100 - 200 / 8);
}

}  // namespace
}  // namespace sortie::testing
