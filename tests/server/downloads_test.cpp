#include <thread>

#include "hosted.hpp"

namespace sortie::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::HasSubstr;

/// Its pack is padded with comments of about this many bytes.
std::shared_ptr<const Stage> stage_of_size(std::size_t bytes) {
    constexpr std::size_t files = 4;
    Pack padding;
    for (std::size_t file = 0; file < files; ++file)
        padding[fmt::format("padding{}.toml", file)] = Bytes(bytes / files, '#');
    return stage_of("", open_floor(), {}, padding);
}

ClientOptions with_cache(const fs::path& folder) {
    return {.assets = library_with_cache(folder)};
}

struct SlowLink {
    int bytes_per_second = 0;
    Time longest_queue{};
    float loss = 0;
};

TEST(Downloads, OneOverASlowLinkFillsItAndWastesLittle) {
    for (const SlowLink& slow : {SlowLink{64'000, 250ms}, SlowLink{64'000, 50ms},
                                 SlowLink{64'000, 2s}, SlowLink{500'000, 100ms, 0.02F}}) {
        SCOPED_TRACE(slow.longest_queue.count());
        const auto size = static_cast<std::size_t>(slow.bytes_per_second) * 15;
        Hosted hosted{stage_of_size(size)};
        LinkProfile link = round_trip(100ms, {}, slow.loss);
        link.bytes_per_second = slow.bytes_per_second;
        link.longest_queue = slow.longest_queue;
        ASSERT_TRUE(hosted.join(link).client.round());
        EXPECT_LT(hosted.game.server().counters().bytes_sent, size * 12 / 10);
        EXPECT_LT(hosted.game.network().now(), 22s);
    }
}

TEST(Downloads, LossThatIsNotCongestionDoesNotThrottleOne) {
    Hosted hosted{stage_of_size(2'000'000)};
    ASSERT_TRUE(hosted.join(round_trip(100ms, {}, 0.25F)).client.round());
    EXPECT_LT(hosted.game.network().now(), 25s);
}

TEST(Downloads, OneOverAFastLinkPassesFiveMegabytesInAVirtualSecond) {
    Hosted hosted{stage_of_size(12'000'000)};
    ASSERT_TRUE(hosted.join().client.round());
    EXPECT_LT(hosted.game.network().now(), 2400ms);
}

TEST(Downloads, ASecondJoinTakesAllFromTheCacheAndADamagedFileIsFetchedAgain) {
    const TemporaryFolder folder;
    const auto stage = stage_of("");
    Hosted hosted{stage};
    const auto downloaded = [&] {
        const Client& client = hosted.join({}, with_cache(folder / "cache")).client;
        EXPECT_TRUE(client.round()) << client.why_closed();
        return static_cast<std::size_t>(client.stats().downloaded_bytes);
    };
    EXPECT_EQ(downloaded(), stage->pack.bytes.size() + stage->level.bytes.size());
    EXPECT_EQ(downloaded(), 0U);
    const AssetCache cache{folder / "cache"};
    write_file(cache.path_of(AssetKind::level, stage->level.digest), Bytes(9));
    EXPECT_EQ(downloaded(), stage->level.bytes.size());
    EXPECT_EQ(downloaded(), 0U);
}

TEST(Downloads, TheCacheDropsWhatWasUsedLongestAgoAndNothingOfOthers) {
    const TemporaryFolder folder;
    const AssetCache cache{folder.path(), 250};
    write_file(folder / "mine.level", Bytes(1000));
    const auto add = [&](std::uint8_t fill, std::chrono::hours age) {
        const Bytes bytes(100, fill);
        const Digest digest = digest_of({bytes});
        cache.write(AssetKind::level, digest, bytes);
        fs::last_write_time(cache.path_of(AssetKind::level, digest),
                            fs::file_time_type::clock::now() - age);
        return digest;
    };
    const Digest oldest = add(1, 3h);
    const Digest older = add(2, 2h);
    cache.read(AssetKind::level, oldest);
    const Digest newest = add(3, 0h);
    EXPECT_TRUE(cache.has(AssetKind::level, oldest));
    EXPECT_FALSE(cache.has(AssetKind::level, older));
    EXPECT_TRUE(cache.has(AssetKind::level, newest));
    EXPECT_TRUE(fs::exists(folder / "mine.level"));
}

TEST(Downloads, WhatTheGameGivesIsNotDownloadedAndABadGiftIsNamed) {
    const auto stage = stage_of("");
    Hosted hosted{stage};
    ClientOptions options;
    options.assets->give(AssetKind::pack, stage->pack.bytes, Loading::at_once);
    options.assets->give(AssetKind::level, stage->level.bytes, Loading::at_once);
    const Client& client = hosted.join({}, options).client;
    EXPECT_TRUE(client.round());
    EXPECT_EQ(client.stats().downloaded_bytes, 0);

    ClientOptions faulty;
    faulty.assets->give(AssetKind::level, Bytes(40), Loading::at_once);
    EXPECT_THAT(hosted.join({}, faulty).client.why_closed(), HasSubstr("the game gave a file"));
}

TEST(Downloads, InTheBackgroundAnAssetIsLoadingUntilItIsReady) {
    const auto stage = stage_of("");
    AssetLibrary library;
    const auto state = [&] {
        return library.request(AssetKind::level, stage->level.digest, Loading::in_background);
    };
    EXPECT_EQ(state(), AssetState::missing);
    library.take_download(AssetKind::level, stage->level.digest, {stage->level.bytes},
                          Loading::in_background);
    while (state() == AssetState::loading) std::this_thread::sleep_for(1ms);
    EXPECT_EQ(state(), AssetState::ready);
}

}  // namespace
}  // namespace sortie::testing
