#include <cstring>
#include <thread>

#include <gmock/gmock.h>
#include <sortie/sortie.h>

#include "loaders/game/open_game.hpp"
#include "shared/client/asset_cache.hpp"
#include "tests/harness/stages.hpp"
#include "tests/support/files.hpp"
#include "tools/loadtest/local_server.hpp"

namespace sortie {
namespace {

using ::testing::HasSubstr;

class CApi : public ::testing::Test {
protected:
    void TearDown() override { sortie_disconnect(client); }

    void connect(sortie_options options = {}, std::uint32_t size = sizeof(sortie_options)) {
        const std::string address = to_string(server.address());
        options.address = address.c_str();
        ASSERT_EQ(sortie_connect(&options, size, &client), SORTIE_OK) << sortie_last_error();
    }

    /// Updates until `done`, for two minutes at most.
    bool run_until(const std::function<bool()>& done) {
        for (int frame = 0; frame < 24'000; ++frame) {
            if (sortie_update(client, &input, sizeof input) != SORTIE_OK ||
                sortie_get_status(client, &status, sizeof status) != SORTIE_OK)
                return false;
            if (done()) return true;
            std::this_thread::sleep_for(std::chrono::milliseconds{5});
        }
        return false;
    }

    template <class Item, class Test>
    std::optional<Item> find(std::int32_t (*get)(const sortie_client*, Item*, std::uint32_t,
                                                 std::uint32_t),
                             const Test& test) {
        std::vector<Item> items(get(client, nullptr, 0, sizeof(Item)));
        get(client, items.data(), items.size(), sizeof(Item));
        const auto found = std::ranges::find_if(items, test);
        return found == items.end() ? std::nullopt : std::optional{*found};
    }

    std::optional<sortie_entity> own_agent() {
        return find(sortie_get_entities,
                    [](const sortie_entity& e) { return (e.flags & SORTIE_FLAG_OWN) != 0; });
    }

    LocalServer server{open_game({}), {}};
    sortie_client* client = nullptr;
    sortie_input input{};
    sortie_status status{};
};

TEST_F(CApi, BadArgumentsAreNamedAndNothingIsThrown) {
    sortie_options options{.address = "nowhere"};
    EXPECT_EQ(sortie_connect(&options, sizeof options, &client), SORTIE_ERROR_ARGUMENT);
    EXPECT_THAT(sortie_last_error(), HasSubstr("'nowhere' is not HOST:PORT"));
    EXPECT_EQ(client, nullptr);
    EXPECT_EQ(sortie_connect(&options, 3, &client), SORTIE_ERROR_ARGUMENT);
    EXPECT_THAT(sortie_last_error(), HasSubstr("'size' is 3"));
    EXPECT_EQ(sortie_update(nullptr, &input, sizeof input), SORTIE_ERROR_ARGUMENT);
    EXPECT_THAT(sortie_last_error(), HasSubstr("'client' is null"));

    connect();
    EXPECT_EQ(sortie_get_events(client, nullptr, 1, sizeof(sortie_event)), SORTIE_ERROR_ARGUMENT);
    input.weapon_slot = 4;
    EXPECT_EQ(sortie_update(client, &input, sizeof input), SORTIE_ERROR_ARGUMENT);
    EXPECT_THAT(sortie_last_error(), HasSubstr("'weapon_slot' is 4"));
}

TEST_F(CApi, ACallerWithSmallerOrLargerStructsGetsWhatItHasRoomFor) {
    connect({.spectator = 1}, offsetof(sortie_options, spectator));
    ASSERT_TRUE(run_until([&] { return status.state == SORTIE_STATE_PLAYING; }));
    EXPECT_EQ(status.seat, 0) << "a field beyond the caller's size was read";

    struct Older {
        const char* definition;
    };
    std::array<Older, 3> older{};
    struct Newer {
        sortie_entity entity;
        std::int64_t added = 7;
    };
    std::array<Newer, 2> newer{};
    ASSERT_TRUE(run_until([&] {
        return sortie_get_entities(client, reinterpret_cast<sortie_entity*>(older.data()), 2,
                                   sizeof(Older)) > 2;
    }));
    sortie_get_entities(client, &newer[0].entity, 2, sizeof(Newer));
    EXPECT_STREQ(older[1].definition, newer[1].entity.definition);
    EXPECT_EQ(older[2].definition, nullptr);
    EXPECT_EQ(newer[1].added, 0);
}

TEST_F(CApi, ItGivesWhatAnAnimatorNeeds) {
    connect();
    ASSERT_TRUE(run_until([&] { return status.agent != 0 && *status.objective != '\0'; }));
    EXPECT_STREQ(status.level, "foundry");
    EXPECT_EQ(status.round, 1U);
    EXPECT_STREQ(own_agent()->definition, "ranger");
    EXPECT_STREQ(own_agent()->weapon, "rifle");
    EXPECT_TRUE(run_until([&] {
        return find(sortie_get_entities,
                    [](const sortie_entity& e) {
                        return e.kind == SORTIE_ENTITY_DOOR && e.flags == SORTIE_FLAG_SHUT &&
                               std::strcmp(e.definition, "gate") == 0;
                    })
            .has_value();
    }));

    input = {.yaw = 90, .pitch = 30, .buttons = SORTIE_BUTTON_FIRE};
    std::optional<sortie_projectile> shot;
    ASSERT_TRUE(run_until([&] {
        shot = find(sortie_get_projectiles,
                    [](const sortie_projectile& p) { return p.flags == SORTIE_FLAG_OWN; });
        return shot.has_value();
    }));
    EXPECT_STREQ(shot->definition, "bullet");
    EXPECT_GT(shot->velocity.x, 10 * std::abs(shot->velocity.z));
    EXPECT_GT(shot->velocity.y, 0);

    EXPECT_TRUE(run_until([&] {
        const std::optional<sortie_entity> agent = own_agent();
        return agent && agent->action == SORTIE_ACTION_RELOADING && agent->phase >= 0.5F;
    }));
}

TEST_F(CApi, ItKeepsWhatItDownloadsButNotWhatItWasGiven) {
    const testing::TemporaryFolder folder;
    const std::string path = folder.path().string();
    const std::shared_ptr<const Stage> stage = open_game({});
    connect({.cache_folder = path.c_str()});
    const Bytes& level = stage->level.bytes;
    EXPECT_EQ(sortie_give_asset(client, 7, level.data(), level.size()), SORTIE_ERROR_ARGUMENT);
    EXPECT_EQ(sortie_give_asset(client, SORTIE_ASSET_LEVEL, level.data(), level.size()), SORTIE_OK);
    ASSERT_TRUE(run_until([&] { return status.state == SORTIE_STATE_PLAYING; }));
    const AssetCache cache{path};
    EXPECT_TRUE(cache.has(AssetKind::pack, stage->pack.digest));
    EXPECT_FALSE(cache.has(AssetKind::level, stage->level.digest));
}

TEST(CApiEvents, AHitByAMemberOfAMixedWaveNamesThatMember) {
    const LocalServer server{
        testing::stage_of(R"(
        agent.soldier.health.points = 1e9
        agent.mage = { weapons = ["staff"], body.speed = 0, senses.hunts = true }
        weapon.staff = { projectile = "ember", wave = "mixed", interval = 0.3 }
        wave.mixed.shapes = [{ projectile = "frost" }]
        projectile = { ember = {}, frost = {} }
    )",
                          testing::open_floor(),
                          {Marker{.kind = "player_spawn"},
                           Marker{.kind = "enemy", .definition = "mage", .position = {0, 0, 6}}}),
        {}};
    const std::string address = to_string(server.address());
    const sortie_options options{.address = address.c_str()};
    sortie_client* client = nullptr;
    ASSERT_EQ(sortie_connect(&options, sizeof options, &client), SORTIE_OK);
    std::string hit_by;
    for (int frame = 0; frame < 24'000 && hit_by.empty(); ++frame) {
        const sortie_input input{};
        sortie_update(client, &input, sizeof input);
        std::array<sortie_event, 64> events{};
        sortie_get_events(client, events.data(), events.size(), sizeof(sortie_event));
        for (const sortie_event& event : events) {
            if (event.kind == SORTIE_EVENT_HIT) hit_by = event.name;
        }
        std::this_thread::sleep_for(std::chrono::milliseconds{5});
    }
    sortie_disconnect(client);
    EXPECT_EQ(hit_by, "frost");
}

TEST_F(CApi, AClosedClientSaysWhy) {
    connect();
    ASSERT_TRUE(run_until([&] { return status.state == SORTIE_STATE_PLAYING; }));
    server.stop();
    ASSERT_TRUE(run_until([&] { return status.state == SORTIE_STATE_CLOSED; }));
    EXPECT_STRNE(status.why_closed, "");
    EXPECT_EQ(sortie_get_entities(client, nullptr, 0, sizeof(sortie_entity)), 0);
}

}  // namespace
}  // namespace sortie
