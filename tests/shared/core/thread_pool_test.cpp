#include "shared/core/thread_pool.hpp"

#include <atomic>
#include <latch>
#include <numeric>

#include <gmock/gmock.h>

namespace sortie {
namespace {

TEST(ThreadPool, EachJobOfEachBatchRunsOnce) {
    ThreadPool pool{4};
    for (const std::size_t count : {0, 1, 3, 5000}) {
        std::vector<int> runs(count);
        pool.run(count, [&](std::size_t index) { ++runs[index]; });
        EXPECT_EQ(runs, std::vector<int>(count, 1));
    }
}

TEST(ThreadPool, TheLowestJobsExceptionIsThrownThoughALaterOneFailedFirst) {
    std::latch later_is_failing{1};
    const auto job = [&](std::size_t index) {
        if (index == 0) later_is_failing.wait();
        if (index == 1) later_is_failing.count_down();
        throw std::runtime_error{std::to_string(index)};
    };
    ThreadPool pool{2};
    EXPECT_THAT([&] { pool.run(100, job); },
                ::testing::ThrowsMessage<std::runtime_error>(::testing::StrEq("0")));
    EXPECT_NO_THROW(pool.run(2, [](std::size_t /*index*/) {}));
}

TEST(ThreadPool, ResultsAreTakenInOrderAndASlowJobLetsOnlySoManyOthersBegin) {
    std::latch others{ThreadPool::max_in_flight - 1};
    std::atomic<std::size_t> begun = 0;
    std::size_t begun_before_first_take = 0;
    std::vector<std::size_t> taken;
    ThreadPool{3}.map_in_order(
        3000,
        [&](std::size_t index) {
            ++begun;
            if (index == 0) others.wait();
            if (index > 0 && index < ThreadPool::max_in_flight) others.count_down();
            return index;
        },
        [&](std::size_t index) {
            if (taken.empty()) begun_before_first_take = begun;
            taken.push_back(index);
        });
    std::vector<std::size_t> expected(3000);
    std::iota(expected.begin(), expected.end(), 0);
    EXPECT_EQ(taken, expected);
    EXPECT_EQ(begun_before_first_take, ThreadPool::max_in_flight);
}

TEST(ThreadPool, NothingIsTakenAfterATakeThatThrows) {
    std::vector<std::size_t> taken;
    const auto take = [&](std::size_t index) {
        if (index == 2) throw std::runtime_error{"full"};
        taken.push_back(index);
    };
    EXPECT_THROW(ThreadPool{3}.run(5000, [](std::size_t /*index*/) {}, take), std::runtime_error);
    EXPECT_THAT(taken, ::testing::ElementsAre(0, 1));
}

}  // namespace
}  // namespace sortie
