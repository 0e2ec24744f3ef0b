#include <gmock/gmock.h>

#include "tests/harness/stages.hpp"
#include "tools/bench/balance.hpp"

namespace sortie::testing {

namespace {

BalanceFigures play(const char* difficulty, int runs, int jobs,
                    Tick last_tick = Tick{60} * 60 * 20) {
    const auto stage = built_in_stage();
    const MatchSetup setup{.difficulty = MaybeId<DifficultyDef>::of(
                               stage->content.difficulty.require(difficulty, ""))};
    return run_balance(stage, {.setup = setup, .runs = runs, .jobs = jobs, .last_tick = last_tick});
}

TEST(BuiltInRun, AutoplayWinsItAndMeetsEveryFamilyOfMechanicsOnTheWay) {
    const BalanceFigures figures = play("normal", 3, 2);
    EXPECT_GE(figures.won, 2);
    EXPECT_EQ(figures.stalled, 0);
    for (const char* event : {"shot",
                              "hit",
                              "volley",
                              "script_start",
                              "whereabouts",
                              "blast",
                              "ignition",
                              "noise",
                              "tell",
                              "order_result",
                              "interruption",
                              "infliction",
                              "drop",
                              "use",
                              "wave",
                              "combat",
                              "level_script",
                              "narration",
                              "hint",
                              "checkpoint",
                              "scene_change",
                              "cue.ladder_mounted",
                              "cue.dashed",
                              "cue.last_stand",
                              "cue.downed",
                              "cue.revived",
                              "cue.reloaded",
                              "cue.picked_up",
                              "cue.struck",
                              "cue.stunned",
                              "cue.prop_broken",
                              "cue.part_broken",
                              "cue.alerted",
                              "cue.door_opened",
                              "cue.door_shut",
                              "cue.objective"}) {
        EXPECT_GT(figures.events.at(event), 0) << event;
    }
}

TEST(BuiltInRun, TheHardestDifficultyIsLostAfterEveryRestart) {
    const BalanceFigures figures = play("brutal", 2, 2);
    EXPECT_EQ(figures.lost, 2);
    EXPECT_EQ(figures.restarts, 4);
}

TEST(Balance, EachWeaponThatBlowsUpHasItsOwnRow) {
    const auto stage = stage_of(R"(
        agent.soldier = { weapons = ["launcher", "mortar"], senses.hunts = true, brain.fighting_distance = 15, health.blast_multiplier = 0 }
        agent.wall = { extends = "dummy", health.points = 1e6 }
        weapon.launcher = { projectile = "rocket", magazine = 2, reserve = 0 }
        weapon.mortar = { projectile = "grenade", magazine = 2, reserve = 0 }
        projectile = { rocket = { damage = 0, blast = "boom" }, grenade = { damage = 0, blast = "boom" } }
        blast.boom.damage = 50
    )",
                                open_floor(),
                                {{.kind = "player_spawn"},
                                 {.kind = "enemy", .definition = "wall", .position = {0, 0, 12}}});
    const BalanceFigures figures = run_balance(stage, {.bots = 1, .last_tick = 600});
    using ::testing::Gt;
    using ::testing::Pair;
    EXPECT_THAT(figures.damage_by_weapon,
                ::testing::ElementsAre(Pair("launcher", Gt(0)), Pair("mortar", Gt(0))));
}

TEST(Balance, TheFiguresDoNotDependOnTheJobsAndDamageAddsUp) {
    const BalanceFigures alone = play("brutal", 5, 1, 1500);
    const BalanceFigures shared = play("brutal", 5, 3, 1500);
    EXPECT_EQ(shared.damage_by_weapon, alone.damage_by_weapon);
    EXPECT_EQ(shared.events, alone.events);
    EXPECT_THAT(shared.stalled_seeds, ::testing::ElementsAre(1, 2, 3, 4, 5));

    const auto sum = [](const Totals& totals) {
        double total = 0;
        for (const auto& [name, amount] : totals) total += amount;
        return total;
    };
    EXPECT_GT(alone.damage_by_weapon.at("rifle"), 1000);
    EXPECT_NEAR(sum(alone.damage_by_weapon), sum(alone.damage_to_enemy), 1e-3);
}

}  // namespace

}  // namespace sortie::testing
