#include "shared/core/fields.hpp"

#include <optional>
#include <string>
#include <vector>

#include <gtest/gtest.h>

namespace sortie {
namespace {

/// Its list leaves the last field out.
template <class Last>
struct Forgetful {
    int first = 0;
    std::string second;
    Last last{};

    friend SORTIE_FIELD_LIST(Forgetful, first, second)
};

template <class Last>
struct Thorough {
    int first = 0;
    std::string second;
    Last last{};

    friend SORTIE_FIELD_LIST(Thorough, first, second, last)
};

template <class Last>
void expect_it_is_noticed() {
    EXPECT_FALSE(lists_every_field<Forgetful<Last>>);
    EXPECT_TRUE(lists_every_field<Thorough<Last>>);
}

TEST(Fields, AFieldLeftOutOfItsListIsNoticedWhateverItsType) {
    expect_it_is_noticed<bool>();
    expect_it_is_noticed<std::string>();
    expect_it_is_noticed<std::optional<float>>();
    expect_it_is_noticed<std::vector<int>>();
    expect_it_is_noticed<std::array<int, 3>>();
    expect_it_is_noticed<Thorough<int>>();
}

}  // namespace
}  // namespace sortie
