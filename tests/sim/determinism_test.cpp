#include <gtest/gtest.h>

#include "shared/core/hash.hpp"
#include "sim/state/save.hpp"
#include "tests/harness/scenario.hpp"

namespace sortie::testing {
namespace {

Scenario autoplayed(const MatchSetup& setup, Ticks ticks) {
    Scenario match{built_in_stage(), setup};
    for (std::uint8_t seat = 0; seat < 4; ++seat) match.command({CommandKind::autoplay, seat});
    match.run(ticks);
    return match;
}

TEST(Determinism, OneSeedGivesOneHashAndAnotherGivesAnother) {
    const std::uint64_t hash = hash_of(autoplayed({.seed = 1}, 600).world());
    EXPECT_EQ(hash_of(autoplayed({.seed = 1}, 600).world()), hash);
    EXPECT_NE(hash_of(autoplayed({.seed = 2}, 600).world()), hash);
}

TEST(Determinism, TheBuiltInGameRestoresAtAnyPointAndCanBeWon) {
    Scenario match = autoplayed({.seed = 3}, 1);
    while (match.world().score.outcome == Outcome::running && match.world().now < 60L * 900)
        match.run(997);
    EXPECT_EQ(match.world().score.outcome, Outcome::won);
    EXPECT_GT(match.world().score.ignitions, 10);
}

TEST(Determinism, AMatchThatStartsNearAPowerOfTwoPlaysAsFromTickZero) {
    const Scenario from_zero = autoplayed({}, 900);
    ASSERT_GT(from_zero.world().score.kills, 5);
    for (const unsigned power : {24U, 31U, 32U}) {
        // On a whole second, as tick 0 is, so that the beats fall alike.
        const Scenario late = autoplayed({.start_tick = ((Tick{1} << power) - 400) / 60 * 60}, 900);
        EXPECT_EQ(hash_of(late.world().bodies), hash_of(from_zero.world().bodies)) << power;
        EXPECT_EQ(hash_of(late.world().health), hash_of(from_zero.world().health)) << power;
        EXPECT_EQ(hash_of(late.world().score), hash_of(from_zero.world().score)) << power;
    }
}

TEST(Determinism, ADiffNamesTheTableTheEntityAndTheField) {
    Scenario arena;
    const EntityId player = arena.add_player({1.5F, 0, 0});
    World moved = arena.world();
    moved.bodies.at(player).position.x = 2;
    const std::vector<Difference> differences = diff_worlds(arena.world(), moved, 10);
    ASSERT_EQ(differences.size(), 1U);
    EXPECT_EQ(describe(differences[0]), "bodies[1].position.x: 1.5 != 2");
}

}  // namespace
}  // namespace sortie::testing
