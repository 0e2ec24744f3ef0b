#include "field.hpp"
#include "tools/bench/audit.hpp"

namespace sortie::testing {
namespace {

constexpr std::string_view mob = R"(
    tactics = { engagement_tickets = 3, attack_tickets = 3, commitment = 1, hang_back = 16, switch_range = 15 }
    agent.soldier.health = { points = 1000, bleed_out = 60 }
    agent.thug = { health.points = 1e4, brain.fighting_distance = 3, senses.sight_range = 100 }
    agent.turret = { health.points = 1e4, body.speed = 0 }
    projectile = { dart.damage = 10, killer.damage = 1e6, stunner = { damage = 0, effects.poise = 100 } }
    ability = { poke = { tell = 0.3 }, maul = { tell = 0.3, intensity = 3 } }
    agent.light = { body.speed = 0, brain.abilities = [{ choose = ["poke"] }] }
    agent.weighty = { body.speed = 0, brain.abilities = [{ choose = ["maul"] }] }
)";

std::vector<EntityId> add_row(Field& field, std::string_view type, int count, Vec3 first) {
    std::vector<EntityId> row(count);
    for (float x = 0; EntityId & id : row)
        id = field.add_enemy(type, first + Vec3{1.5F * x++, 0, 0});
    return row;
}

TEST(Tickets, TwelveEnemiesSpreadOverFourPlayersAndTheRestHangBack) {
    Field field{mob};
    std::vector<EntityId> players;
    for (const float x : {0.0F, 2.0F, 4.0F, 6.0F}) players.push_back(field.add_player({x, 0, 0}));
    const std::vector<EntityId> enemies = add_row(field, "thug", 14, {-25, 0, 8});
    field.run(600);
    for (const EntityId player : players) EXPECT_EQ(field.engaged_with(player), 3);
    for (const EntityId enemy : enemies) {
        const float range =
            distance(field.position(enemy), field.position(field.mind(enemy).target));
        EXPECT_TRUE(field.tickets(enemy).player ? range < 6 : range > 11) << range;
    }
}

TEST(Tickets, OneComesBackOnDeathStunAndDisconnect) {
    for (const std::string_view blow : {"killer", "stunner"}) {
        Field field{mob};
        const EntityId player = field.add_player({});
        const std::vector<EntityId> holders = add_row(field, "turret", 3, {0, 0, 8});
        field.run(10);
        const EntityId spare = field.add_enemy("turret", {0, 0, -8});
        field.run(10);
        ASSERT_FALSE(field.tickets(spare).player);
        field.strike(holders[0], blow);
        field.run(3);
        EXPECT_EQ(field.tickets(spare).player, player);
        EXPECT_EQ(field.engaged_with(player), 3);

        const EntityId other = field.add_player({20, 0, 0});
        field.command({CommandKind::leave, 0});
        field.run(10);
        EXPECT_EQ(field.engaged_with(player), 0);
        EXPECT_EQ(field.tickets(spare).player, other);
    }
}

TEST(Reconsidering, AChaserMovesToANearbyPlayerWithTwoFewerAndThenStays) {
    for (const float away : {10.0F, 28.0F}) {
        Field field{mob};
        const EntityId first = field.add_player({});
        add_row(field, "turret", 3, {0, 0, 5});
        field.run(10);
        const EntityId second = field.add_player({0, 0, away});
        field.run(70);
        const std::ptrdiff_t moved = away == 10 ? 1 : 0;
        field.run_watching(300, [&] {
            ASSERT_EQ(field.engaged_with(first), 3 - moved);
            ASSERT_EQ(field.engaged_with(second), moved);
        });
    }
}

TEST(Reconsidering, OneThatIsHurtTurnsOnTheLargestRecentTotalWithoutFlipFlopping) {
    Field field{mob};
    const EntityId near = field.add_player({0, 0, 3});
    const EntityId quick = field.add_player({0, 0, 10});
    const EntityId slow = field.add_player({0, 0, -10});
    const EntityId enemy = field.add_enemy("turret", {});
    field.run(70);
    ASSERT_EQ(field.mind(enemy).target, near);
    for (const EntityId source : {quick, quick, slow})
        field.strike(enemy, "dart", {-1, 0, 0}, source);
    field.run(2);
    EXPECT_EQ(field.mind(enemy).target, quick);

    // Each outdoes the other in turn, ten times a second.
    int switches = 0;
    for (int round = 0; round < 30; ++round) {
        const EntityId before = field.mind(enemy).target;
        for (int shot = 0; shot < 2; ++shot)
            field.strike(enemy, "dart", {-1, 0, 0}, round % 2 == 0 ? slow : quick);
        field.run(6);
        switches += field.mind(enemy).target != before ? 1 : 0;
    }
    EXPECT_LE(switches, 3);
}

TEST(Reconsidering, WhenItsTargetFallsItTakesAnother) {
    Field field{mob};
    const EntityId first = field.add_player({0, 0, 3});
    const EntityId second = field.add_player({0, 0, -20});
    const EntityId enemy = field.add_enemy("turret", {});
    field.run(10);
    field.strike(first, "killer");
    field.run(8);
    EXPECT_EQ(field.tickets(enemy).player, second);
}

TEST(AttackTickets, EnemiesTakeTurnsWithinTheLimitAndAHeavyOneDoesNotStarve) {
    std::string toml{mob};
    toml.replace(toml.find("engagement_tickets = 3"), 22, "engagement_tickets = 9");
    Field field{toml};
    field.add_player({});
    std::vector<EntityId> enemies = add_row(field, "light", 6, {-4, 0, 5});
    enemies.push_back(field.add_enemy("weighty", {0, 0, -5}));
    int most = 0;
    field.run_watching(1200, [&] {
        int intensity = 0;
        for (const Caster& caster : field.world().casters.rows()) {
            if (caster.ability)
                intensity += field.stage().content.ability[*caster.ability].intensity;
        }
        most = std::max(most, intensity);
    });
    EXPECT_EQ(most, 3);
    for (const EntityId enemy : enemies)
        EXPECT_NEAR(std::ranges::count(field.log().tell, enemy, &Tell::caster), 7.5, 1.5);
}

TEST(AttackTickets, ANodeThatEndsDoesNotGiveBackTheTicketOfAnother) {
    Field field{stage_with_tree(
        "tactics.attack_tickets = 1\nability.slow.tell = 3\nagent.a.brain = { tree = 't.xml', "
        "abilities = [{ choose = ['slow'] }] }",
        "<Service><AttackTicket><Sleep "
        "msec='700'/></AttackTicket><KeepRunningUntilFailure><ForceSuccess><UseAbility/></"
        "ForceSuccess></KeepRunningUntilFailure></Service>")};
    field.add_player({});
    add_row(field, "a", 4, {0, 0, 5});
    field.run_watching(600, [&] {
        ASSERT_LE(
            std::ranges::count_if(field.world().casters.rows(),
                                  [](const Caster& caster) { return caster.ability.raw != 0; }),
            1);
    });
    EXPECT_GE(field.casts().size(), 2U);
}

TEST(Audit, ItCatchesTooManyTicketsAFallAndAStuckAgent) {
    Match match{stage_of(mob), MatchSetup{}};
    match.step(std::array{Command{CommandKind::join, 0}});
    const EntityId player = match.world().seats.list[0].agent;
    const DefId<AgentDef> thug = match.stage()->content.agent.find("thug").value();
    const Vec3 start =
        match.world().bodies.at(player).position.x < 0 ? Vec3{25, 0, 0} : Vec3{-25, 0, 0};
    const EntityId pinned = match.spawn({.def = thug, .position = start});
    match.spawn({.def = thug, .position = {40, 0, 0}});
    const NavPoint footing = match.world().footings.at(pinned);
    AuditFigures figures;
    std::vector<std::string> findings;
    Auditor auditor{figures, findings};
    for (int tick = 0; tick < 320; ++tick) {
        match.step();
        match.edit().bodies.at(pinned).position = start;
        match.edit().footings.at(pinned) = footing;
        auditor.watch(match);
    }
    EXPECT_EQ(figures.ticket_violations, 0);
    match.edit().engagements.at(pinned).attack = 4;
    auditor.watch(match);
    EXPECT_THAT(findings, ::testing::ElementsAre(::testing::HasSubstr("left the level"),
                                                 ::testing::HasSubstr("is stuck"),
                                                 ::testing::HasSubstr("too many tickets")));
}

}  // namespace
}  // namespace sortie::testing
