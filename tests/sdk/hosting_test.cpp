#include <fstream>
#include <thread>

#include "hosted_game.hpp"
#include "shared/core/files.hpp"
#include "sim/replay/verify.hpp"

namespace sortie::testing {
namespace {

using namespace std::chrono_literals;
using ::testing::HasSubstr;

/// Waits in real time, for two minutes at most.
bool wait_for(const std::function<bool()>& done) {
    for (int i = 0; i < 24'000; ++i) {
        if (done()) return true;
        std::this_thread::sleep_for(5ms);
    }
    return false;
}

class CApiHosting : public HostedGame {
protected:
    /// Closes the host, and gives the path of its replay.
    std::string finish() {
        std::string path = host_status().replay;
        EXPECT_NE(path, "");
        EXPECT_STREQ(host_status().fault, "");
        sortie_host_close(std::exchange(host, nullptr));
        return path;
    }

    void carry(const Seated& who, std::uint64_t peer) {
        std::array<std::uint8_t, SORTIE_MAX_DATAGRAM_BYTES> bytes{};
        for (int size = 0;
             (size = sortie_take_datagram(who.client, bytes.data(), bytes.size())) > 0;)
            sortie_host_give_datagram(host, peer, bytes.data(), size);
        std::uint64_t to = 0;
        for (int size = 0;
             (size = sortie_host_take_datagram(host, &to, bytes.data(), bytes.size())) > 0;) {
            EXPECT_EQ(to, peer);
            sortie_give_datagram(who.client, bytes.data(), size);
        }
    }
};

TEST_F(CApiHosting, At144FramesASecondTheEyeAdvancesEvenlyInEveryFrameOfAWalk) {
    open();
    connect(ada, {.added_latency_ms = 80, .host = host});
    ASSERT_TRUE(run_until([&] { return ada.status.seconds > 3; }));
    ada.input.move_x = 1;
    run(30);
    std::vector<float> steps(288);
    for (float& step : steps) {
        const float before = ada.status.eye.x;
        frame(1.0 / 144);
        step = ada.status.eye.x - before;
        EXPECT_EQ(ada.entity(SORTIE_ENTITY_AGENT, "diver").position.x, ada.status.eye.x);
    }
    const auto [least, most] = std::ranges::minmax(steps);
    EXPECT_GT(least, 0.02);
    // The client's clock runs a few percent fast or slow, to keep in step with the server's.
    EXPECT_LT(most / least, 1.05);
    EXPECT_EQ(ada.status.corrections, 0U);
}

TEST_F(CApiHosting, AConnectionLastsThroughALongStallEvenBeforeItsFirstSnapshot) {
    open();
    connect(ada, {.host = host});
    ada.update();
    sortie_host_advance(host, 60);
    ada.update();
    ASSERT_EQ(ada.status.state, SORTIE_STATE_PLAYING) << ada.status.why_closed;

    join(bo, "Bo");
    const std::uint32_t agent = ada.status.agent;
    const float start = ada.status.eye.x;
    ada.input.move_x = 1;
    frame();
    const sortie_player shown = ada.players().at(0);
    sortie_send_chat(bo.client, "still there?");
    sortie_host_advance(host, 40);
    sortie_host_advance(host, 40);
    EXPECT_EQ(ada.players().at(0).name, shown.name) << "what was given out stays as it is";
    ada.update();
    EXPECT_EQ(ada.status.agent, agent);
    EXPECT_EQ(ada.player().autoplay, 0);
    EXPECT_NEAR(ada.status.eye.x, start, 1) << "it must not walk on";
    EXPECT_TRUE(ada.first(SORTIE_EVENT_CHAT));
}

TEST_F(CApiHosting, AGameThatHangsGivesItsConnectionUp) {
    open();
    connect(ada, {.host = host, .longest_stall = 5});
    ASSERT_TRUE(run_until([&] { return ada.status.agent != 0; }));
    sortie_host_advance(host, 12);
    EXPECT_EQ(host_status().players, 1);
    sortie_host_advance(host, 5);
    EXPECT_EQ(host_status().players, 0);
}

TEST_F(CApiHosting, AThreadJoinsAndPlaysOnWhileTheGameDoesNotUpdate) {
    open({.listen = "127.0.0.1:0"});
    const std::string address = "127.0.0.1:" + std::to_string(host_status().port);
    connect(ada, {.address = address.c_str(), .name = "Ada"});
    connect(bo, {.name = "Bo", .host = host});
    ada.update();
    EXPECT_TRUE(wait_for([&] {
        bo.update();
        const std::vector<sortie_player> players = bo.players();
        return players.size() == 2 && players[0].agent != 0 && players[1].agent != 0;
    }));
}

TEST_F(CApiHosting, TheGameCanCarryTheDatagramsAtBothEnds) {
    open({});
    const sortie_host_status status = host_status();
    connect(ada, {.server_key = std::data(status.server_key), .own_transport = 1});
    const std::vector<std::uint8_t> junk(2000, 7);
    EXPECT_EQ(sortie_host_give_datagram(host, 1, junk.data(), junk.size()), SORTIE_OK);
    EXPECT_EQ(sortie_give_datagram(ada.client, junk.data(), 100), SORTIE_OK);
    EXPECT_TRUE(wait_for([&] {
        ada.update();
        carry(ada, 76'561'198'000'000'001);
        return ada.status.agent != 0;
    }));

    std::array<std::uint8_t, SORTIE_MAX_DATAGRAM_BYTES> bytes{};
    EXPECT_EQ(sortie_take_datagram(ada.client, bytes.data(), 100), SORTIE_ERROR_ARGUMENT);
    connect(bo, {.host = host});
    EXPECT_EQ(sortie_take_datagram(bo.client, bytes.data(), bytes.size()), SORTIE_ERROR_STATE);
    EXPECT_EQ(sortie_host_advance(host, 1), SORTIE_ERROR_STATE);
}

TEST_F(CApiHosting, AClientOutlivesItsHostAndSaysWhyItClosed) {
    open();
    join(ada, "Ada");
    finish();
    ada.update();
    EXPECT_EQ(ada.status.state, SORTIE_STATE_CLOSED);
    EXPECT_STRNE(ada.status.why_closed, "");
}

TEST_F(CApiHosting, AFolderAndItsBytesAreTheSamePack) {
    const auto pack_of = [](const std::string& path) {
        std::ifstream stream{path, std::ios::binary};
        const ReplayVerdict verdict = verify_replay(stream);
        EXPECT_EQ(verdict.status, ReplayStatus::ok) << verdict.cause;
        return verdict.pack;
    };
    open({.bots = 1, .own_clock = 1});
    run(60);
    const auto from_bytes = pack_of(finish());

    const TemporaryFolder pack;
    for (const auto& [path, text] : files) pack.write(path, text);
    const std::string from = pack.path().string();
    const std::string to = folder.path().string();
    const sortie_host_options options{
        .pack_folder = from.c_str(), .replay_folder = to.c_str(), .bots = 1, .own_clock = 1};
    ASSERT_EQ(sortie_host_open(&options, sizeof options, &host), SORTIE_OK) << sortie_last_error();
    run(60);
    EXPECT_EQ(pack_of(finish()), from_bytes);
}

TEST_F(CApiHosting, BadOptionsAreNamed) {
    const auto cause_of = [&](const sortie_host_options& options) {
        EXPECT_EQ(sortie_host_open(&options, sizeof options, &host), SORTIE_ERROR_ARGUMENT);
        EXPECT_EQ(host, nullptr);
        return std::string{sortie_last_error()};
    };
    const sortie_file stray{"notes.toml"};
    const std::array params{"luck=1"};
    EXPECT_THAT(cause_of({.pack_template = "salvge"}), HasSubstr("'salvge'"));
    EXPECT_THAT(cause_of({.pack_folder = "a", .pack_template = "b"}), HasSubstr("at most one of"));
    EXPECT_THAT(cause_of({.files = &stray, .file_count = 1}), HasSubstr("no pack.toml"));
    EXPECT_THAT(cause_of({.pack_template = "minimal", .bots = 5}), HasSubstr("'bots' is 5"));
    EXPECT_THAT(cause_of({.pack_template = "minimal", .listen = "7777"}), HasSubstr("HOST:PORT"));
    EXPECT_THAT(cause_of({.pack_template = "minimal", .params = params.data(), .param_count = 1}),
                HasSubstr("'luck'"));
}

class CApiReplay : public CApiHosting {
protected:
    /// Ada walks, kills the dummy, and scores.
    void SetUp() override {
        ASSERT_NO_FATAL_FAILURE(open());
        ASSERT_NO_FATAL_FAILURE(join(ada, "Ada"));
        ASSERT_TRUE(run_until([&] { return ada.status.seconds > 1; }));
        ada.input = {.move_z = 0.3F, .pitch = -4, .buttons = SORTIE_BUTTON_FIRE};
        ASSERT_TRUE(run_until([&] { return ada.first(SORTIE_EVENT_DEATH).has_value(); }));
        ada.input = {};
        order(ada, "score");
        run(60);
        path = finish();
    }

    void seek(double seconds) {
        ASSERT_EQ(sortie_replay_seek(viewer.client, seconds), SORTIE_OK);
        viewer.update();
    }

    std::string path;
    Seated viewer;
};

TEST_F(CApiReplay, SeekingShowsEachMomentThroughTheCallsOfALiveMatch) {
    ASSERT_EQ(sortie_replay_open(path.c_str(), &viewer.client), SORTIE_OK) << sortie_last_error();
    sortie_replay_follow(viewer.client, ada.status.seat);
    seek(1e9);
    EXPECT_EQ(viewer.status.state, SORTIE_STATE_PLAYING);
    EXPECT_EQ(viewer.status.seconds, viewer.status.replay_seconds);
    EXPECT_NEAR(viewer.status.eye.z, ada.status.eye.z, 1e-3);
    EXPECT_EQ(viewer.status.loaded, ada.status.loaded);
    EXPECT_STREQ(viewer.player().name, "Ada");
    EXPECT_EQ(viewer.player().kills, 1U);
    EXPECT_EQ(viewer.variable("score").at(0).integer, 8);
    EXPECT_EQ(viewer.entity(SORTIE_ENTITY_AGENT, "dummy").id, 0U);
    EXPECT_TRUE(viewer.events.empty());

    seek(0.5);
    EXPECT_EQ(viewer.status.tick, 30);
    EXPECT_EQ(viewer.player().kills, 0U);
    EXPECT_EQ(viewer.variable("score").at(0).integer, 7);
    EXPECT_EQ(viewer.entity(SORTIE_ENTITY_AGENT, "dummy").health, 1);
    EXPECT_EQ(sortie_get_triangles(viewer.client, 0, 0, nullptr, 0, sizeof(sortie_triangle)), 2);

    // These three moments lie within one tick.
    const double last_step = static_cast<double>(ada.first(SORTIE_EVENT_DEATH)->tick) / 60;
    std::array<float, 3> places{};
    for (std::size_t i = 0; i < places.size(); ++i) {
        seek(last_step + 0.002 + 0.005 * static_cast<double>(i));
        places.at(i) = viewer.status.eye.z;
    }
    EXPECT_GT(places[1], places[0]);
    EXPECT_NEAR(places[2] - places[1], places[1] - places[0], 1e-4);
}

TEST_F(CApiReplay, PlayingTellsOfWhatThePlayerWasTold) {
    const Bytes bytes = read_file(path, 1U << 24U);
    ASSERT_EQ(sortie_replay_open_bytes(bytes.data(), bytes.size(), &viewer.client), SORTIE_OK);
    sortie_replay_follow(viewer.client, ada.status.seat);
    sortie_replay_set_speed(viewer.client, 16);
    ASSERT_TRUE(wait_for([&] {
        viewer.update();
        return viewer.status.seconds == viewer.status.replay_seconds;
    }));
    for (const int kind : {SORTIE_EVENT_SHOT, SORTIE_EVENT_HIT, SORTIE_EVENT_DEATH}) {
        ASSERT_TRUE(viewer.first(kind) && ada.first(kind)) << kind;
        EXPECT_EQ(viewer.first(kind)->tick, ada.first(kind)->tick);
        EXPECT_EQ(viewer.first(kind)->its_weapon, ada.first(kind)->its_weapon);
    }
    EXPECT_TRUE(viewer.first(SORTIE_EVENT_IMPACT));
    EXPECT_TRUE(viewer.first(SORTIE_EVENT_DAMAGE));

    sortie_replay_set_speed(viewer.client, 0);
    seek(1);
    viewer.update();
    EXPECT_EQ(viewer.status.seconds, 1);
}

TEST_F(CApiReplay, PlayingAgainTellsOfTheShotsAgain) {
    ASSERT_EQ(sortie_replay_open(path.c_str(), &viewer.client), SORTIE_OK) << sortie_last_error();
    sortie_replay_set_speed(viewer.client, 16);
    for (int pass = 0; pass < 2; ++pass) {
        seek(0);
        viewer.events.clear();
        ASSERT_TRUE(wait_for([&] {
            viewer.update();
            return viewer.status.seconds == viewer.status.replay_seconds;
        }));
        EXPECT_TRUE(viewer.first(SORTIE_EVENT_SHOT)) << pass;
    }
}

TEST_F(CApiReplay, WhatCannotBeDoneIsNamed) {
    Bytes bytes = read_file(path, 1U << 24U);
    bytes.at(100) ^= 1U;
    EXPECT_EQ(sortie_replay_open_bytes(bytes.data(), bytes.size(), &viewer.client),
              SORTIE_ERROR_ARGUMENT);
    EXPECT_EQ(sortie_replay_open("absent.replay", &viewer.client), SORTIE_ERROR_ARGUMENT);
    EXPECT_THAT(sortie_last_error(), HasSubstr("absent.replay"));
    EXPECT_EQ(sortie_replay_seek(ada.client, 0), SORTIE_ERROR_STATE);

    ASSERT_EQ(sortie_replay_open(path.c_str(), &viewer.client), SORTIE_OK);
    EXPECT_EQ(sortie_send_chat(viewer.client, "hello"), SORTIE_ERROR_STATE);
    EXPECT_EQ(sortie_replay_follow(viewer.client, 4), SORTIE_ERROR_ARGUMENT);
    EXPECT_EQ(sortie_replay_set_speed(viewer.client, -1), SORTIE_ERROR_ARGUMENT);
}

}  // namespace
}  // namespace sortie::testing
