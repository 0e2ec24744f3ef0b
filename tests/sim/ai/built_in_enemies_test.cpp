#include <set>

#include "field.hpp"
#include "tools/bench/audit.hpp"

namespace sortie::testing {
namespace {

using ::testing::Contains;

TEST(Brawlers, OneCyclesThroughChasingAttackingWaitingAndOccupied) {
    Field field{built_in_cast_on(open_floor())};
    const EntityId player = field.add_player({0, 0, 15});
    const EntityId brawler = field.add_enemy("brawler", {});
    const auto comes_to = [&](std::string_view state) {
        field.run_until([&] { return field.is_running(brawler, state); }, 400);
    };
    field.edit().awareness.at(brawler).turn_to(player, field.position(player), 0);
    comes_to("chasing");
    comes_to("attacking");
    comes_to("waiting");
    EXPECT_THAT(field.casts(), ::testing::ElementsAre("jab", "hook"));
    EXPECT_EQ(field.health(player), 1e6 - 26);

    const Vec3 before = field.position(brawler) - field.position(player);
    field.run(40);
    EXPECT_GT(std::abs(cross(before, field.position(brawler) - field.position(player)).y), 1);
    comes_to("attacking");
    field.edit().afflictions.insert(
        brawler, {{{to_number(StandardStatus::stunned), field.world().now + 60}}});
    comes_to("occupied");
    comes_to("attacking");
}

TEST(Chargers, OneThatHitsHurtsAndOneThatMissesIsStunnedByTheWall) {
    for (const bool dodges : {false, true}) {
        Field field{built_in_cast_on(floor_with_block({-30, 0, 14}, {30, 4, 15}))};
        const EntityId player = field.add_player({0, 0, 10});
        const EntityId charger = field.add_enemy("charger", {});
        const auto charging = [&] { return field.world().casters.at(charger).charge != Vec3{}; };
        field.run_until(charging, 400);
        if (dodges) field.controls(player) = {.move = {1, 0, 0}, .buttons = {.dash = true}};
        field.run_until([&] { return !charging(); }, 200);
        EXPECT_EQ(field.health(player), dodges ? 1e6 : 1e6 - 30);
        EXPECT_EQ(field.has(charger, StandardStatus::stunned), dodges);
    }
}

TEST(Bosses, OnePicksAmongAttacksAndBuildsHivesThatHatchUntilDestroyed) {
    Field field{built_in_cast_on(open_floor())};
    field.add_player({0, 0, 10});
    const EntityId boss = field.add_enemy("overseer", {});
    field.run(60 * 30);
    for (const char* ability : {"build_hive", "halo", "blossom", "wisps", "hatch"})
        EXPECT_THAT(field.casts(), Contains(ability));
    EXPECT_EQ(field.count_of("hive"), 2);
    EXPECT_EQ(field.count_of("mite"), 4);

    const auto destroy_all = [&](std::string_view type) {
        for (const auto& [id, agent] : field.world().agents) {
            const Vec3 low = field.position(id) + up(0.5F);
            if (field.stage().content.agent.name(agent.def) == type)
                field.launch("finisher", low, low + up(1));
        }
    };
    field.strike(boss, "finisher", {0, 0.1F, 0});
    destroy_all("mite");
    field.run(60 * 8);
    EXPECT_GE(field.count_of("mite"), 2);
    destroy_all("hive");
    destroy_all("mite");
    field.run(60 * 10);
    EXPECT_EQ(field.world().agents.size(), 1U);
}

TEST(Riflemen, OnePatrolsThenFiresAndMovesBetweenPositions) {
    Field field{built_in_cast_on(open_floor(),
                                 {{.kind = "patrol", .name = "beat"},
                                  {.kind = "waypoint", .group = "beat", .position = {0, 0, 8}}})};
    const EntityId rifleman = field.add_enemy("rifleman", {});
    field.run_until([&] { return field.position(rifleman).z > 7; }, 600);
    const EntityId player = field.add_player({0, 0, 18});
    std::set<std::string> spots;
    field.run_watching(900, [&] {
        for (const Explanation::Entry& entry : field.why(rifleman).blackboard)
            spots.insert(entry.value);
    });
    EXPECT_GE(spots.size(), 3U);
    EXPECT_LT(field.health(player), 1e6 - 40);
}

TEST(Sergeants, OneThatIsBadlyHurtSendsItsSquadIn) {
    Field field{built_in_cast_on(open_floor())};
    const EntityId player = field.add_player({0, 0, 14});
    const EntityId sergeant = field.add_enemy("sergeant", {});
    const EntityId rifleman = field.add_enemy("rifleman", {3, 0, 0});
    field.run(120);
    field.edit().health.at(sergeant).points = 10;
    field.run_until([&] { return !field.log().order_result.empty(); }, 400);
    EXPECT_LT(distance(field.position(rifleman), field.position(player)), 3.1);
}

TEST(Wasps, OneStaysInTheAirStingsAndBombs) {
    Field field{built_in_cast_on(open_floor())};
    const EntityId player = field.add_player({0, 0, 10});
    const EntityId wasp = field.add_enemy("wasp", {});
    field.run(900);
    EXPECT_GT(field.position(wasp).y, 1.5);
    EXPECT_THAT(field.casts(), Contains("bombing"));
    EXPECT_LT(field.health(player), 1e6 - 30);
}

TEST(BuiltInGame, AutoplayWinsItWithinTheTicketLimitsAndNoOneFallsOrSticks) {
    Match match{built_in_stage(), MatchSetup{}};
    std::vector<Command> commands(4);
    for (std::uint8_t seat = 0; seat < 4; ++seat) commands[seat] = {CommandKind::autoplay, seat};
    AuditFigures figures;
    std::vector<std::string> findings;
    Auditor auditor{figures, findings};
    while (match.world().score.outcome == Outcome::running && match.world().now < 60'000) {
        match.step(std::exchange(commands, {}));
        auditor.watch(match);
    }
    EXPECT_EQ(match.world().score.outcome, Outcome::won);
    EXPECT_EQ(figures.most_engaged, 4);
    EXPECT_THAT(findings, ::testing::IsEmpty());
}

}  // namespace
}  // namespace sortie::testing
