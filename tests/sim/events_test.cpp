#include <gmock/gmock.h>

#include "tests/harness/scenario.hpp"

namespace sortie::testing {
namespace {

auto is_reported_as_late(const char* kind) {
    return ::testing::ThrowsMessage<std::logic_error>(::testing::HasSubstr(kind));
}

/// Steps a world, and emits some damage as the phase of that name ends.
void step_with_damage_after(std::string_view late_phase) {
    Scenario arena;
    const EntityId player = arena.add_player({0, 0, 0});
    World world = arena.world();
    Events events;
    Caches caches{arena.stage()};
    step(world, events, caches, arena.stage(), {}, [&](std::string_view phase) {
        if (phase == late_phase) events.damage.push_back({.target = player, .amount = 10});
    });
    EXPECT_EQ(world.health.at(player).points, arena.health(player) - 10);
}

TEST(Events, DamageThatIsEmittedAfterItsReadersHaveRunFailsTheStep) {
    step_with_damage_after("fire");
    EXPECT_THAT([] { step_with_damage_after("damage"); }, is_reported_as_late("'damage'"));
}

TEST(Events, AskingWhetherAListIsEmptyReadsItButSoFarDoesNot) {
    Events events;
    EXPECT_TRUE(events.removal.so_far().empty());
    events.removal.push_back({1});
    EXPECT_NO_THROW(events.close());

    events.clear();
    EXPECT_TRUE(events.removal.empty());
    events.removal.push_back({1});
    EXPECT_THAT([&] { events.close(); }, is_reported_as_late("'removal'"));
}

}  // namespace
}  // namespace sortie::testing
