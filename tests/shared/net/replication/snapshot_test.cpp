#include <ranges>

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
    ViewChanges changes;

    ViewChanges& next_changes() {
        changes.update(view);
        return changes;
    }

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

TEST_F(Snapshots, ARowIsCodedOnceForAllClientsThatShareItsBaseline) {
    add_agents(20);
    const FrameBudget budget{.bytes = {1000}};
    const auto first = sender.write_frame({}, next_changes(), {}, budget);
    EXPECT_EQ(SnapshotSender{}.write_frame({}, changes, {}, budget).at(0).bits, first.at(0).bits);
    // A second coding would lie after all of the first twenty.
    EXPECT_EQ(changes.code(*changes.version_of(changes.all()[0]), nullptr).offset, 0U);
    EXPECT_TRUE(next_changes().changed().empty());
}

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

TEST(Messages, ASnapshotsWrappingKeepsToItsLimit) {
    for (std::size_t size = 1000; size < 1016; ++size) {
        const message::Snapshot full{1, 1, 2, 1, 1, Bytes(size), 1, true, 1, true};
        EXPECT_LE(encode(ServerMessage{full}).size(), size + max_snapshot_wrapping_bytes);
    }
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
    for (int round = 0; round < 400; ++round) {
        move_everyone();
        exchange(150);
        for (const EntityId id : receiver.fresh().agents.ids()) ++updates[id];
    }
    ASSERT_EQ(updates.size(), 300U);
    int fewest = 100;
    for (const auto& [id, count] : updates) fewest = std::min(fewest, count);
    EXPECT_GE(fewest, 2);
    EXPECT_GE(updates.begin()->second, 100);
}

TEST_F(Snapshots, EachOfAFrameIsUsefulAloneAndInAnyOrder) {
    add_agents(300);
    const FrameBudget budget{.bytes = {600, 600, 600, 600}};
    for (int round = 0; round < 30; ++round) {
        if (round < 20) move_everyone();
        std::vector<message::Snapshot> frame = sender.write_frame({}, next_changes(), {}, budget);
        if (round < 20) {
            ASSERT_GT(frame.size(), 1U);
            frame.erase(frame.begin() + round % std::ssize(frame));
        }
        for (const message::Snapshot& snapshot : frame | std::views::reverse) {
            EXPECT_LE(snapshot.bits.size(), 600U);
            ASSERT_TRUE(receiver.wants(snapshot));
            ASSERT_TRUE(receiver.read(snapshot, content));
            EXPECT_FALSE(receiver.wants(snapshot));
        }
        sender.acknowledge(receiver.acks());
    }
    EXPECT_EQ(hash_of(receiver.view()), hash_of(view));
}

TEST_F(Snapshots, OfACrowdOnlyTheNearestAreShownAndTheRestAsTheViewerComesToThem) {
    for (int metres = 0; metres < 400; ++metres)
        view.agents.insert(entities.create(),
                           {.position = Point::of({static_cast<float>(metres)})});
    const auto shown_from = [&](float x) {
        OwnState own{.identity = {.entity = EntityId::of(9999, 1)}};
        own.body.position.x = x;
        for (int round = 0; round < 5; ++round) {
            const auto frame =
                sender.write_frame({}, next_changes(), own, {.bytes = {1000}, .agents = 40});
            EXPECT_TRUE(receiver.read(frame.front(), content));
            sender.acknowledge(receiver.acks());
        }
        const std::span<const AgentView> rows = receiver.view().agents.rows();
        return std::pair{rows.front().position.x.value(), rows.back().position.x.value()};
    };
    EXPECT_EQ(shown_from(0), std::pair(0.0F, 40.0F));
    EXPECT_EQ(shown_from(399), std::pair(359.0F, 399.0F));
}

TEST_F(Snapshots, InACrowdWhatIsAimedAtOrInViewOrAttackingComesMoreOften) {
    const auto add = [&](Vec3 place, Action action = Action::none) {
        const EntityId id = entities.create();
        view.agents.insert(id, {.position = Point::of(place),
                                .status = {.team = Team::enemies, .action = action}});
        return id;
    };
    // The viewer looks along +Z.
    const EntityId aimed_at = add({0, 0, 150});
    const EntityId in_view = add({90, 0, 120});
    const EntityId attacking = add({90, 0, -120}, Action::firing);
    const EntityId behind = add({-90, 0, -120});
    for (int i = 0; i < 600; ++i) add({random.between(-60, 60), 0, random.between(-60, -5)});
    std::map<EntityId, int> updates;
    for (int round = 0; round < 400; ++round) {
        for (AgentView& agent : view.agents.rows()) agent.yaw.raw = static_cast<std::int8_t>(round);
        exchange(450);
        for (const EntityId id : receiver.fresh().agents.ids()) ++updates[id];
    }
    EXPECT_GT(updates[aimed_at], 200);
    EXPECT_GT(updates[in_view], updates[behind] * 3 / 2);
    EXPECT_GT(updates[attacking], updates[behind] * 3 / 2);
    EXPECT_GT(updates[behind], 5);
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
