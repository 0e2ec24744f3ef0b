#include "field.hpp"

namespace sortie::testing {
namespace {

/// The answers to the query "q" round the origin, one for each of many askings.
std::vector<Vec3> answers(std::string_view keys, Mesh mesh, Vec3 asker,
                          std::string_view node = "FindGround", std::optional<Vec3> ally = {}) {
    Field field{
        stage_with_tree(fmt::format("query.q = {{ {} }}\nagent.scout.brain.tree = 't.xml'", keys),
                        fmt::format("<Sequence><UnsetBlackboard key='spot'/><{} query='q' "
                                    "centre='0;0;0' output='{{spot}}'/></Sequence>",
                                    node),
                        std::move(mesh))};
    const EntityId scout = field.add_enemy("scout", asker);
    if (ally) field.add_enemy("dummy", *ally);
    std::vector<Vec3> found;
    field.run_watching(40, [&] {
        const Value& spot = field.world().brains.at(scout).board.at(0);
        if (spot.kind == ValueKind::place) found.push_back(spot.place);
    });
    return found;
}

TEST(Queries, AnswersAreInTheBandNearTheAskerAndClearOfAllies) {
    const std::vector<Vec3> found = answers("points = 64, least_range = 6, range = 9, spacing = 3",
                                            open_floor(), {12, 0, 0}, "FindGround", Vec3{8, 0, 0});
    ASSERT_EQ(found.size(), 40U);
    for (const Vec3 spot : found) {
        EXPECT_NEAR(length(flat(spot)), 7.5, 1.52);
        EXPECT_GE(distance(spot, {8, spot.y, 0}), 2.99);
        EXPECT_GT(spot.x, 5);
    }
}

TEST(Queries, SightAndCoverFilterAndScore) {
    const Mesh tall = floor_with_block({3, 0, -3}, {4, 4, 3});
    const auto shadowed = [](Vec3 spot) { return spot.x > 3 && std::abs(spot.z) <= spot.x; };
    EXPECT_THAT(answers("points = 64", tall, {8, 0, 0}),
                ::testing::AllOf(::testing::SizeIs(40),
                                 ::testing::Each(::testing::Not(::testing::Truly(shadowed)))));
    EXPECT_THAT(
        answers("points = 64, sight = 'forbidden'", tall, {-8, 0, 0}),
        ::testing::AllOf(::testing::SizeIs(40), ::testing::Each(::testing::Truly(shadowed))));
    EXPECT_THAT(
        answers("points = 64, cover = 5", floor_with_block({3, 0, -3}, {3.3F, 1.05F, 3}),
                {-8, 0, 0}),
        ::testing::AllOf(::testing::SizeIs(40), ::testing::Each(::testing::Truly(shadowed))));
}

TEST(Queries, ANearLedgeThatIsALongWalkAwayIsRefused) {
    // The band lies wholly on a platform, whose ramp is at its far side.
    Mesh mesh = floor_with_block({-6, 0, -6}, {6, 3, 6});
    add_floor(mesh, {6, 3, -2}, {20, 0, 2});
    const auto query = [&](int longest_walk) {
        return answers(fmt::format("least_range = 1, range = 4, sight = 'any', longest_walk = {}",
                                   longest_walk),
                       mesh, {-8, 0, 0});
    };
    const auto on_the_ledge = ::testing::Each(::testing::Field(&Vec3::y, ::testing::Gt(2.5)));
    EXPECT_THAT(query(20), ::testing::IsEmpty());
    EXPECT_THAT(query(80), ::testing::AllOf(::testing::SizeIs(40), on_the_ledge));
}

TEST(Queries, OneInTheAirKeepsToItsHeightsAndOutOfSolids) {
    const std::vector<Vec3> found =
        answers("least_height = 3, height = 5, sight = 'any'",
                floor_with_block({2, 0, -20}, {20, 12, 20}), {1, 0, 0}, "FindAir");
    ASSERT_EQ(found.size(), 40U);
    for (const Vec3 spot : found) {
        EXPECT_NEAR(spot.y, 4, 1);
        EXPECT_LT(spot.x, 2 - flyer_radius);
    }
}

TEST(Rations, QueriesAreBudgetedAndEveryoneGetsATurn) {
    Field field{stage_with_tree("query.q.spacing = 0\nagent.scout.brain.tree = 't.xml'",
                                "<FindGround query='q' centre='0;0;0' output='{spot}'/>")};
    for (int i = 0; i < 20; ++i) field.add_enemy("scout", {static_cast<float>(i), 0, 0});
    field.run(10);
    EXPECT_EQ(field.world().rotas.queries.served, 20);
    for (const Brain& brain : field.world().brains.rows())
        EXPECT_EQ(brain.board.at(0).kind, ValueKind::place);
}

}  // namespace
}  // namespace sortie::testing
