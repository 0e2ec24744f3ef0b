#include <gmock/gmock.h>

#include "tests/harness/scenario.hpp"

namespace sortie::testing {
namespace {

constexpr std::string_view armoury = R"(
    pickups = { life = 10, most = 3 }
    agent.soldier = { slots = 2, weapons = ["rifle"] }
    agent.raider = { equipment = ["guns", "pockets"], senses.sight_range = 0 }
    loot.guns.choices = [{ weapon = "pistol", weight = 3 }, { weapon = "cannon", weight = 1 }]
    loot.pockets.choices = [{ item = "medkit" }, {}]
    item = { medkit.health = 50, ammunition.magazines = 1 }
    usable.locker = { hold = 0.5, cooldown = 1, uses = 2, gives = "medkit" }
    projectile = { dart.damage = 60, slug = {} }
    [weapon]
    rifle = { projectile = "dart", other_projectiles = ["slug"], magazine = 3, reserve = 4, interval = 0.1, reload_time = 1 }
    pistol = { projectile = "dart", draw_time = 0.5 }
    cannon.projectile = "slug"
)";

void lay(Scenario& arena, std::string_view name, Vec3 place) {
    const Content& content = arena.stage().content;
    World& world = arena.edit();
    Pickup pickup{.body = {.position = place, .resting = true}};
    if (const auto weapon = content.weapon.find(name))
        pickup.gear = Gear::fresh(*weapon, ++world.serials, content);
    if (const auto item = content.item.find(name)) pickup.item = MaybeId<ItemDef>::of(*item);
    world.pickups.insert(world.entities.create(), pickup);
}

void tap(Scenario& arena, EntityId player, bool Buttons::* button) {
    for (const bool down : {true, false}) {
        arena.controls(player).buttons.*button = down;
        arena.run(1);
    }
}

std::string weapon_in(const Scenario& arena, EntityId agent, std::size_t slot) {
    const MaybeId<WeaponDef> weapon = arena.arsenal(agent).slots.at(slot).weapon;
    return weapon ? arena.stage().content.weapon.name(*weapon) : "";
}

TEST(Ammunition, AnEmptyMagazineReloadsFromTheReserveUntilThatIsGone) {
    Scenario arena{armoury};
    const EntityId player = arena.add_player({});
    arena.controls(player).fire = true;
    arena.run_until([&] { return arena.log().shot.size() == 3; }, 20);
    EXPECT_EQ(arena.run_until([&] { return arena.log().shot.size() == 4; }, 100), 1 + 60);
    arena.run(400);
    EXPECT_EQ(arena.log().shot.size(), 3U + 4);

    lay(arena, "ammunition", {});
    arena.run(200);
    EXPECT_EQ(arena.log().shot.size(), 3U + 4 + 3);
}

TEST(Ammunition, SwitchingWeaponCancelsAReloadAndLosesNoRounds) {
    Scenario arena{armoury};
    const EntityId player = arena.add_player({});
    lay(arena, "pistol", {});
    arena.controls(player).fire = true;
    arena.run(1);
    arena.controls(player).fire = false;
    tap(arena, player, &Buttons::use);
    tap(arena, player, &Buttons::reload);
    arena.run(50);
    arena.controls(player) = {.weapon = 1, .fire = true};
    EXPECT_EQ(arena.run_until([&] { return arena.log().shot.size() == 2; }, 100), 1 + 30);
    EXPECT_EQ(arena.arsenal(player).slots[0].loaded, 2);
    EXPECT_EQ(arena.arsenal(player).slots[0].reserve, 4);
}

TEST(Ammunition, AWeaponsProjectileCanBeSwapped) {
    Scenario arena{armoury};
    const EntityId player = arena.add_player({});
    arena.controls(player) = {.fire = true, .buttons = {.swap_projectile = true}};
    EXPECT_EQ(arena.run_until([&] { return !arena.log().shot.empty(); }, 100), 1 + 60);
    EXPECT_EQ(arena.stage().content.projectile.name(arena.log().shot[0].projectile), "slug");
}

TEST(Pickups, TwoPlayersReachForOneAndTheNearerGetsIt) {
    Scenario arena{armoury};
    const EntityId further = arena.add_player({-1, 0, 0});
    const EntityId nearer = arena.add_player({0.9F, 0, 0});
    lay(arena, "pistol", {});
    arena.controls(further).buttons.use = arena.controls(nearer).buttons.use = true;
    arena.run(5);
    EXPECT_EQ(weapon_in(arena, nearer, 1), "pistol");
    EXPECT_EQ(weapon_in(arena, further, 1), "");
    EXPECT_TRUE(arena.world().pickups.empty());
}

TEST(Pickups, WithEverySlotFullTheWeaponInHandIsSwappedAndKeepsItsRounds) {
    Scenario arena{armoury};
    const EntityId player = arena.add_player({});
    arena.edit().arsenals.at(player).slots[0].loaded = 2;
    for (const std::string_view weapon : {"pistol", "cannon"}) {
        lay(arena, weapon, {});
        tap(arena, player, &Buttons::use);
    }
    EXPECT_EQ(weapon_in(arena, player, 0), "cannon");
    ASSERT_EQ(arena.world().pickups.size(), 1U);
    EXPECT_EQ(arena.world().pickups.rows()[0].gear.loaded, 2);

    tap(arena, player, &Buttons::drop);
    EXPECT_EQ(weapon_in(arena, player, 0), "");
    arena.run(60);
    EXPECT_EQ(arena.world().pickups.size(), 2U);
    EXPECT_NEAR(arena.world().pickups.rows()[0].body.position.y, DroppedBody::radius, 0.02);
    arena.run(540);
    EXPECT_TRUE(arena.world().pickups.empty());
}

TEST(Pickups, AnItemIsTakenByTouchButOnlyByOneWhomItHelps) {
    Scenario arena{armoury};
    const EntityId player = arena.add_player({});
    lay(arena, "medkit", {1, 0, 0});
    arena.run(10);
    EXPECT_EQ(arena.world().pickups.size(), 1U);
    arena.strike(player, "dart");
    arena.run(2);
    EXPECT_EQ(arena.health(player), 100 - 60 + 50);
    EXPECT_TRUE(arena.world().pickups.empty());
}

TEST(Pickups, MarkersPlaceWeaponsItemsAndUsables) {
    Scenario arena{
        "weapon.gun.projectile = 'dart'\nprojectile.dart = {}\nitem.kit.health = 5\nusable.lever = "
        "{}",
        open_floor(),
        {{.kind = "pickup", .definition = "gun", .position = {0, 0, 1}},
         {.kind = "pickup", .definition = "kit", .position = {9, 0, 0}},
         {.kind = "usable", .definition = "lever", .position = {-9, 1, 1}}}};
    const EntityId taker = arena.add_player({});
    const EntityId user = arena.add_player({-9, 0, 0});
    arena.controls(taker).buttons.use = arena.controls(user).buttons.use = true;
    arena.run(10);
    EXPECT_TRUE(arena.arsenal(taker).in_hand().weapon);
    EXPECT_EQ(arena.log().use.size(), 1U);
    ASSERT_EQ(arena.world().pickups.size(), 1U);
    EXPECT_TRUE(arena.world().pickups.rows()[0].item);
}

TEST(Pickups, BeyondTheLimitTheOldestDropGoes) {
    Scenario arena{armoury};
    for (int i = 0; i < 5; ++i) {
        const EntityId player = arena.add_player({static_cast<float>(2 * i), 0, 0});
        tap(arena, player, &Buttons::drop);
    }
    ASSERT_EQ(arena.world().pickups.size(), 3U);
    for (const Pickup& pickup : arena.world().pickups.rows()) EXPECT_GE(pickup.body.position.x, 4);
}

TEST(Equipment, NpcsDrawFromEachTableByWeight) {
    Scenario arena{armoury};
    int pistols = 0;
    int medkits = 0;
    for (int i = 0; i < 800; ++i) {
        const EntityId raider = arena.add_enemy("raider", {});
        pistols += weapon_in(arena, raider, 0) == "pistol" ? 1 : 0;
        medkits += static_cast<int>(arena.world().pockets.at(raider).items.size());
    }
    arena.run(2);
    EXPECT_NEAR(pistols, 600, 40);
    EXPECT_NEAR(medkits, 400, 45);
}

TEST(Usables, OneNeedsItsHoldAndThenItsCooldownAndHasOnlySoManyUses) {
    Scenario arena{armoury};
    const EntityId player = arena.add_player({});
    arena.edit().health.at(player).points = 10;
    const EntityId locker = arena.edit().entities.create();
    arena.edit().usables.insert(locker, {.position = {1, 1, 0}});
    const auto uses_after_holding = [&](Ticks ticks) {
        arena.controls(player).buttons.use = true;
        arena.run(ticks);
        arena.controls(player).buttons.use = false;
        arena.run(1);
        return arena.log().use.size();
    };
    EXPECT_EQ(uses_after_holding(29), 0U);
    EXPECT_EQ(uses_after_holding(30), 1U);
    EXPECT_EQ(arena.log().use[0].object, locker);
    EXPECT_EQ(arena.health(player), 60);
    EXPECT_EQ(uses_after_holding(90), 1U);
    EXPECT_EQ(uses_after_holding(120), 2U);
    EXPECT_EQ(uses_after_holding(120), 2U);
}

}  // namespace
}  // namespace sortie::testing
