#include "sim/mode/persistence.hpp"

#include <gtest/gtest.h>

namespace sortie::testing {
namespace {

struct Purse {
    int coins = 0;
    int combo = 0;

    using OutlastsLevel = FieldList<&Purse::coins>;
};

struct Party {
    std::vector<Purse> purses;
    std::vector<int> keys;
    int alarm = 0;

    using OutlastsLevel = FieldList<&Party::purses, &Party::keys>;
};

TEST(Persistence, OnlyTheDeclaredFieldsOutlastALevelAtAnyDepth) {
    Party next;
    carry_over(Party{.purses = {{5, 2}}, .keys = {7}, .alarm = 3}, next);
    EXPECT_EQ(next.purses.at(0).coins, 5);
    EXPECT_EQ(next.purses.at(0).combo, 0);
    EXPECT_EQ(next.keys, std::vector{7});
    EXPECT_EQ(next.alarm, 0);
}

struct Valve {
    int heat = 0;
    int turns = 0;

    using KeptAtCheckpoint = FieldList<&Valve::turns>;
};
SORTIE_FIELDS(Valve, heat, turns);

struct KeptValve {
    int turns = 0;
    int heat = 0;
};
SORTIE_FIELDS(KeptValve, turns, heat);

TEST(Persistence, ACheckpointKeepsOnlyTheDeclaredFieldsAndFindsThemByName) {
    KeptValve kept;
    save_kept_fields(Valve{.heat = 9, .turns = 4}, kept);
    EXPECT_EQ(kept.turns, 4);
    EXPECT_EQ(kept.heat, 0);

    Valve rebuilt{.heat = 1};
    restore_kept_fields(rebuilt, kept);
    EXPECT_EQ(rebuilt.turns, 4);
    EXPECT_EQ(rebuilt.heat, 1);
}

}  // namespace
}  // namespace sortie::testing
