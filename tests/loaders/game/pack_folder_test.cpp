#include "loaders/game/pack_folder.hpp"

#include <gmock/gmock.h>

#include "loaders/game/open_game.hpp"
#include "shared/core/files.hpp"
#include "tests/support/errors.hpp"
#include "tests/support/files.hpp"

namespace sortie::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Key;

TEST(PackFolder, ItHoldsEveryTomlFileButMarkersAndHiddenOnes) {
    const TemporaryFolder folder;
    for (const char* name : {"pack.toml", "deep/er/GUNS.TOML", "map.markers.toml", "notes.txt",
                             ".draft.toml", ".git/config.toml", "odd.toml/inner.toml"}) {
        folder.write(name, "");
    }
    EXPECT_THAT(
        read_pack_folder(folder.path()),
        ElementsAre(Key("deep/er/GUNS.TOML"), Key("odd.toml/inner.toml"), Key("pack.toml")));
}

TEST(PackFolder, OneWithoutPackTomlOrWithTooManyFilesIsRefused) {
    const TemporaryFolder folder;
    const auto read = [&] { read_pack_folder(folder.path()); };
    EXPECT_THAT(error_from(read), HasSubstr("not a folder with a pack.toml"));

    folder.write("pack.toml", "");
    for (std::size_t i = 0; i < max_pack_files; ++i) folder.write(std::to_string(i) + ".toml", "");
    EXPECT_THAT(error_from(read), HasSubstr("over the limit of 1024 files"));
}

TEST(PackFolder, TheBuiltInGameIsWrittenOutWholeAndNeverOverAnything) {
    const TemporaryFolder folder;
    write_built_in_pack(folder / "game");
    EXPECT_EQ(read_pack_folder(folder / "game"), built_in_pack());
    EXPECT_THAT(error_from([&] { write_built_in_pack(folder / "game"); }),
                HasSubstr("not an empty folder"));
}

TEST(PackFolder, NoLinkIsFollowedOutOfIt) {
    const TemporaryFolder folder;
    folder.write("game/pack.toml", "");
    folder.write("secret/a.toml", "");
    for (const auto& [link, target] :
         {std::pair{"game/a.toml", "secret/a.toml"}, {"game/more", "secret"}}) {
        std::filesystem::create_symlink(folder / target, folder / link);
        EXPECT_THAT(error_from([&] { read_pack_folder(folder / "game"); }),
                    HasSubstr("leads outside the pack"));
        std::filesystem::remove(folder / link);
    }
}

TEST(PackFolder, ItsLevelMustBeInsideIt) {
    const TemporaryFolder folder;
    for (const std::string level :
         {"../map.obj", "levels/../../map.obj", "/map.obj", "..\\map.obj"}) {
        folder.write(
            "pack.toml",
            "[agent.a]\n[match]\nplayer = 'a'\nlevel = 'l'\n[level.l]\nfile = '" + level + "'");
        EXPECT_THAT(error_from([&] { open_game({.pack = folder.path()}); }),
                    HasSubstr("leads outside the pack"));
    }
}

}  // namespace
}  // namespace sortie::testing
