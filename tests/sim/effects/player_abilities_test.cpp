#include <gmock/gmock.h>

#include "tests/harness/scenario.hpp"

namespace sortie::testing {
namespace {

/// The soldier has the ability "it", on the pack's first button.
std::string with_ability(std::string_view keys, std::string_view more = "") {
    return fmt::format(R"(
        button.a = {{}}
        agent.soldier = {{ abilities = ["it"], weapons = ["gun"] }}
        weapon.gun = {{ projectile = "dart", magazine = 5 }}
        projectile.dart.damage = 10
        {}
        [ability.it]
        button = "a"
        recovery = 0
        {}
        {})",
                       more, keys.find("tell") == std::string_view::npos ? "tell = 0" : "", keys);
}

/// Presses for a tick, and lets go for one.
void tap(Scenario& arena, EntityId player) {
    arena.controls(player).pack_buttons = 1;
    arena.run(1);
    arena.controls(player).pack_buttons = 0;
    arena.run(1);
}

std::size_t casts(const Scenario& arena) {
    return arena.log().cast.size();
}

TEST(PlayerAbilities, APressFiresInItsOwnTickAndHoldingDoesNotRepeat) {
    Scenario arena{with_ability("projectile = 'dart'")};
    const EntityId player = arena.add_player({});
    const EntityId enemy = arena.add_enemy("dummy", {0, 0, 5});
    arena.controls(player) = {.pitch = -5, .pack_buttons = 1};
    arena.run(1);
    EXPECT_EQ(arena.log().launch.size(), 1U);
    arena.run(60);
    EXPECT_EQ(casts(arena), 1U);
    EXPECT_EQ(arena.health(enemy), 90);
    EXPECT_EQ(name_of(arena.log().wound.at(0).source.means, arena.stage().content), "it");
}

TEST(PlayerAbilities, ChargesComeBackOneAtATimeAndSoonerUnderAModifier) {
    for (const auto& [applies, period] : {std::pair{"", 120}, {"applies = ['quick']", 60}}) {
        Scenario arena{with_ability(fmt::format("charges = 3\ncooldown = 2\n{}", applies),
                                    "status.quick = { duration = 60, modifiers = [{ stat = "
                                    "'cooldown_speed', multiply = 2 }] }")};
        const EntityId player = arena.add_player({});
        const auto charges = [&] {
            return arena.world().casters.at(player).charges_left({0}, arena.stage().content);
        };
        tap(arena, player);
        arena.run(120);
        for (int press = 0; press < 4; ++press) tap(arena, player);
        EXPECT_EQ(casts(arena), 4U);
        EXPECT_EQ(arena.run_until([&] { return charges() == 1; }, 200), period - 8);
        EXPECT_EQ(arena.run_until([&] { return charges() == 2; }, 200), period);
    }
}

TEST(PlayerAbilities, EachCostIsPaidOrRefusesIt) {
    for (const auto& [cost, affordable] :
         {std::pair{"stamina = 45", 2U}, {"rounds = 3", 1U}, {"status = 'mana', stacks = 2", 3U}}) {
        Scenario arena{with_ability(fmt::format("cost = {{ {} }}", cost),
                                    "status.mana = { lasts = 'life', max_stacks = 9 }")};
        const EntityId player = arena.add_player({});
        arena.edit().afflictions.insert(player, {{{.status = 4, .stacks = 7}}});
        for (int press = 0; press < 5; ++press) tap(arena, player);
        EXPECT_EQ(casts(arena), affordable) << cost;
    }
}

TEST(PlayerAbilities, TagsBlockAndCancelItAndItBlocksFiring) {
    Scenario arena{with_ability(
        "tell = 0.5\nblocked_by = ['crouching']\ncancelled_by = ['airborne']\nblocks = ['fire']")};
    const EntityId player = arena.add_player({});
    arena.controls(player).buttons.crouch = true;
    tap(arena, player);
    EXPECT_TRUE(arena.log().tell.empty());
    arena.controls(player) = {};
    tap(arena, player);
    arena.controls(player) = {.jump = true};
    arena.run(1);
    arena.controls(player) = {};
    arena.run(60);
    EXPECT_EQ(arena.log().tell.size(), 1U);
    EXPECT_EQ(casts(arena), 0U);
    tap(arena, player);
    arena.controls(player).fire = true;
    EXPECT_EQ(arena.run_until([&] { return casts(arena) == 1; }, 60), 29);
    EXPECT_TRUE(arena.log().shot.empty());
}

TEST(PlayerAbilities, AStatusGrantsOneThatComesFirstOnItsButton) {
    Scenario arena{with_ability("applies = ['winged']", R"(
        status.winged = { duration = 1, abilities = ["hop"] }
        ability.hop = { button = "a", tell = 0, recovery = 0, leap = { forward = 8, up = 6 } })")};
    const EntityId player = arena.add_player({});
    tap(arena, player);
    tap(arena, player);
    arena.run(15);
    EXPECT_GT(arena.position(player).y, 0.7);
    EXPECT_GT(arena.position(player).z, 1);
}

TEST(PlayerAbilities, ATurretsKillsAreItsOwnersAndItGoesWhenItsTimeIsUp) {
    Scenario arena{
        with_ability("summon = { agent = 'turret', most = 1, ahead = true, radius = 2, life = 8 }",
                     "agent.turret = { weapons = ['gun'], body.speed = 0, brain.reaction = 0 }")};
    const EntityId player = arena.add_player({});
    const EntityId enemy = arena.add_enemy("dummy", {6, 0, 2});
    tap(arena, player);
    tap(arena, player);
    const EntityId turret = arena.world().minions.ids().front();
    EXPECT_LT(distance(arena.position(turret), {0, 0, 2}), 0.5);
    arena.run_until([&] { return !arena.alive(enemy); }, 450);
    arena.run(480);
    EXPECT_EQ(casts(arena), 1U);
    EXPECT_FALSE(arena.alive(turret));
    EXPECT_EQ(arena.world().roster.players[0].kills, 1);
    EXPECT_EQ(arena.world().roster.players[0].deaths, 0);
}

TEST(Areas, AnAuraFollowsItsOwnerHealsOnlyAlliesAndEnds) {
    Scenario arena{with_ability(
        "area = 'aura'",
        R"(area.aura = { radius = 4, duration = 2, interval = 0.5, follows = true, affects = ["allies"], effects.heal = 5 })")};
    const EntityId medic = arena.add_player({});
    const EntityId ally = arena.add_player({20, 0, 2});
    const EntityId enemy = arena.add_enemy("dummy", {20, 0, -2});
    for (const EntityId id : {medic, ally, enemy}) arena.edit().health.at(id).points = 50;
    tap(arena, medic);
    arena.edit().bodies.at(medic).position = {20, 0, 0};
    arena.run(180);
    EXPECT_EQ(arena.health(ally), 65);
    EXPECT_EQ(arena.health(medic), 50);
    EXPECT_EQ(arena.health(enemy), 50);
    EXPECT_TRUE(arena.world().areas.empty());
}

TEST(Areas, ABlastAndItsFireSpareThoseWhomTheyDoNotAffect) {
    Scenario arena{with_ability("blast = 'nova'", R"(
        blast.nova = { damage = 10, core = 0.9, radius = 6, affects = ["enemies"], fire = "ring" }
        fire.ring = { radius = 6, growth = 0, affects = ["enemies", "self"], pulse_interval = 1, pulse_damage = 1 })")};
    const EntityId player = arena.add_player({});
    const EntityId ally = arena.add_player({2, 0, 0});
    const EntityId enemy = arena.add_enemy("dummy", {-2, 0, 0});
    tap(arena, player);
    arena.run(70);
    EXPECT_EQ(arena.health(ally), 100);
    EXPECT_EQ(arena.health(player), 99);
    EXPECT_EQ(arena.health(enemy), 89);
}

TEST(PlayerAbilities, AutoplayUsesOneOnlyWhenItScores) {
    for (const int enemies : {1, 3}) {
        Scenario arena{
            with_ability(
                "cooldown = 60\nconsiderations = [{ input = 'enemies_near', from = 2, to = 2 }]",
                "agent.rock = { extends = 'dummy', health.points = 1e6, body.speed = 0 }"),
            open_floor(),
            {{.kind = "player_spawn"}}};
        for (int i = 0; i < enemies; ++i) arena.add_enemy("rock", {10, 0, static_cast<float>(i)});
        arena.command({CommandKind::autoplay, 0});
        arena.run(120);
        EXPECT_EQ(casts(arena), enemies == 3 ? 1U : 0U);
    }
}

}  // namespace
}  // namespace sortie::testing
