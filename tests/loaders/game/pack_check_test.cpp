#include "loaders/game/pack_check.hpp"

#include <gmock/gmock.h>

#include "tests/support/errors.hpp"
#include "tests/support/files.hpp"

namespace sortie::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

class PackCheck : public ::testing::Test {
protected:
    PackCheck() {
        folder_.write("pack.toml", R"(
            match = { player = "hero", level = "yard" }
            level.yard.file = "yard.obj"
            agent.hero = {}
            script.end = { level = "yard", actions = [{ win = true }] })");
        folder_.write("yard.obj", "v 0 0 0\nv 0 0 20\nv 20 0 20\nv 20 0 0\nf 1 2 3 4\n");
    }

    void write(std::string_view name, std::string_view text) { folder_.write(name, text); }
    PackReport check() const { return check_pack({.pack = folder_.path()}); }

private:
    TemporaryFolder folder_;
};

TEST_F(PackCheck, AFileThatIsNotTomlDoesNotHideALevelThatCannotBake) {
    write("guns.toml", "[weapon.rifle");
    write("yard.markers.toml", "marker = [{ kind = 'prp', position = [1, 0, 1] }]");
    EXPECT_THAT(error_from([&] { check(); }),
                AllOf(HasSubstr("guns.toml:1: "), HasSubstr("no marker kind 'prp'")));
}

TEST_F(PackCheck, AMarkerFileThatTheBakerReadsIsNotCalledUnread) {
    write("yard.MARKERS.TOML", "marker = [{ kind = 'player_spawn', position = [5, 0, 5] }]");
    EXPECT_THAT(check().warnings, ElementsAre());
}

TEST_F(PackCheck, AFaultInATreeThatNothingUsesIsAWarning) {
    write("guard.toml", "agent.guard.brain.tree = 'guard.xml'");
    write("guard.xml", R"(<root main_tree_to_execute="Main">
        <BehaviorTree ID="Main"><SeesTarget/></BehaviorTree>
        <BehaviorTree ID="Sound"><SeesTarget/></BehaviorTree>
        <BehaviorTree ID="Spare"><SeesTarge/></BehaviorTree></root>)");
    EXPECT_THAT(check().warnings, ElementsAre(AllOf(HasSubstr("'Spare'"), HasSubstr("guard.xml:4"),
                                                    HasSubstr("did you mean 'SeesTarget'"))));
}

TEST_F(PackCheck, AProjectFileIsReadFromTheFolderAndIsNotCalledUnused) {
    write("guard.toml", "agent.guard.brain.tree = 'guard.xml'");
    write("guard.xml", "<root><BehaviorTree ID='Main'><SubTree ID='Fight'/></BehaviorTree></root>");
    write("fight.xml", "<root><BehaviorTree ID='Fight'><Shoot/></BehaviorTree></root>");
    write("game.btproj", "<root><include path='guard.xml'/><include path='fight.xml'/></root>");
    EXPECT_THAT(check().warnings, ElementsAre());
}

TEST_F(PackCheck, EachRateThatRoundingMovesByOverATenthIsAWarning) {
    write("guard.xml",
          "<root><BehaviorTree ID='Main'><Service "
          "msec='25'><Face/><Shoot/></Service></BehaviorTree></root>");
    // At 60 ticks a second, 0.023 s lasts one tick, and 0.07 s lasts four, which is near enough.
    write("rates.toml", R"(
        projectile.dart = {}
        weapon.fast = { projectile = "dart", interval = 0.023 }
        weapon.fine = { projectile = "dart", interval = 0.07, draw_time = 0.001 }
        pattern.ring = { steps = [{}], rounds = 9, rest = 0.023 }
        pattern.single = { steps = [{}], rest = 0.023 }
        agent.guard = { senses.interval = 0.01, brain.tree = "guard.xml" }
        fire.torch.pulse_interval = 0.026)");
    EXPECT_THAT(check().warnings, ElementsAre(AllOf(HasSubstr("weapon 'fast': 'interval'"),
                                                    HasSubstr("60 times a second and not 43.5")),
                                              HasSubstr("pattern 'ring': 'rest'"),
                                              HasSubstr("agent 'guard': 'senses.interval'"),
                                              HasSubstr("fire 'torch': 'pulse_interval'"),
                                              HasSubstr("guard.xml:1: the Service's")));
}

}  // namespace
}  // namespace sortie::testing
