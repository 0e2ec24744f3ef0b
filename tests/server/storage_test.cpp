#include "server/storage/storage.hpp"

#include <atomic>
#include <fstream>

#include <gmock/gmock.h>
#include <sys/stat.h>

#include "hosted.hpp"
#include "tests/harness/replays.hpp"
#include "tests/support/errors.hpp"

namespace sortie::testing {

namespace {

using ::testing::HasSubstr;

TEST(Storage, AStuckDiskEndsTheRecordingAsTruncatedAndHoldsUpNoTick) {
    const TemporaryFolder folder;
    std::atomic<Time> stopwatch{Time{}};
    Hosted hosted{stage_of(""),
                  {.bots = 1, .bans_file = folder / "bans", .disk_patience = 10s, .stopwatch = [&] {
                       return stopwatch.load();
                   }}};
    // Writing to a pipe that no one reads blocks, as a stuck disk does.
    ASSERT_EQ(mkfifo((folder / "bans.tmp").c_str(), 0600), 0);
    hosted.game.run(1100ms);
    hosted.game.server().change_bans([](Bans& bans) { bans.add({.player_id = "x"}); });

    stopwatch = 11s;
    const Tick when = hosted.world().now;
    hosted.game.run(2s);
    EXPECT_EQ(hosted.world().now, when + 120);
    EXPECT_EQ(hosted.game.server().counters().recording_failures, 1U);
    EXPECT_THAT(hosted.log,
                HasSubstr("truncated, and the match goes on unrecorded: the disk is too slow"));

    // With the stopwatch set back, stopping waits for as long as the disk needs.
    stopwatch = 0s;
    std::ifstream{folder / "bans.tmp"}.ignore(1 << 20);
    EXPECT_EQ(verify(hosted.replays().at(0)).status, ReplayStatus::truncated);
}

TEST(Storage, TheOldestReplaysAndTheirResultsMakeRoomButNoOtherFile) {
    const TemporaryFolder folder;
    const auto aged = [&](const char* name, int hours) {
        auto file = folder.write(name, std::string(400, 'x'));
        last_write_time(file,
                        std::filesystem::file_time_type::clock::now() - std::chrono::hours{hours});
        return file;
    };
    const std::array old{aged("20200101-000000-seed1.replay", 9),
                         aged("20200101-000000-seed1.result.json", 9)};
    const std::array kept{aged("20200102-000000-seed2.replay", 5), aged("my best run.replay", 99),
                          aged("notes.txt", 99)};
    ReplayFolder replays{folder.path(), 1500};
    const LockedFile anothers = ReplayFolder{folder.path(), 0}.begin_replay(3);
    const std::filesystem::path& open = anothers.path();

    replays.make_room(300);
    EXPECT_TRUE(exists(old[0]));
    std::ofstream{open} << std::string(300, 'x');
    replays.make_room(300);
    for (const auto& file : old) EXPECT_FALSE(exists(file));
    for (const auto& file : kept) EXPECT_TRUE(exists(file));
    EXPECT_THAT(error_from([&] { replays.make_room(1300); }), HasSubstr("--record-limit"));
    EXPECT_TRUE(exists(open));
}

TEST(Storage, AServerThatIsRefusedTheBansLeavesTheirDraftAlone) {
    const TemporaryFolder folder;
    const ServerOptions options{.bans_file = folder / "bans"};
    const auto journal = std::make_shared<Journal>();
    const Storage first{options, journal};
    const std::filesystem::path draft = folder.write("bans.tmp", "half");

    EXPECT_THAT(error_from([&] { Storage{options, journal}; }), HasSubstr("another server keeps"));
    EXPECT_EQ(as_text(read_file(draft, 100)), "half");

    const ServerOptions misplaced{.bans_file = folder / "absent/bans"};
    EXPECT_THAT(error_from([&] { Storage{misplaced, journal}; }), HasSubstr("cannot write"));
}

TEST(Storage, BansHaveOneServerAndAreWrittenAtTheEndIfTheyCouldNotBeBefore) {
    const TemporaryFolder folder;
    const ServerOptions options{.bans_file = folder / "bans"};
    const auto journal = std::make_shared<Journal>();
    Storage storage{options, journal};
    EXPECT_THAT(error_from([&] { Storage{options, journal}; }), HasSubstr("another server keeps"));

    create_directories(folder / "bans.tmp/in the way");
    EXPECT_FALSE(storage.keep_bans("first").get());
    storage.finish();
    EXPECT_FALSE(exists(options.bans_file));
    remove_all(folder / "bans.tmp");
    storage.finish();
    EXPECT_EQ(as_text(read_file(options.bans_file, 100)), "first");
}

TEST(Storage, TheBansMayBeInAFolderOfReplaysThatIsYetToBeMade) {
    const TemporaryFolder folder;
    const ServerOptions options{.record_folder = folder / "new", .bans_file = folder / "new/bans"};
    Storage storage{options, std::make_shared<Journal>()};
    EXPECT_TRUE(storage.keep_bans("first").get());
}

TEST(Storage, ASavedGameHasOneServerUnderAnyOfItsNames) {
    const TemporaryFolder folder;
    create_symlink("run.save", folder / "link.save");
    const ServerOptions options{.save_file = folder / "run.save"};
    const ServerOptions linked{.save_file = folder / "link.save"};
    const auto journal = std::make_shared<Journal>();
    {
        const Storage first{options, journal};
        for (const ServerOptions* second : {&options, &linked}) {
            EXPECT_THAT(error_from([&] { Storage{*second, journal}; }),
                        HasSubstr("another server keeps its saved game"));
        }
    }
    EXPECT_NO_THROW((Storage{linked, journal}));
}

TEST(Storage, BansAreWrittenThroughALinkAndStayPrivate) {
    namespace fs = std::filesystem;
    const TemporaryFolder folder;
    const fs::path real = folder.write("volume/bans", "old");
    constexpr fs::perms owner_only = fs::perms::owner_read | fs::perms::owner_write;
    permissions(real, owner_only);
    create_symlink(real, folder / "bans");
    const ServerOptions options{.bans_file = folder / "bans"};
    Storage storage{options, std::make_shared<Journal>()};
    EXPECT_EQ(as_text(read_file(real, 100)), "old");
    EXPECT_TRUE(storage.keep_bans("new").get());
    EXPECT_EQ(as_text(read_file(real, 100)), "new");
    EXPECT_EQ(status(real).permissions(), owner_only);
}

}  // namespace

}  // namespace sortie::testing
