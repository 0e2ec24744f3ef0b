// Agents get where they are sent, and an audit notices those that do not.

#include "field.hpp"
#include "tools/bench/audit.hpp"

namespace sortie::testing {
namespace {

constexpr std::string_view travellers = R"(
    agent.walker = { brain.tree = "t.xml" }
    agent.drone = { body = { height = 0.8, step_height = 0 }, flying.speed = 10, brain.tree = "t.xml" }
)";

TEST(Arrival, AWalkerAndAFlyerTakeADetourThatIsBeyondOneSearch) {
    Field field{stage_with_tree(travellers, "<MoveTo goal='5;0;2'/>", long_detour())};
    const EntityId walker = field.add_enemy("walker", {-2, 0, 2});
    const EntityId drone = field.add_enemy("drone", {-2, 2, 4});
    const auto is_there = [&](EntityId id) {
        return length(flat(field.position(id) - Vec3{5, 0, 2})) < 2;
    };
    field.run(600);
    field.run_until([&] { return is_there(walker) && is_there(drone); }, 4000);
}

/// Audits one walker for 25 s, on a floor that a wall cuts in two at x = 0.
std::vector<std::string> audit_of_walker(std::string_view tree,
                                         const std::function<void(World&, EntityId)>& meddle = {}) {
    Match match{stage_with_tree(travellers, tree, floor_with_block({-0.5F, 0, -30}, {0.5F, 4, 30})),
                MatchSetup{}};
    const EntityId walker = match.spawn(
        {.def = match.stage()->content.agent.find("walker").value(), .position = {-5, 0, 0}});
    AuditFigures figures;
    std::vector<std::string> findings;
    Auditor auditor{figures, findings};
    for (int tick = 0; tick < 1500; ++tick) {
        if (meddle) meddle(match.edit(), walker);
        match.step();
        auditor.watch(match);
    }
    EXPECT_EQ(figures.never_arrived, std::ssize(findings));
    return findings;
}

TEST(Audit, ItNoticesAnAgentThatIsSentWhereNoRouteLeads) {
    const auto one_finding =
        ::testing::ElementsAre(::testing::EndsWith("to 5.0,0.0,0.0, where no route leads"));
    EXPECT_THAT(audit_of_walker("<MoveTo goal='5;0;0'/>"), one_finding);
    EXPECT_THAT(audit_of_walker("<Fallback><MoveTo goal='5;0;0'/><Sleep msec='2000'/></Fallback>"),
                one_finding);
    const auto order_once = [](World& world, EntityId walker) {
        if (world.now == 1) world.orders.insert(walker, {.place = {5, 0, 0}});
    };
    EXPECT_THAT(audit_of_walker("<AlwaysSuccess/>", order_once), one_finding);
}

TEST(Audit, ItNoticesAGoalThatIsGivenUpForARestOrForAnother) {
    for (const std::string next : {"<Sleep msec='60000'/>", "<MoveTo goal='-9;0;0'/>"}) {
        EXPECT_THAT(audit_of_walker("<Fallback><MoveTo goal='5;0;0'/>" + next + "</Fallback>"),
                    ::testing::ElementsAre(::testing::EndsWith("where no route leads")));
    }
}

TEST(Audit, ItNoticesAnAgentThatKeepsMovingButNeverArrives) {
    std::optional<std::pair<Body, NavPoint>> start;
    const auto put_back = [&](World& world, EntityId walker) {
        if (world.now == 1) start.emplace(world.bodies.at(walker), world.footings.at(walker));
        if (start && world.now % 40 == 0)
            std::tie(world.bodies.at(walker), world.footings.at(walker)) = *start;
    };
    EXPECT_THAT(audit_of_walker("<MoveTo goal='-25;0;0'/>", put_back),
                ::testing::ElementsAre(::testing::EndsWith("though there is a route")));
}

TEST(Audit, ASlowWalkAndAPatrolOverOldGroundAreNoFaults) {
    EXPECT_THAT(audit_of_walker("<MoveTo goal='-28;0;28' speed='0.2'/>"), ::testing::IsEmpty());
    EXPECT_THAT(
        audit_of_walker("<Sequence><MoveTo goal='-5;0;5'/><MoveTo goal='-5;0;-5'/></Sequence>"),
        ::testing::IsEmpty());
}

}  // namespace
}  // namespace sortie::testing
