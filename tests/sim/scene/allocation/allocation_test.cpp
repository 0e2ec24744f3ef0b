#include <atomic>
#include <cstdlib>

#include <gtest/gtest.h>

#include "../yard.hpp"
#include "tests/harness/scenario.hpp"

namespace {
std::atomic<std::size_t> allocations;
}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
[[gnu::noinline]] void* operator new(std::size_t bytes, const std::nothrow_t& /*tag*/) noexcept {
    ++allocations;
    return std::malloc(std::max<std::size_t>(bytes, 1));
}
[[gnu::noinline]] void* operator new(std::size_t bytes) {
    if (void* memory = operator new(bytes, std::nothrow)) return memory;
    throw std::bad_alloc{};
}
[[gnu::noinline]] void operator delete(void* memory) noexcept {
    std::free(memory);
}
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*bytes*/) noexcept {
    std::free(memory);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

namespace sortie::testing {
namespace {

TEST(PropLimits, ATickWithNoneAwakeAllocatesNothing) {
    Yard yard{yard_props};
    for (int x = -20; x < 20; ++x) yard.add_prop("barrel", {static_cast<float>(x), 0, 0});
    Match match{stage_of(yard_props), yard.world()};
    const auto allocations_in = [&](Ticks ticks) {
        const std::size_t before = allocations;
        for (Ticks tick = 0; tick < ticks; ++tick) match.step();
        return allocations - before;
    };
    match.edit().props.rows()[0].wake();
    EXPECT_GT(allocations_in(120), 0U);
    EXPECT_EQ(allocations_in(120), 0U);
}

TEST(SteadyTick, WithAgentsThatHuntAndShootItAllocatesNothing) {
    Scenario arena{R"(
        agent.soldier.health.points = 100000
        agent.gunman.weapons = ["gun"]
        weapon.gun.projectile = "pellet"
        projectile.pellet.damage = 0.01
    )"};
    for (const float z : {-3.0F, 3.0F}) arena.add_player({0, 0, z});
    for (int z = -8; z < 8; ++z) arena.add_enemy("gunman", {15, 0, static_cast<float>(z)});
    Match match{arena.match().stage(), arena.world()};
    for (int tick = 0; tick < 3000; ++tick) match.step();

    // A list still grows whenever it is longer than ever before, so a few ticks are spared.
    int allocating = 0;
    std::size_t wounds = 0;
    for (int tick = 0; tick < 1000; ++tick) {
        const std::size_t before = allocations;
        match.step();
        allocating += allocations > before ? 1 : 0;
        wounds += match.events().wound.size();
    }
    EXPECT_GT(wounds, 20U);
    EXPECT_LT(allocating, 20);
}

}  // namespace
}  // namespace sortie::testing
