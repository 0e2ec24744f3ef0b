#include <gtest/gtest.h>

#include "shared/core/hash.hpp"
#include "shared/core/random.hpp"
#include "shared/net/replication/delta.hpp"
#include "shared/net/replication/snapshot_receiver.hpp"
#include "shared/net/replication/snapshot_sender.hpp"

namespace sortie::testing {
namespace {

struct Snapshots : ::testing::Test {
    const Content content =
        read_content({{"pack.toml", to_bytes(as_bytes("match.player = 'a'\n[agent.a]"))}});
    Random random{1};
    Entities entities;
    View view;
    SnapshotSender sender;
    SnapshotReceiver receiver;

    void add_agents(int count) {
        for (int i = 0; i < count; ++i) {
            const Vec3 place{random.between(-200, 200), 0, random.between(-200, 200)};
            view.agents.insert(entities.create(), {.position = Point::of(place)});
        }
    }

    void move_everyone() {
        for (AgentView& agent : view.agents.rows()) agent.position.x.raw += 20;
    }

    message::Snapshot next(std::size_t max_bytes) {
        message::Snapshot snapshot;
        sender.write(snapshot, view, {.identity = {.entity = EntityId::of(9999, 1)}}, max_bytes);
        EXPECT_LE(snapshot.bits.size(), max_bytes);
        return snapshot;
    }

    message::Snapshot exchange(std::size_t max_bytes, float loss = 0) {
        message::Snapshot snapshot = next(max_bytes);
        if (!random.chance(loss)) {
            EXPECT_TRUE(receiver.read(snapshot, content));
        }
        if (!random.chance(loss)) sender.acknowledge(receiver.acks());
        return snapshot;
    }
};

// docs/protocol.md works through this example.
TEST(Deltas, TheBitsAreAsDocumented) {
    BitWriter out;
    write_delta(out, Point{{100}, {0}, {-5}}, Point{{103}, {0}, {-45}});
    EXPECT_EQ(out.size(), 19U);
    EXPECT_EQ(out.bytes(), (Bytes{0x23, 0xEC, 0x01}));
}

TEST(Deltas, NumbersAtTheEndsOfTheirRangesComeBack) {
    constexpr Tick least = std::numeric_limits<Tick>::min();
    constexpr Tick most = std::numeric_limits<Tick>::max();
    const std::vector<Input> inputs{{.sequence = ~0U, .view_tick = least, .move_x = -128},
                                    {.view_tick = most, .move_x = 127, .weapon = 255, .fire = true},
                                    {.sequence = 1U << 31U, .view_tick = -1}};
    BitWriter out;
    write_list(out, inputs);
    BitReader in{out.bytes()};
    std::vector<Input> read;
    read_list(in, read, inputs.size());
    EXPECT_TRUE(in.ok());
    EXPECT_EQ(hash_of(read), hash_of(inputs));
}

TEST_F(Snapshots, WhatIsAcknowledgedAndUnchangedCostsNothing) {
    add_agents(50);
    EXPECT_GT(exchange(1000).bits.size(), 200U);
    EXPECT_EQ(hash_of(receiver.view()), hash_of(view));
    // Four bits for the own state, and one for each table.
    EXPECT_EQ(exchange(1000).bits.size(), (4 + field_count<View> + 7) / 8);
}

TEST_F(Snapshots, TheViewsConvergeAfterLossBirthsAndDeathsUnderATightBudget) {
    add_agents(100);
    for (int round = 0; round < 400; ++round) {
        move_everyone();
        const EntityId doomed = view.agents.ids()[random.below(view.agents.size())];
        view.agents.erase(doomed);
        entities.release(doomed);
        add_agents(1);
        // For a while nothing gets through, for longer than baselines are remembered.
        exchange(200, round >= 100 && round < 200 ? 1 : 0.4F);
    }
    for (int round = 0; round < 10; ++round) exchange(200);
    EXPECT_EQ(hash_of(receiver.view()), hash_of(view));
}

TEST_F(Snapshots, NearAgentsAreSentMoreOftenAndNoneStarves) {
    add_agents(300);
    view.agents.rows()[0].position = {};
    std::map<EntityId, int> updates;
    for (int round = 0; round < 100; ++round) {
        move_everyone();
        exchange(150);
        for (const EntityId id : receiver.fresh().agents.ids()) ++updates[id];
    }
    ASSERT_EQ(updates.size(), 300U);
    int fewest = 100;
    for (const auto& [id, count] : updates) fewest = std::min(fewest, count);
    EXPECT_GE(fewest, 4);
    EXPECT_GE(updates.begin()->second, 2 * fewest);
}

TEST_F(Snapshots, OneThatIsCutShortOrNamesAnUnknownDefinitionIsRefused) {
    add_agents(3);
    message::Snapshot cut = next(1000);
    cut.bits.resize(cut.bits.size() / 2);
    EXPECT_FALSE(SnapshotReceiver{}.read(cut, content));

    view.agents.rows()[0].status.def = {1};
    EXPECT_FALSE(receiver.read(next(1000), content));
}

}  // namespace
}  // namespace sortie::testing
