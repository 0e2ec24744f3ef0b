#include <gmock/gmock.h>

#include "shared/core/columns.hpp"
#include "shared/core/diff.hpp"
#include "shared/core/hash.hpp"
#include "shared/core/vec3.hpp"
#include "tests/support/errors.hpp"

namespace sortie::testing::zoo {

SORTIE_ENUM(Mood, calm, cross);

struct Animal {
    bool fed = false;  // The padding after it must not reach the hash.
    Vec3 position;
    Mood mood = Mood::calm;
    std::vector<std::int16_t> meals;
};
SORTIE_FIELDS(Animal, fed, position, mood, meals);

struct Zoo {
    std::int64_t day = 7;
    Table<Animal> animals;
};
SORTIE_FIELDS(Zoo, day, animals);

namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

constexpr EntityId ape = EntityId::of(0, 1);
constexpr EntityId bear = EntityId::of(5, 2);

Zoo stocked() {
    Zoo zoo{.day = 9};
    zoo.animals.insert(bear, {true, {1, 2, 3}, Mood::cross, {4, 5}});
    zoo.animals.insert(ape, {.meals = {6}});
    return zoo;
}

Column& column(std::vector<ColumnTable>& tables, std::string_view name) {
    return *std::ranges::find(tables.at(1).columns, name, &Column::name);
}

TEST(Entities, AnIdIsNeverGivenTwice) {
    Entities entities;
    std::set<EntityId> given;
    for (std::uint32_t i = 0; i < 2 * EntityId::last_generation; ++i) {
        const EntityId id = entities.create();
        ASSERT_TRUE(id && given.insert(id).second);
        entities.release(id);
    }
    EXPECT_EQ(entities.slots_used, 2U);
}

TEST(Table, ItKeepsIdOrderAndAStaleIdFindsNothing) {
    Zoo zoo = stocked();
    EXPECT_EQ(zoo.animals.ids()[0], ape);
    EXPECT_FALSE(zoo.animals.contains(EntityId::of(5, 1)));
    zoo.animals.erase(ape);
    EXPECT_FALSE(zoo.animals.contains(ape));
    EXPECT_EQ(zoo.animals.at(bear).mood, Mood::cross);
}

TEST(FieldWalker, AnyChangeShowsInTheHashAndIsNamedByTheDiff) {
    const auto named = [](void (*change)(Zoo&)) {
        Zoo changed = stocked();
        change(changed);
        EXPECT_NE(hash_of(changed), hash_of(stocked()));
        return describe(diff(stocked(), changed, 1).at(0));
    };
    EXPECT_EQ(named([](Zoo& z) { ++z.day; }), "day: 9 != 10");
    EXPECT_EQ(named([](Zoo& z) { z.animals.at(ape).mood = Mood::cross; }),
              "animals[1].mood: calm != cross");
    EXPECT_EQ(named([](Zoo& z) { z.animals.at(ape).meals[0] = 8; }), "animals[1].meals[0]: 6 != 8");
    EXPECT_THAT(named([](Zoo& z) { z.animals.at(ape).position.y = -0.0F; }),
                HasSubstr("position.y"));
    EXPECT_EQ(named([](Zoo& z) { z.animals.erase(ape); }), "animals[1]: present != absent");
}

TEST(FieldWalker, StateComesBackFromItsColumns) {
    EXPECT_EQ(hash_of(from_columns<Zoo>(to_columns(stocked()))), hash_of(stocked()));
}

TEST(FieldWalker, AMissingColumnKeepsItsDefaultAndAnUnknownOneIsIgnored) {
    std::vector<ColumnTable> tables = to_columns(stocked());
    column(tables, "mood").name = "temper";
    tables.erase(tables.begin());
    const Zoo zoo = from_columns<Zoo>(tables);
    EXPECT_EQ(zoo.day, 7);
    EXPECT_EQ(zoo.animals.at(bear).mood, Mood::calm);
    EXPECT_THAT(zoo.animals.at(bear).meals, ElementsAre(4, 5));
}

TEST(FieldWalker, AColumnThatCannotBeRightIsRefusedByName) {
    const auto refusal = [](std::string_view name, const Bytes& values) {
        std::vector<ColumnTable> tables = to_columns(stocked());
        column(tables, name).values = values;
        return error_from([&] { return from_columns<Zoo>(tables); });
    };
    EXPECT_THAT(refusal("mood", {0, 2}), HasSubstr("mood"));
    EXPECT_THAT(refusal("fed", {0}), HasSubstr("fed"));
    EXPECT_THAT(refusal("position.x", Bytes(8, 0xff)), HasSubstr("position.x"));
    EXPECT_THAT(refusal("meals.count", Bytes(8, 0x7f)), HasSubstr("meals"));
}

}  // namespace
}  // namespace sortie::testing::zoo
