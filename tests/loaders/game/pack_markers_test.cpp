#include <gmock/gmock.h>

#include "loaders/game/pack_check.hpp"
#include "loaders/levels/open_level.hpp"
#include "tests/support/errors.hpp"
#include "tests/support/files.hpp"

namespace sortie::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

class OwnMarkers : public ::testing::Test {
protected:
    OwnMarkers() {
        use_level("yard.obj");
        folder.write("yard.obj", "v 0 0 0\nv 0 0 20\nv 20 0 20\nv 20 0 0\nf 1 2 3 4\n");
        folder.write("markers.toml", R"(
            marker.nest.keys = { worth = "integer", label = "text", armed = "bool", heat = "number" }
            marker.trigger.keys.score = "integer")");
    }

    void use_level(const std::string& file) {
        folder.write(
            "pack.toml",
            "match = { player = 'hero', level = 'yard' }\nagent.hero = {}\n"
            "script.end = { level = 'yard', actions = [{ win = true }] }\nlevel.yard.file = '" +
                file + "'");
    }
    /// The keys begin on the file's third line.
    void place(const std::string& keys) {
        folder.write("yard.markers.toml", "[[marker]]\nposition = [5, 0, 5]\n" + keys);
    }
    std::shared_ptr<const Stage> open() const { return open_game({.pack = folder.path()}); }
    std::string fault() const {
        return error_from([&] { open(); });
    }

    TemporaryFolder folder;
};

TEST_F(OwnMarkers, TheirKeysReachTheStage) {
    place(
        "kind = 'nest'\nname = 'east'\ndefinition = 'big'\nradius = 2\nworth = 0\nlabel = "
        "''\narmed = false\nheat = 1.5");
    const Marker nest = open()->map.markers.at(0);
    EXPECT_EQ(nest.kind + nest.name + nest.definition, "nesteastbig");
    EXPECT_THAT(nest.keys, ElementsAre(MarkerKey{"armed", false}, MarkerKey{"heat", 1.5},
                                       MarkerKey{"label", std::string{}}, MarkerKey{"worth", 0.0}));
    EXPECT_THAT(check_pack({.pack = folder.path()}).warnings, ElementsAre());

    place("kind = 'trigger'\nname = 'gate'\nscore = 5");
    EXPECT_THAT(open()->map.markers.at(0).keys, ElementsAre(MarkerKey{"score", 5.0}));
}

TEST_F(OwnMarkers, AFaultNamesItsLine) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"kind = 'nesst'\nworth = 1", ":1: there is no marker kind 'nesst'; did you mean 'nest'?"},
        {"kind = 'nest'\nwroth = 1", ":4: unknown key 'wroth'; did you mean 'worth'?"},
        {"kind = 'prop'\nworth = 1", ":4: unknown key 'worth'"},
        {"kind = 'nest'\nworth = 1.5", ":4: 'worth' must be a whole number"},
        {"kind = 'nest'\nworth = 9007199254740993", ":4: 'worth' must be a whole number"},
        {"kind = 'nest'\nheat = nan", ":4: 'heat' must be a finite number"},
        {"kind = 'nest'\narmed = [true]", ":4: 'armed' must be true or false"},
        {"kind = 'nest'\nlabel = '" + std::string(1025, 'x') + "'",
         ":4: 'label' must be text of at most 1024"},
        {"kind = 'nest'\nname = 'a'\n[[marker]]\nkind = 'nest'\nname = 'a'\nposition = [1, 0, 1]",
         ":5: another nest is already named 'a'"},
    };
    for (const auto& [keys, cause] : cases) {
        place(keys);
        EXPECT_THAT(fault(), HasSubstr("yard.markers.toml" + cause));
    }
}

TEST_F(OwnMarkers, ADeclarationIsOfSingleValuesUnderNewNames) {
    folder.write(
        "markers.toml",
        "[marker.nest.keys]\na = 'entity'\nb = { type = 'text', list = 2 }\nradius = 'number'");
    EXPECT_THAT(fault(),
                AllOf(HasSubstr("markers.toml:2: a marker's key is one bool"),
                      HasSubstr("markers.toml:3: a marker's key is one bool"),
                      HasSubstr("markers.toml:4: every marker already has the key 'radius'")));
}

TEST_F(OwnMarkers, ABakedLevelIsCheckedAgainstThePackThatLoadsIt) {
    place("kind = 'nest'\nworth = 'much'");
    const BakeOptions other_pack{.pack_markers = {{"nest", {{"worth", MarkerKeyType::text}}}}};
    folder.write("yard.level",
                 as_text(encode_level(open_level(folder / "yard.obj", other_pack).level)));
    use_level("yard.level");
    EXPECT_THAT(fault(),
                HasSubstr("yard.level: the nest marker at (5, 0, 5): 'worth' must be a whole"));
    folder.write("markers.toml", "");
    EXPECT_THAT(fault(), HasSubstr("there is no marker kind 'nest'"));
}

TEST_F(OwnMarkers, OnlyALevelThatHasThemTakesTheNewerFormat) {
    constexpr std::size_t version_offset = 8;
    place("kind = 'trigger'\nname = 'gate'");
    EXPECT_EQ(open()->map.asset.bytes.at(version_offset), 1);
    place("kind = 'nest'");
    EXPECT_EQ(open()->map.asset.bytes.at(version_offset), 2);
}

TEST_F(OwnMarkers, AFileThatIsNotTomlDoesNotMakeThemUnknown) {
    place("kind = 'nest'\nworth = 1");
    folder.write("guns.toml", "[weapon.rifle");
    EXPECT_THAT(error_from([&] { check_pack({.pack = folder.path()}); }),
                AllOf(HasSubstr("guns.toml:1: "), Not(HasSubstr("nest"))));
}

}  // namespace
}  // namespace sortie::testing
