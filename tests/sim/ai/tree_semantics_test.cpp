#include <regex>

#include "field.hpp"

namespace sortie::testing {
namespace {

/// The value of "n" after each tick. In the tree, <Add N/> adds N to it, <Wait N/> runs for N
/// ticks and succeeds in the next, <Yes/> succeeds and <No/> fails.
std::vector<int> counts(std::string tree, Ticks ticks, std::string_view subtrees = "") {
    for (const auto& [pattern, node] :
         {std::pair{R"(<Add (\d+)/>)", "<SetNumber value='{@n}' add='$1' output='{@n}'/>"},
          {R"(<Wait (\d+)/>)", "<Sleep msec='$010'/>"},
          {"<Yes/>", "<AlwaysSuccess/>"},
          {"<No/>", "<AlwaysFailure/>"}}) {
        tree = std::regex_replace(tree, std::regex{pattern}, node);
    }
    Field field{stage_with_tree("match.tick_rate = 100\nagent.a.brain.tree = 't.xml'", tree,
                                square_floor(6, {-3, 0, -3}), subtrees)};
    const EntityId agent = field.add_enemy("a", {});
    std::vector<int> values;
    for (Ticks tick = 0; tick < ticks; ++tick) {
        field.run(1);
        const std::vector<Explanation::Entry> board = field.why(agent).blackboard;
        const auto entry = std::ranges::find(board, "n", &Explanation::Entry::key);
        values.push_back(entry == board.end() ? 0 : std::stoi(entry->value));
    }
    return values;
}

/// Runs the node once, and adds 100 in the tick in which it succeeds, or 1000 if it fails.
std::vector<int> once(const std::string& node, Ticks ticks, std::string_view subtrees = "") {
    return counts("<Sequence><Fallback><Sequence>" + node +
                      "<Add 100/></Sequence><Add 1000/></Fallback><Wait 99/></Sequence>",
                  ticks, subtrees);
}

using Counts = std::vector<int>;

TEST(TreeNodes, ASequenceOrAFallbackResumesAtItsRunningChildAndRestartsOnceItEnds) {
    EXPECT_EQ(counts("<Sequence><Add 1/><Wait 2/><Add 10/><No/><Add 500/></Sequence>", 4),
              (Counts{1, 1, 11, 12}));
    EXPECT_EQ(once("<Fallback><ForceFailure><Add 1/></ForceFailure><Inverter><Wait "
                   "2/></Inverter><Add 10/><Add 500/></Fallback>",
                   3),
              (Counts{1, 1, 111}));
}

TEST(TreeNodes, AReactiveOneStartsFromItsFirstChildAndHaltsTheOthers) {
    EXPECT_EQ(once("<ReactiveSequence><Add 1/><IsBelow value='{n}' limit='3'/><Wait "
                   "9/></ReactiveSequence>",
                   3),
              (Counts{1, 2, 1003}));
    // The wait is halted in the third tick, and so starts again in the fourth.
    EXPECT_EQ(once("<ReactiveFallback><ForceFailure><Add 1/></ForceFailure>"
                   "<KeepRunningUntilFailure><Sequence><IsBelow value='2' limit='{n}'/><IsBelow "
                   "value='{n}' limit='4'/></Sequence></KeepRunningUntilFailure>"
                   "<Wait 3/></ReactiveFallback>",
                   7),
              (Counts{1, 2, 3, 4, 5, 6, 107}));
}

TEST(TreeNodes, AParallelRemembersWhatHasEndedAndDecidesAfterEachChild) {
    EXPECT_EQ(once("<Parallel><Add 1/><Wait 2/></Parallel>", 3), (Counts{1, 1, 101}));
    EXPECT_EQ(once("<Parallel success_count='1'><Wait 9/><Add 1/><Add 10/></Parallel>", 1),
              Counts{101});
    EXPECT_EQ(once("<Parallel><No/><Add 1/></Parallel>", 1), Counts{1000});
    EXPECT_EQ(
        once("<Parallel success_count='-2' failure_count='2'><No/><Wait 1/><Add 1/></Parallel>", 2),
        (Counts{1, 101}));
    EXPECT_EQ(
        once("<Parallel success_count='3' failure_count='3'><No/><Add 1/><Yes/></Parallel>", 1),
        Counts{1000});
}

TEST(TreeNodes, RepeatAndRetryRunAnInstantChildOnceATickAndRestartOneThatHadBeenRunning) {
    EXPECT_EQ(once("<Repeat num_cycles='3'><Add 1/></Repeat>", 3), (Counts{1, 2, 103}));
    EXPECT_EQ(once("<Repeat num_cycles='-1'><Add 1/></Repeat>", 3), (Counts{1, 2, 3}));
    EXPECT_EQ(once("<Repeat num_cycles='2'><Sequence><Add 1/><Wait 1/></Sequence></Repeat>", 3),
              (Counts{1, 2, 102}));
    EXPECT_EQ(once("<Repeat num_cycles='0'><Add 1/></Repeat>", 1), Counts{100});
    EXPECT_EQ(once("<Repeat num_cycles='5'><No/></Repeat>", 1), Counts{1000});
    EXPECT_EQ(once("<RetryUntilSuccessful num_attempts='2'><ForceFailure><Add "
                   "1/></ForceFailure></RetryUntilSuccessful>",
                   2),
              (Counts{1, 1002}));
    EXPECT_EQ(once("<RetryUntilSuccessful num_attempts='0'><Add 1/></RetryUntilSuccessful>", 1),
              Counts{1000});
}

/// Succeeds while "n" is less than the limit.
std::string below(int limit) {
    return "<IsBelow value='{n}' limit='" + std::to_string(limit) + "'/>";
}

/// Adds so much in every tick, and never ends.
std::string adding(int amount) {
    return "<KeepRunningUntilFailure><Add " + std::to_string(amount) +
           "/></KeepRunningUntilFailure>";
}

TEST(TreeNodes, IfThenElseAsksOnceAndWhileDoElseInEveryTick) {
    const std::string children = below(2) + adding(1) + adding(10);
    EXPECT_EQ(once("<IfThenElse>" + children + "</IfThenElse>", 4), (Counts{1, 2, 3, 4}));
    EXPECT_EQ(once("<WhileDoElse>" + children + "</WhileDoElse>", 4), (Counts{1, 2, 12, 22}));
    EXPECT_EQ(once("<IfThenElse><Inverter><Wait 1/></Inverter><Add 1/><Add 10/></IfThenElse>", 2),
              (Counts{0, 110}));
    EXPECT_EQ(once("<IfThenElse><No/><Add 1/></IfThenElse>", 1), Counts{1000});
    // The branch is halted with its node, and so starts from its beginning in the next tick.
    EXPECT_EQ(counts("<Timeout msec='20'><IfThenElse><Add 1/><Wait 9/></IfThenElse></Timeout>", 4),
              (Counts{1, 1, 1, 2}));
    EXPECT_EQ(counts("<Fallback><WhileDoElse><Inverter><Sequence>" + below(2) +
                         "<IsBelow value='0' limit='{n}'/></Sequence></Inverter>"
                         "<Sequence><Add 1/><Wait 9/></Sequence></WhileDoElse><Add 10/></Fallback>",
                     4),
              (Counts{1, 11, 12, 12}));
}

TEST(TreeNodes, ASequenceWithMemoryKeepsItsChildThroughAFailureAndAHalt) {
    EXPECT_EQ(counts("<SequenceWithMemory><Add 1/><Add 10/></SequenceWithMemory>", 3),
              (Counts{1, 11, 12}));
    EXPECT_EQ(counts("<SequenceWithMemory><Add 1/><ForceFailure><Add "
                     "10/></ForceFailure></SequenceWithMemory>",
                     4),
              (Counts{1, 11, 21, 31}));
    EXPECT_EQ(counts("<Timeout msec='20'><SequenceWithMemory><Add 1/>" + adding(10) +
                         "</SequenceWithMemory></Timeout>",
                     4),
              (Counts{1, 11, 11, 21}));
}

TEST(TreeNodes, AnAsyncOneYieldsAfterAnInstantChildAndForgetsWhenItEnds) {
    EXPECT_EQ(counts("<AsyncSequence><Add 1/><Wait 1/><Add 10/><No/></AsyncSequence>", 5),
              (Counts{1, 1, 11, 11, 12}));
    EXPECT_EQ(once("<AsyncFallback><No/><Add 1/></AsyncFallback>", 2), (Counts{0, 101}));
}

TEST(TreeNodes, RunOnceIsThenSkippedOrRepeatsItsResult) {
    const std::string first = "<RunOnce><Add 1/></RunOnce>";
    for (const std::string node : {"Sequence", "ReactiveSequence", "Parallel", "ParallelAll"}) {
        const std::string tree =
            std::regex_replace("<X>" + first + "<Add 10/></X>", std::regex{"X"}, node);
        EXPECT_EQ(counts(tree, 3), (Counts{11, 21, 31})) << node;
    }
    // A skip is neither a success nor a failure, and passes up through what holds nothing else.
    EXPECT_EQ(counts("<Fallback><ForceSuccess><Sequence>" + first +
                         "</Sequence></ForceSuccess><Add 10/></Fallback>",
                     3),
              (Counts{1, 11, 21}));
    EXPECT_EQ(
        counts("<Fallback><RunOnce then_skip='false'><Add 1/></RunOnce><Add 10/></Fallback>", 2),
        (Counts{1, 1}));
    EXPECT_EQ(
        counts("<Sequence><Add 1/><RunOnce then_skip='false'><No/></RunOnce><Add 10/></Sequence>",
               2),
        (Counts{1, 2}));
    // A run that is halted does not count.
    EXPECT_EQ(counts("<Timeout msec='10'><RunOnce>" + adding(1) + "</RunOnce></Timeout>", 3),
              (Counts{1, 1, 2}));
}

TEST(TreeNodes, ParallelAllWaitsForEveryChild) {
    EXPECT_EQ(once("<ParallelAll><No/><Add 1/><Wait 1/></ParallelAll>", 2), (Counts{1, 1001}));
    EXPECT_EQ(once("<ParallelAll max_failures='2'><No/><Wait 1/></ParallelAll>", 2),
              (Counts{0, 100}));
}

TEST(TreeNodes, ASwitchFollowsItsVariableAndTakesTheDefaultWhileThatIsUnset) {
    EXPECT_EQ(counts("<Switch2 variable='{n}' case_1='0' case_2='2'><Add 500/>" + adding(10) +
                         adding(1) + "</Switch2>",
                     4),
              (Counts{1, 2, 12, 13}));
}

TEST(TreeNodes, TryCatchRunsItsLastChildAfterAFailureAndIfAskedAfterAHalt) {
    EXPECT_EQ(once("<TryCatch><Add 1/><Wait 1/><Add 10/></TryCatch>", 2), (Counts{1, 101}));
    EXPECT_EQ(once("<TryCatch><No/><Add 1/><Sequence><Add 10/><Wait 1/></Sequence></TryCatch>", 2),
              (Counts{10, 1010}));
    EXPECT_EQ(once("<Timeout msec='10'><TryCatch><Wait 9/><Add 1/></TryCatch></Timeout>", 2),
              (Counts{0, 1000}));
    EXPECT_EQ(once("<Timeout msec='10'><TryCatch catch_on_halt='true'><Wait 9/><Add "
                   "1/></TryCatch></Timeout>",
                   2),
              (Counts{0, 1001}));
}

TEST(TreeNodes, TimesAreCountedInTicks) {
    const std::string for_ever = "<KeepRunningUntilFailure><Add 1/></KeepRunningUntilFailure>";
    EXPECT_EQ(once("<Timeout msec='20'>" + for_ever + "</Timeout>", 3), (Counts{1, 2, 1002}));
    EXPECT_EQ(once("<Timeout msec='0'>" + for_ever + "</Timeout>", 3), (Counts{1, 2, 3}));
    EXPECT_EQ(counts("<Delay delay_msec='16'><Add 1/></Delay>", 6), (Counts{0, 0, 1, 1, 1, 2}));
    EXPECT_EQ(once("<Sleep msec='0.1'/>", 2), (Counts{0, 100}));
    EXPECT_EQ(once("<Service msec='20'><Add 1/><Wait 4/></Service>", 5), (Counts{1, 1, 2, 2, 103}));
}

TEST(TreeNodes, ASubtreeHasItsOwnBlackboardWithAliasesLiteralsAndDefaults) {
    const std::string_view subtree = R"(
        <BehaviorTree ID="Bump"><Action ID="SetNumber" value="{x}" add="{by}" output="{x}"/></BehaviorTree>
        <TreeNodesModel><SubTree ID="Bump"><input_port name="by" default="7"/></SubTree></TreeNodesModel>)";
    EXPECT_EQ(once("<SubTree ID='Bump' x='{n}' by='5'/>", 1, subtree), Counts{105});
    EXPECT_EQ(once("<SubTree ID='Bump' x='{n}'/>", 1, subtree), Counts{107});
    const std::string set =
        "<SetBlackboard value='1' output_key='x'/><SetBlackboard value='2' output_key='by'/>";
    const std::string get = "<SetBlackboard value='{x}' output_key='n'/>";
    EXPECT_EQ(once(set + "<SubTree ID='Bump'/>" + get, 1, subtree), Counts{101});
    EXPECT_EQ(once(set + "<SubTree ID='Bump' by='{=}' x='{=}'/>" + get, 1, subtree), Counts{103});
    EXPECT_EQ(once(set + "<SubTree ID='Bump' _autoremap='true'/>" + get, 1, subtree), Counts{103});
    EXPECT_EQ(once(set + "<UnsetBlackboard key='x'/>" + get, 1), Counts{1000});
}

TEST(TreeNodes, DeeplyNestedEndlessLoopsDoNotHangATick) {
    std::string tree = "<Sequence><Add 1/><Wait 1/></Sequence>";
    for (int depth = 0; depth < 30; ++depth) {
        tree.insert(0, "<Repeat num_cycles='-1'><RetryUntilSuccessful num_attempts='-1'>")
            .append("</RetryUntilSuccessful></Repeat>");
    }
    EXPECT_THAT(counts(tree, 3), ::testing::ElementsAre(1, ::testing::Le(2), ::testing::Le(3)));
}

}  // namespace
}  // namespace sortie::testing
