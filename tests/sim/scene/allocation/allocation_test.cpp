#include <atomic>
#include <cstdlib>

#include <gtest/gtest.h>

#include "../yard.hpp"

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

}  // namespace
}  // namespace sortie::testing
