#include <cstdlib>

#include "hosted.hpp"
#include "server/recovery/crash_note.hpp"
#include "server/result_json.hpp"
#include "server/storage/running_files.hpp"
#include "shared/core/parse_json.hpp"
#include "tests/harness/replays.hpp"

namespace sortie::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::HasSubstr;

/// A match lasts for three seconds on each of two levels, and is then won.
std::shared_ptr<const Stage> two_short_levels(std::string_view more = "") {
    return scripted_stage(std::string{more} + R"(
        agent.soldier.weapons = ["gun"]
        weapon.gun.projectile = "p"
        projectile.p = {}
        script.a = { level = "one", delay = 3, actions = [{ next_level = "two" }] }
        script.b = { level = "two", delay = 3, actions = [{ win = true }] }
    )",
                          open_floor(), {Marker{.kind = "player_spawn"}});
}

std::string contents_of(const fs::path& file) {
    return std::string{as_text(read_file(file, 1U << 30U))};
}

/// Servers come and go at one address, and share a folder.
class Succession {
    TemporaryFolder root_;

public:
    explicit Succession(std::shared_ptr<const Stage> first_stage, std::uint64_t seed = 1)
        : stage(std::move(first_stage)), game(stage, options, seed) {}

    Server& server() { return game.server(); }
    Room& room() { return server().rooms().front(); }

    void start() {
        game.start_server(stage, options);
        server().recover();
    }

    void crash_and_start() {
        game.kill_server();
        game.run(300ms);
        start();
        game.run(VirtualGame::frame);
    }

    Player& add(const std::string& match, const LinkProfile& link = round_trip(40ms)) {
        ClientOptions client = asking({.name = "Ada", .match = match});
        client.assets = assets_;
        Player& player = game.join(link, std::move(client));
        player.script = [](const Round& round) {
            const float way = round.snapshot_tick() / 30 % 2 == 0 ? 1 : -1;
            return Controls{.move = {way, 0, 0}, .fire = true};
        };
        return player;
    }

    bool all_play_after(std::int64_t reconnects, Time limit = 5s) {
        const auto plays = [&](const Player& player) {
            return player.client.round() != nullptr &&
                   player.client.stats().reconnects == reconnects;
        };
        return game.run_until([&] { return std::ranges::all_of(game.players(), plays); }, limit);
    }

    std::vector<fs::path> replays() const {
        std::vector<fs::path> files;
        for (const auto& entry : fs::directory_iterator{folder}) {
            if (entry.path().extension() == ".replay") files.push_back(entry.path());
        }
        return files;
    }

    /// Gives the results by their matches' names, and checks each against its replay.
    std::multimap<std::string, Json> verified_results() const {
        std::multimap<std::string, Json> results;
        for (const fs::path& replay : replays()) {
            const ReplayVerdict verdict = verify(contents_of(replay));
            EXPECT_EQ(verdict.status, ReplayStatus::ok) << verdict.cause;
            const Json written = parse_json(contents_of(ReplayFolder::result_beside(replay)));
            EXPECT_EQ(one_line(written),
                      one_line(result_json(verdict.result.value_or(MatchResult{}))));
            results.emplace(written["match"].is_null() ? "" : written["match"].get<std::string>(),
                            written);
        }
        EXPECT_TRUE(fs::is_empty(folder / RunningFiles::folder_name));
        return results;
    }

    fs::path folder = root_ / "replays";
    fs::path spare = root_ / "spare";
    std::string log;
    std::function<void(const fs::path&)> on_write = [](const fs::path& /*file*/) {};
    std::shared_ptr<const Stage> stage;
    ServerOptions options{
        .listener = {.key = KeyPair::from_seed({{1}}), .rules_version = rules_version},
        .matches = 3,
        .record_folder = folder,
        .log = [this](LogLevel /*level*/, std::string_view line) { (log += line) += '\n'; },
        .match_wait = 8s,
        .recover = true,
        .after_write = [this](const fs::path& file) { on_write(file); }};
    VirtualGame game;

private:
    std::shared_ptr<AssetLibrary> assets_ = std::make_shared<AssetLibrary>();
};

TEST(Recovery, PlayersComeBackByThemselvesToTheirOwnAgentsAndTheMatchIsOneReplay) {
    Succession servers{built_in_stage()};
    const std::array players{&servers.add("ours"), &servers.add("ours")};
    for (Player* player : players) player->script = servers.game.new_bot();
    ASSERT_TRUE(servers.all_play_after(0, 30s));
    servers.game.run(11500ms);
    const Tick before = servers.room().match().world().now;
    const auto agents = [&] {
        return std::pair{players[0]->client.round()->self().identity.entity,
                         players[1]->client.round()->self().identity.entity};
    };
    const auto own = agents();
    const std::uint32_t round = players[0]->client.round()->number();

    servers.crash_and_start();
    EXPECT_LE(servers.room().match().world().now, before);
    EXPECT_GT(servers.room().match().world().now, before - 60);
    ASSERT_TRUE(servers.all_play_after(1));
    EXPECT_EQ(agents(), own);
    EXPECT_GT(players[0]->client.round()->number(), round);
    EXPECT_EQ(servers.room().match().stage()->campaign, servers.stage->campaign);

    const fs::path room_file = RunningFiles{servers.replays().at(0)}.room;
    EXPECT_EQ(fs::status(room_file).permissions(), fs::perms::owner_read | fs::perms::owner_write);
    servers.game.run(2s);
    servers.server().shut_down();
    const auto results = servers.verified_results();
    ASSERT_EQ(results.size(), 1U);
    const Json& result = results.begin()->second;
    EXPECT_EQ(result["match"], "ours");
    EXPECT_EQ(result["recovered"], true);
    EXPECT_EQ(result["resumed"], false);
    EXPECT_EQ(result["autoplay"], false);
    EXPECT_EQ(result["players"].size(), 2U);
}

TEST(Recovery, ZerosThatAPowerCutLeftAtTheEndCostOnlyWhatTheyOverwrote) {
    for (const bool appended : {true, false}) {
        Succession servers{two_short_levels()};
        servers.add("ours");
        ASSERT_TRUE(servers.all_play_after(0));
        servers.game.run(2500ms);
        servers.game.kill_server();
        const fs::path replay = servers.replays().at(0);
        const std::uintmax_t size = fs::file_size(replay);
        if (!appended) fs::resize_file(replay, size - 40);
        fs::resize_file(replay, appended ? size + 700 : size);

        servers.start();
        ASSERT_TRUE(servers.all_play_after(1)) << servers.log;
        servers.server().shut_down();
        EXPECT_EQ(servers.verified_results().size(), 1U);
    }
}

TEST(Recovery, WithMadeOnlyAJoinForAMatchThatIsElsewhereStartsNoOther) {
    Succession servers{two_short_levels()};
    servers.options.made_only = true;
    servers.start();
    const Client& client = servers.add("ours").client;
    servers.game.run(3s);
    EXPECT_THAT(client.why_closed(), HasSubstr("only matches that a backend made"));
    EXPECT_TRUE(servers.server().rooms().empty());
}

TEST(Recovery, AHandoverLosesNoTickEvenToAServerWithAnotherPack) {
    Succession servers{two_short_levels()};
    const Player& player = servers.add("ours");
    ASSERT_TRUE(servers.all_play_after(0));
    servers.game.run(1234ms);
    const std::uint64_t hash = servers.room().match().hash();
    servers.server().hand_over();
    ASSERT_TRUE(servers.game.run_until([&] { return servers.server().is_drained(); }, 2s));
    servers.game.kill_server();
    servers.game.run(20s);
    EXPECT_EQ(player.client.state(), ClientState::connecting);

    servers.stage = two_short_levels("agent.soldier.health.points = 7\n");
    servers.start();
    servers.game.run(VirtualGame::frame);
    EXPECT_EQ(servers.room().match().hash(), hash);
    ASSERT_TRUE(servers.all_play_after(1));
    EXPECT_GT(player.client.round()->self().health, 7);
    ASSERT_TRUE(servers.game.run_until(
        [&] { return servers.room().match().world().score.outcome == Outcome::won; }, 10s));
    servers.server().shut_down();
    EXPECT_EQ(servers.verified_results().size(), 1U);
}

TEST(Recovery, AServerAtAnotherAddressTakesOnlyWhatIsHandedOverAndItsClientsAreSentThere) {
    Succession servers{stage_of("")};
    const Player& player = servers.add("ours");
    ASSERT_TRUE(servers.all_play_after(0));
    servers.game.join({}, asking({.spectator = true, .match = "ours"}));
    ASSERT_TRUE(servers.all_play_after(0));

    VirtualNetwork& network = servers.game.network();
    VirtualNetwork::Host& host = network.add_host();
    ServerOptions options = servers.options;
    options.public_address = host.address();
    Server other{servers.stage, options, host.sender()};
    host.on_receive([&](Time now, const Address& from, ByteView datagram) {
        other.receive(now, from, datagram);
    });
    const auto run_both = [&](Time duration) {
        servers.game.run_until([&] { return other.update(network.now()) < Time{}; }, duration);
    };
    run_both(12s);
    EXPECT_TRUE(other.rooms().empty());

    const EntityId agent = player.client.round()->self().identity.entity;
    servers.server().hand_over();
    run_both(3s);
    EXPECT_TRUE(servers.all_play_after(1, Time{}));
    EXPECT_EQ(other.listener().session_count(), 2U);
    EXPECT_EQ(player.client.round()->self().identity.entity, agent);
    run_both(3s);
    EXPECT_TRUE(servers.server().is_drained());
    other.shut_down();
    EXPECT_EQ(servers.verified_results().size(), 1U);
}

TEST(Recovery, AClientKeepsItsSessionThroughAStallAndNeverLandsInAnotherMatch) {
    Succession servers{stage_of("")};
    const Player& player = servers.add("");
    ASSERT_TRUE(servers.all_play_after(0));
    servers.game.stall_server(4s);
    servers.game.run(6s);
    EXPECT_TRUE(servers.all_play_after(0, Time{}));

    servers.options.record_folder.clear();
    servers.crash_and_start();
    servers.game.run(59s);
    EXPECT_EQ(player.client.state(), ClientState::connecting);
    EXPECT_TRUE(servers.server().rooms().empty());
    servers.game.run(1s);
    EXPECT_THAT(player.client.why_closed(), HasSubstr("no seat to give back"));
}

TEST(Recovery, AMatchWhoseServerKeepsDyingIsEndedWithAResult) {
    Succession servers{stage_of("")};
    servers.add("ours");
    ASSERT_TRUE(servers.all_play_after(0));
    const auto crash_at_once = [&] {
        for (int crash = 0; crash < OrphanFinder::most_recoveries; ++crash)
            servers.crash_and_start();
    };
    crash_at_once();
    // Once it has run for a while, those are forgiven.
    ASSERT_TRUE(servers.all_play_after(1));
    servers.game.run(4s);
    crash_at_once();
    EXPECT_EQ(servers.server().rooms().size(), 1U);

    servers.crash_and_start();
    EXPECT_TRUE(servers.server().rooms().empty());
    EXPECT_EQ(servers.server().ended().list().at(0).cause, RoomEnd::crashes);
    EXPECT_EQ(servers.verified_results().size(), 1U);
}

void crash_in_a_step_of(const fs::path& crashes) {
    CrashNote::catch_crashes();
    const CrashNote note{crashes.c_str()};
    std::abort();
}

TEST(Recovery, OnlyTheMatchThatWasBeingSteppedInTwoCrashesIsEnded) {
    Succession servers{stage_of("")};
    for (const char* name : {"guilty", "innocent"}) servers.server().make_match({.name = name});
    const fs::path crashes = Storage::crash_file(*servers.room().game().replay());
    for (const std::size_t left : {2U, 1U}) {
        EXPECT_DEATH(crash_in_a_step_of(crashes), "");
        servers.crash_and_start();
        EXPECT_EQ(servers.server().rooms().size(), left);
    }
    EXPECT_EQ(servers.room().name(), "innocent");
}

TEST(Recovery, AMatchIsLeftForAServerThatHasItsKeyAndRoomForIt) {
    Succession servers{stage_of("")};
    for (const char* name : {"a", "b"}) servers.server().make_match({.name = name});
    const auto key = std::exchange(servers.options.listener.key, std::nullopt);
    servers.crash_and_start();
    EXPECT_TRUE(servers.server().rooms().empty());
    EXPECT_THAT(servers.log, HasSubstr("is left for another server: it needs the --key"));

    servers.options.listener.key = key;
    servers.options.matches = 1;
    servers.crash_and_start();
    EXPECT_EQ(servers.server().rooms().size(), 1U);
    servers.game.run(30s);
    EXPECT_EQ(servers.verified_results().size(), 2U);
}

/// Kills a server as it writes. The folder is copied as it stands at that write, with the write
/// itself perhaps cut short, and the next server gets the copy.
class Saboteur {
public:
    Saboteur(Succession& servers, std::uint64_t seed) : servers_(servers), random_{seed} {
        servers.on_write = [this](const fs::path& file) { note_write(file); };
    }

    bool has_struck() const { return struck_; }
    void arm(std::uint32_t most_writes) { writes_left_ = 1 + random_.below(most_writes); }

    void replace_server() {
        servers_.game.kill_server();
        writes_left_ = 0;
        if (std::exchange(struck_, false)) {
            fs::remove_all(servers_.folder);
            fs::rename(servers_.spare, servers_.folder);
        }
        sizes_.clear();
        servers_.game.run(std::chrono::milliseconds{random_.below(1500)});
    }

private:
    void note_write(const fs::path& file) {
        const bool is_replay = file.extension() == ".replay";
        const std::uintmax_t size = is_replay ? fs::file_size(file) : 0;
        const std::uintmax_t before =
            std::exchange(sizes_.try_emplace(file, size).first->second, size);
        if (writes_left_ == 0) return;
        if (--writes_left_ > 0) return;
        struck_ = true;
        fs::copy(servers_.folder, servers_.spare, fs::copy_options::recursive);
        if (size > before && random_.below(3) > 0)
            fs::resize_file(servers_.spare / file.filename(),
                            before + random_.below(static_cast<std::uint32_t>(size - before)));
    }

    Succession& servers_;
    Random random_;
    std::map<fs::path, std::uintmax_t> sizes_;
    std::uint32_t writes_left_ = 0;
    bool struck_ = false;
};

/// Plays three matches to their ends through five kills, and gives their results.
std::multimap<std::string, Json> play_through_kills(const std::shared_ptr<const Stage>& stage,
                                                    std::uint64_t seed) {
    Succession servers{stage, seed};
    Saboteur saboteur{servers, seed};
    Random random = Random::stream(seed, "kills");
    std::vector<std::string> unmade{"a", "b", "c"};
    // As a backend does, it asks again for any match that it has not been promised.
    const auto make_the_rest = [&] {
        while (!unmade.empty() && !saboteur.has_struck()) {
            servers.server().make_match({.name = unmade.back(), .seats = 2});
            if (saboteur.has_struck()) return;
            for (int seat = 0; seat < 2; ++seat)
                servers.add(unmade.back(), round_trip(60ms, 10ms, 0.02F));
            unmade.pop_back();
        }
    };
    for (int kill = 0; kill < 5; ++kill) {
        // Few writes mean a kill in mid-recovery, and too many one between two writes.
        saboteur.arm(random.below(3) == 0 ? 8 : 50);
        servers.start();
        servers.game.run(VirtualGame::frame);
        make_the_rest();
        servers.game.run_until([&] { return saboteur.has_struck(); },
                               std::chrono::milliseconds{2000 + random.below(8000)});
        saboteur.replace_server();
    }
    servers.start();
    servers.game.run(VirtualGame::frame);
    make_the_rest();
    EXPECT_TRUE(servers.game.run_until([&] { return servers.server().rooms().empty(); }, 90s));
    EXPECT_THAT(servers.log, ::testing::Not(HasSubstr("given up")));
    return servers.verified_results();
}

TEST(Recovery, KilledAtAnyMomentEachMatchEndsWithTheOneResultThatItsReplayGives) {
    const char* asked = std::getenv("SORTIE_RECOVERY_SEEDS");
    const std::uint64_t seeds = asked ? std::stoull(asked) : 6;
    const std::shared_ptr<const Stage> stage = two_short_levels();
    std::uint64_t recovered_and_won = 0;
    for (std::uint64_t seed = 1; seed <= seeds; ++seed) {
        SCOPED_TRACE(seed);
        const auto results = play_through_kills(stage, seed);
        EXPECT_EQ(results.size(), 3U);
        for (const char* name : {"a", "b", "c"}) EXPECT_EQ(results.count(name), 1U) << name;
        for (const auto& [name, result] : results)
            recovered_and_won += result["recovered"] == true && result["outcome"] == "won" ? 1 : 0;
    }
    RecordProperty("recovered_and_won", std::to_string(recovered_and_won));
    EXPECT_GT(recovered_and_won, 2 * seeds);
}

}  // namespace
}  // namespace sortie::testing
