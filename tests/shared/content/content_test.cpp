#include "shared/rules/content.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "tests/support/errors.hpp"

namespace sortie::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

Pack pack_with(std::string_view toml) {
    return {{"pack.toml", to_bytes(as_bytes("match.player = 'hero'\n[agent.hero]\n"))},
            {"more.toml", to_bytes(as_bytes(toml))}};
}

std::string fault_in(std::string_view toml) {
    return error_from([&] { read_content(pack_with(toml)); });
}

TEST(Content, DefinitionsInAnyFileReferToEachOtherAndSecondsBecomeTicks) {
    const Content content = read_content(decode_pack(encode_pack(pack_with(R"(
        match.tick_rate = 30
        weapon.gun = { projectile = "zinger", interval = 0.5, draw_time = 0.001 }
        projectile = { zinger.speed = 75, arrow = {} }
    )"))));
    const WeaponDef& gun = content.weapon[*content.weapon.find("gun")];
    EXPECT_EQ(content.projectile[gun.projectile].speed, 75);
    EXPECT_EQ(gun.interval.ticks, 15);
    EXPECT_EQ(gun.draw_time.ticks, 1);
    EXPECT_EQ(gun.pellets, 1);
}

TEST(Content, AFaultNamesItsFileItsLineAndTheMend) {
    EXPECT_EQ(fault_in("\n[projectile.a]\nsped = 3"),
              "more.toml:3: unknown key 'sped'; did you mean 'speed'?");
    EXPECT_EQ(fault_in("match.tick_rate = 60.5"),
              "more.toml:1: 'tick_rate' must be a whole number from 20 to 120");
    EXPECT_EQ(fault_in("projectile.a.speed = nan"),
              "more.toml:1: 'speed' must be a number from 0.5 to 2000");
    EXPECT_EQ(fault_in("[weapon.gun]"), "more.toml:1: 'gun' needs the key 'projectile'");
    EXPECT_EQ(fault_in("[agent.hero]"), "pack.toml:2: 'hero' is already defined at more.toml:1");
    EXPECT_THAT(fault_in("weapon.gun.projectile = 'bolt'\nprojectile.bold = {}"),
                HasSubstr("there is no projectile 'bolt'; did you mean 'bold'?"));
    EXPECT_THAT(fault_in("[encounter.a]\nleast_alive = 9\nmost_alive = 2"),
                HasSubstr("least_alive"));
    EXPECT_THAT(fault_in("\n\nspeed = = 3"), HasSubstr("more.toml:3"));
}

TEST(Content, AChainOfExtendsLoadsWhateverItsLengthAndTheOrderOfItsNames) {
    for (const int length : {20, 500}) {
        for (const int step : {1, -1}) {
            std::string toml = "projectile.p5000.speed = 77\n";
            for (int link = 1; link <= length; ++link)
                toml += fmt::format("projectile.p{}.extends = 'p{}'\n", 5000 + link * step,
                                    5000 + (link - 1) * step);
            const Content content = read_content(pack_with(toml));
            ASSERT_EQ(std::ssize(content.projectile.definitions), length + 1);
            for (const ProjectileDef& def : content.projectile.definitions)
                EXPECT_EQ(def.speed, 77);
        }
    }
    EXPECT_THAT(fault_in("projectile = { a.extends = 'b', b.extends = 'c', c.extends = 'b' }"),
                HasSubstr("circular: a > b > c > b"));
}

TEST(Content, EveryFaultIsReportedAtOnce) {
    EXPECT_THAT(fault_in("projectile.a.life = -1\nfire.b.radius = 'wide'"),
                AllOf(HasSubstr("more.toml:1: 'life'"), HasSubstr("more.toml:2: 'radius'")));
}

TEST(Content, FaultsComeOnceEachByFileAndThenByLine) {
    Faults faults;
    faults.add({"c:/b.toml", 10}, "late");
    faults.add({"c:/b.toml", 9}, "early");
    faults.add({"c:/b.toml", 10}, "late");
    faults.add({"c:/a.toml"}, "whole");
    EXPECT_EQ(error_from([&] { faults.raise_if_any(); }),
              "c:/a.toml: whole\nc:/b.toml:9: early\nc:/b.toml:10: late");
}

TEST(Content, ABackslashThatTomlTookForAnEscapeIsExplainedInAnyPath) {
    for (const char* toml : {R"(agent.a.brain.tree = "trees\nurse.xml")",
                             R"(pattern.a.bulletml.file = "patterns\fan.xml")"}) {
        EXPECT_THAT(fault_in(toml), AllOf(HasSubstr("more.toml:1"), HasSubstr("'single quotes'")));
    }
}

TEST(Content, NestingWithoutEndIsRefused) {
    EXPECT_THAT(fault_in("a = " + std::string(100'000, '[')), HasSubstr("more.toml:1"));
    std::string dotted = "a";
    for (int depth = 0; depth < 100'000; ++depth) dotted += ".a";
    EXPECT_THAT(fault_in(dotted + " = 1"), HasSubstr("more.toml:1"));
}

}  // namespace
}  // namespace sortie::testing
