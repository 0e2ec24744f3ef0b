#include "field.hpp"
#include "shared/core/hash.hpp"

namespace sortie::testing {
namespace {

using ::testing::ElementsAre;

constexpr std::string_view powers = R"(
    match = { tempo = 100, beat_phase = 0.1 }
    agent.soldier.health.points = 1000
    projectile = { dart.damage = 40, stunner = { damage = 0, effects.poise = 100 } }
    [ability]
    beat = { tell = 0.25, on_beat = true, recovery = 0.1, strike = { reach = 5 } }
    finisher = { strike = { reach = 5 }, recovery = 5 }
    close = { range = 3, score = 9 }
    fading = { score = 4, considerations = [{ from = 0, to = 20, curve = [1, 0] }], cooldown = 60 }
    steady = { score = 2, cooldown = 60 }
    useless = { score = 0 }
    long = { tell = 2, recovery = 1, cooldown = 1 }
    action = { cooldown = 1 }
    call = { tell = 0.5, cooldown = 60, summon.agent = "drummer" }
    [ability.shockwave]
    considerations = [{ input = "recent_damage", from = 60, to = 60 }]
    traces = [{ position = [0, 0, 2], radius = 1, needs = "hostile" }, { to = [0, 0, 2], radius = 0.2, needs = "no_ally" }]
    strike = { reach = 4, arc = 180 }
    [agent.drummer]
    body.speed = 0
    brain = { reaction = 0, abilities = [{ choose = ["beat"] }] }
    [agent.caller]
    body.speed = 0
    health.points = 1
    brain = { reaction = 0, abilities = [{ choose = ["call"] }] }
    [agent.chooser]
    body.speed = 0
    brain.reaction = 0
    brain.abilities = [
        { target = ["stunned"], choose = ["finisher"] },
        { choose = ["useless", "close", "steady", "fading"] },
    ]
    [agent.heavy]
    body.speed = 0
    health.points = 1e4
    brain = { reaction = 0, abilities = [{ choose = ["shockwave"] }], tree = "t.xml" }
)";

std::shared_ptr<const Stage> powers_stage(std::string_view tree = "<UseAbility/>") {
    return stage_with_tree(powers, tree);
}

TEST(Tells, TheTellComesFirstAndTheStrikeIsOnTheBeat) {
    Field field{powers_stage()};
    const EntityId player = field.add_player({0, 0, 3});
    field.add_enemy("drummer", {});
    for (std::size_t strikes = 1; strikes <= 5; ++strikes) {
        field.run_until([&] { return field.log().tell.size() == strikes; }, 100);
        const float before = field.health(player);
        const Ticks told = field.run_until([&] { return field.health(player) < before; }, 100);
        EXPECT_EQ(told, field.log().tell.back().ticks);
        EXPECT_GE(told, 15);
        EXPECT_EQ(field.world().now % 36, 6);
    }
}

TEST(Tells, AnInterruptionStopsTheStrike) {
    Field field{powers_stage()};
    const EntityId player = field.add_player({0, 0, 3});
    const EntityId enemy = field.add_enemy("drummer", {});
    field.run_until([&] { return !field.log().tell.empty(); }, 100);
    field.strike(enemy, "stunner");
    field.run(100);
    EXPECT_EQ(field.health(player), 1000);
}

TEST(Summons, NoneComesToAMasterWhoDiesInThatVeryTick) {
    const auto summoned_if_killed_after = [](Ticks ticks) {
        Field field{powers_stage()};
        const EntityId player = field.add_player({0, 0, 10});
        const EntityId caller = field.add_enemy("caller", {});
        field.run_until([&] { return !field.log().tell.empty(); }, 100);
        field.run(ticks - 1);
        field.launch("dart", field.position(caller) + up(1), {0, 1, 5}, player);
        field.run(1);
        EXPECT_FALSE(field.alive(caller));
        return std::pair{field.log().spawn_request.size(), field.count_of("drummer")};
    };
    EXPECT_EQ(summoned_if_killed_after(30), std::pair(1UL, 0L));
    EXPECT_EQ(summoned_if_killed_after(31), std::pair(1UL, 1L));
}

TEST(Choosing, TheHighestScoreThatPassesTheFiltersWinsAndZeroRejects) {
    for (const auto& [range, first, second] :
         {std::tuple{5.0F, "fading", "steady"}, {15.0F, "steady", "fading"}}) {
        Field field{powers_stage()};
        field.add_player({0, 0, range});
        field.add_enemy("chooser", {});
        field.run(400);
        EXPECT_THAT(field.casts(), ElementsAre(first, second));
    }
}

TEST(Choosing, AStunnedTargetChangesTheChoice) {
    Field field{powers_stage()};
    field.strike(field.add_player({0, 0, 2}), "stunner");
    field.run(1);
    field.add_enemy("chooser", {});
    field.run(360);
    EXPECT_THAT(field.casts(), ElementsAre("finisher", "close"));
}

TEST(Choosing, ANodeThatIsNeverTickedAtALookStillChooses) {
    Field field{powers_stage("<Fallback><UseAbility/><Sleep msec='983'/></Fallback>")};
    field.add_player({0, 0, 2.5F});
    const EntityId heavy = field.add_enemy("heavy", {});
    for (int blow = 0; blow < 2; ++blow) field.strike(heavy, "dart");
    field.run(130);
    EXPECT_FALSE(field.casts().empty());
}

TEST(Tells, AStatusThatBlocksAttacksEndsACast) {
    Field field{powers_stage()};
    const EntityId player = field.add_player({0, 0, 3});
    const EntityId enemy = field.add_enemy("drummer", {});
    field.run_until([&] { return !field.log().tell.empty(); }, 100);
    field.edit().afflictions.insert(enemy, {{{to_number(StandardStatus::trapped), 1000}}});
    field.run(100);
    EXPECT_EQ(field.health(player), 1000);
}

TEST(Traces, AnOverwhelmedHeavyUsesItsShockwaveOnlyWithAHostileAheadAndNoAllyBetween) {
    for (const auto& [z, blows, ally, used] : {std::tuple{2.5F, 2, false, true},
                                               {2.5F, 1, false, false},
                                               {-2.5F, 2, false, false},
                                               {3.6F, 2, false, false},
                                               {2.5F, 2, true, false}}) {
        Field field{powers_stage()};
        field.add_player({0, 0, z});
        const EntityId heavy = field.add_enemy("heavy", {});
        if (ally) field.add_enemy("dummy", {0, 0, 1.3F});
        for (int blow = 0; blow < blows; ++blow) field.strike(heavy, "dart");
        field.run(20);
        EXPECT_EQ(!field.casts().empty(), used) << z << " " << blows << " " << ally;
    }
}

TEST(Cooldowns, ALongActionDoesNotEatItsOwn) {
    for (const std::string_view tree :
         {"<Cast ability='long'/>", "<Cooldown action='action'><Sleep msec='3000'/></Cooldown>"}) {
        Field field{powers_stage(tree)};
        field.add_player({0, 0, 5});
        const EntityId heavy = field.add_enemy("heavy", {});
        const auto busy = [&] { return !field.why(heavy).branch.empty(); };
        field.run_until(busy, 10);
        EXPECT_NEAR(field.run_until([&] { return !busy(); }, 300), 180, 1);
        EXPECT_NEAR(field.run_until(busy, 300), 60, 1);
    }
}

TEST(Explaining, ItGivesEachAbilitysScoreOrRefusalTheBranchAndTheTicketsAndChangesNothing) {
    Field field{powers_stage()};
    const EntityId player = field.add_player({0, 0, 5});
    const EntityId enemy = field.add_enemy("chooser", {});
    field.run(80);
    const std::uint64_t before = hash_of(field.world());
    const Explanation why = field.why(enemy);
    EXPECT_EQ(hash_of(field.world()), before);

    EXPECT_EQ(why.senses.target, player);
    EXPECT_EQ(why.tickets.engaged, player);
    EXPECT_EQ(why.tickets.attack_weight, 1);
    EXPECT_EQ(why.casting, "steady");
    EXPECT_EQ(why.branch.back().node, "UseAbility");
    std::map<std::string, AbilityBlocker> refusals;
    for (const Explanation::Option& option : why.abilities)
        refusals[option.ability] = option.refused.value_or(AbilityBlocker::none);
    using enum AbilityBlocker;
    EXPECT_EQ(refusals, (std::map<std::string, AbilityBlocker>{{"useless", scored_zero},
                                                               {"close", too_far},
                                                               {"steady", none},
                                                               {"fading", cooling_down},
                                                               {"finisher", not_for_target}}));
    EXPECT_EQ(why.abilities[2].score, 2);
}

TEST(Autoplay, ItDodgesShotsThatWouldOtherwiseHit) {
    const auto harm = [](float chance) {
        Field field{fmt::format(R"(
            agent.soldier = {{ health.points = 1e4, stamina.dash = 0, brain = {{ dodge_chance = {}, strafe_time = 60 }} }}
            agent.gunner = {{ weapons = ["gun"], body.speed = 0, aim.least_spread = 0 }}
            weapon.gun = {{ projectile = "bolt", interval = 1.5 }}
            projectile.bolt = {{ speed = 25, radius = 0.3 }})",
                                chance)};
        const EntityId player = field.add_player({0, 0, 9});
        field.add_enemy("gunner", {});
        field.command({CommandKind::autoplay, 0});
        field.run(900);
        return 1e4F - field.health(player);
    };
    EXPECT_LT(harm(1) * 3, harm(0));
}

}  // namespace
}  // namespace sortie::testing
