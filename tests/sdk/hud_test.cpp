#include <nlohmann/json.hpp>

#include "hosted_game.hpp"

namespace sortie::testing {
namespace {

using ::testing::HasSubstr;

class CApiHud : public HostedGame {
protected:
    void SetUp() override {
        ASSERT_NO_FATAL_FAILURE(open());
        ASSERT_NO_FATAL_FAILURE(join(ada, "Ada"));
    }

    static void look_at(Seated& who, sortie_vec3 place) {
        const float x = place.x - who.status.eye.x;
        const float z = place.z - who.status.eye.z;
        who.input.yaw = 57.29578F * std::atan2(x, z);
        who.input.pitch = 57.29578F * std::atan2(place.y - who.status.eye.y, std::hypot(x, z));
    }
};

TEST_F(CApiHud, AKillHasItsNumbersItsWeaponAndItsPlaceAndReachesTheScoreboard) {
    join(bo, "Bo");
    const sortie_entity dummy = ada.entity(SORTIE_ENTITY_AGENT, "dummy");
    EXPECT_STREQ(dummy.faction, "enemies");
    look_at(ada, {dummy.position.x, 0.9F, dummy.position.z});
    ada.input.buttons = SORTIE_BUTTON_FIRE;
    ASSERT_TRUE(run_until([&] { return bo.first(SORTIE_EVENT_DEATH).has_value(); }));

    const Seated::Event death = bo.first(SORTIE_EVENT_DEATH).value_or(Seated::Event{});
    EXPECT_EQ(death.subject, ada.status.agent);
    EXPECT_EQ(death.subject_seat, ada.status.seat);
    EXPECT_EQ(death.object_seat, -1);
    EXPECT_EQ(death.its_weapon, "rifle");
    EXPECT_NEAR(death.position.z, dummy.position.z, 0.5);

    float dealt = 0;
    for (const Seated::Event& event : ada.events) {
        if (event.kind == SORTIE_EVENT_DAMAGE && event.object == dummy.id) dealt += event.value;
    }
    EXPECT_FLOAT_EQ(dealt, 30);
    EXPECT_FALSE(bo.first(SORTIE_EVENT_DAMAGE)) << "it was none of Bo's business";

    run(10);
    const sortie_player killer = bo.players().at(ada.status.player);
    EXPECT_STREQ(killer.name, "Ada");
    EXPECT_EQ(killer.kills, 1U);
    EXPECT_STREQ(bo.player().name, "Bo");
}

TEST_F(CApiHud, AKillByATurretIsItsOwners) {
    ada.input.pack_buttons = list_of<sortie_button>(sortie_get_buttons, ada.client).at(1).bit;
    ASSERT_TRUE(run_until([&] { return ada.first(SORTIE_EVENT_DEATH).has_value(); }));
    const Seated::Event death = ada.first(SORTIE_EVENT_DEATH).value_or(Seated::Event{});
    EXPECT_EQ(death.subject, ada.entity(SORTIE_ENTITY_AGENT, "turret").id);
    EXPECT_EQ(death.subject_seat, ada.status.seat);
}

TEST_F(CApiHud, SlotsShowRoundsReloadingAndHeat) {
    const auto slots = [&] { return list_of<sortie_slot>(sortie_get_slots, ada.client); };
    ASSERT_EQ(slots().size(), 4U);
    EXPECT_STREQ(slots()[2].weapon, "");
    ada.input = {.yaw = 90, .buttons = SORTIE_BUTTON_FIRE};
    ASSERT_TRUE(run_until([&] { return slots()[0].loaded == 28; }));
    EXPECT_EQ(slots()[0].magazine, 30);
    ada.input.buttons = SORTIE_BUTTON_RELOAD;
    ASSERT_TRUE(run_until([&] { return ada.status.reload_progress > 0; }));
    run(30);
    EXPECT_NEAR(ada.status.reload_progress, 0.5, 0.06);

    ada.input = {.yaw = 90, .buttons = SORTIE_BUTTON_FIRE, .weapon_slot = 1};
    EXPECT_TRUE(run_until([&] { return slots()[1].overheated != 0; }));
    EXPECT_GT(slots()[1].heat, 0.9);
}

TEST_F(CApiHud, APacksButtonSpendsAChargeAndOthersSeeWhatItDid) {
    join(bo, "Bo");
    const auto rush = [&] {
        return list_of<sortie_ability>(sortie_get_abilities, ada.client).at(0);
    };
    const auto effects = [&](const Seated& who) {
        return list_of<sortie_effect>(sortie_get_effects, who.client, ada.status.agent);
    };
    const sortie_button button = list_of<sortie_button>(sortie_get_buttons, ada.client).at(0);
    EXPECT_STREQ(button.text, "Boost");
    EXPECT_STREQ(rush().button, button.name);
    EXPECT_EQ(rush().charges, 2);
    EXPECT_NE(rush().ready, 0);

    ada.input.pack_buttons = button.bit;
    run(60);
    EXPECT_EQ(rush().charges, 1);
    EXPECT_FLOAT_EQ(rush().cooldown, 10);
    EXPECT_NEAR(rush().cooldown_left, 9, 0.25);
    EXPECT_STREQ(effects(ada).at(0).name, "haste");
    EXPECT_NEAR(effects(ada).at(0).seconds_left, 3, 0.25);
    EXPECT_STREQ(effects(bo).at(0).name, "haste");
    const sortie_entity aura = bo.entity(SORTIE_ENTITY_AREA, "aura");
    EXPECT_EQ(aura.owner, ada.status.agent);
    EXPECT_FLOAT_EQ(aura.size.x, 6);
}

TEST_F(CApiHud, AUseShowsItsProgress) {
    const sortie_entity lever = ada.entity(SORTIE_ENTITY_USABLE, "lever");
    look_at(ada, lever.position);
    run(5);
    ada.input.buttons = SORTIE_BUTTON_USE;
    run(66);
    EXPECT_EQ(ada.player().task, lever.id);
    EXPECT_NEAR(ada.player().task_progress, 0.5, 0.1);
    ada.input.buttons = 0;
    EXPECT_TRUE(run_until([&] { return ada.player().task == 0; }));
}

TEST_F(CApiHud, TheDownedSeeTheirTimeRunOutTheirReviveAndTheirReturn) {
    join(bo, "Bo");
    EXPECT_FLOAT_EQ(bo.status.max_shield, 20);
    EXPECT_EQ(bo.player().bleed_out, -1);
    order(bo, "fall");
    ASSERT_TRUE(run_until([&] { return bo.player().bleed_out > 0; }));
    EXPECT_NEAR(bo.player().bleed_out, 5, 0.25);
    EXPECT_TRUE(bo.first(SORTIE_EVENT_DAMAGE));

    look_at(ada, bo.status.eye);
    run(5);
    ada.input.buttons = SORTIE_BUTTON_USE;
    run(66);
    const sortie_player helper = bo.players().at(ada.status.player);
    EXPECT_EQ(helper.task, bo.status.agent);
    EXPECT_NEAR(helper.task_progress, 0.5, 0.1);

    ada.input.buttons = 0;
    ASSERT_TRUE(run_until([&] { return bo.player().respawn > 0; }));
    const double due = bo.status.seconds + bo.player().respawn;
    ASSERT_TRUE(run_until([&] { return bo.status.agent != 0; }));
    EXPECT_NEAR(bo.status.seconds, due, 0.25);
}

TEST_F(CApiHud, AnObjectiveHasItsProgressAndItsCountdown) {
    ASSERT_TRUE(run_until([&] { return ada.status.seconds >= 3; }));
    const auto hold = list_of<sortie_objective>(sortie_get_objectives, ada.client).at(0);
    EXPECT_STREQ(hold.text, "Hold on");
    EXPECT_EQ(hold.done, 2);
    EXPECT_EQ(hold.total, 3);
    EXPECT_NEAR(hold.seconds_left, 87, 0.25);
}

TEST_F(CApiHud, MessagesGoBothWaysAndAPrivateVariableStaysPrivate) {
    join(bo, "Bo");
    EXPECT_EQ(bo.variable("score").at(0).integer, 7);
    const std::array pick{
        sortie_value{.name = "share", .integer = 2, .type = SORTIE_TYPE_INTEGER},
        sortie_value{.name = "at", .position = {1, 2, 3}, .type = SORTIE_TYPE_POSITION}};
    ASSERT_EQ(sortie_send_message(ada.client, "pick", pick.data(), 2, sizeof pick[0]), SORTIE_OK);
    ASSERT_TRUE(run_until([&] { return bo.first(SORTIE_EVENT_MESSAGE).has_value(); }));
    const auto events = list_of<sortie_event>(sortie_get_events, bo.client);
    ASSERT_STREQ(events.back().name, "picked");
    const auto fields = list_of<sortie_value>(sortie_get_fields, bo.client, events.size() - 1);
    ASSERT_EQ(fields.size(), 3U);
    EXPECT_EQ(fields[0].position.z, 3);
    EXPECT_STREQ(fields[1].name, "by");
    EXPECT_EQ(fields[1].integer, ada.status.agent);
    EXPECT_EQ(fields[2].number, 2);

    run(10);
    EXPECT_STREQ(ada.variable("picks", ada.status.player).at(1).text, "blue");
    EXPECT_TRUE(bo.variable("picks", ada.status.player).empty());

    EXPECT_EQ(sortie_send_message(ada.client, "order", pick.data(), 1, sizeof pick[0]),
              SORTIE_ERROR_ARGUMENT);
    EXPECT_THAT(sortie_last_error(), HasSubstr("no field 'share'"));
    const sortie_value wrong{.name = "what", .type = SORTIE_TYPE_BOOL};
    EXPECT_LT(sortie_send_message(ada.client, "order", &wrong, 1, sizeof wrong), 0);
    EXPECT_THAT(sortie_last_error(), HasSubstr("the field 'what' must be"));
    EXPECT_LT(sortie_get_variable(ada.client, "scor", 0, nullptr, 0, sizeof wrong), 0);
    EXPECT_THAT(sortie_last_error(), HasSubstr("'scor'"));
}

TEST_F(CApiHud, ChatComesWithItsSpeaker) {
    connect(bo, {.host = host});
    EXPECT_EQ(sortie_send_chat(bo.client, "too soon"), SORTIE_ERROR_STATE);
    ASSERT_TRUE(run_until([&] { return bo.status.agent != 0; }));
    EXPECT_EQ(sortie_send_chat(ada.client, "two\nlines"), SORTIE_ERROR_ARGUMENT);
    ASSERT_EQ(sortie_send_chat(ada.client, "hello"), SORTIE_OK);
    ASSERT_TRUE(run_until([&] { return bo.first(SORTIE_EVENT_CHAT).has_value(); }));
    const Seated::Event line = bo.first(SORTIE_EVENT_CHAT).value_or(Seated::Event{});
    EXPECT_EQ(line.its_name + ": " + line.its_text, "Ada: hello");
    EXPECT_EQ(line.subject_seat, ada.status.seat);
}

TEST_F(CApiHud, TheLevelAndTheDefinitionsCanBeRead) {
    const auto floor = list_of<sortie_triangle>(sortie_get_triangles, ada.client, 0, 0);
    ASSERT_EQ(floor.size(), 2U);
    EXPECT_EQ(std::abs(floor[0].a.x), 20);
    EXPECT_EQ(ada.entity(SORTIE_ENTITY_WALL, "fence").health, 1);
    const sortie_entity lift = ada.entity(SORTIE_ENTITY_MOVER, "lift");
    EXPECT_TRUE(
        list_of<sortie_triangle>(sortie_get_triangles, ada.client, lift.kind, lift.id).empty());
    EXPECT_TRUE(run_until([&] { return ada.entity(lift.kind, "lift").position.y > 2; }));

    const auto json = [&](std::int32_t what) {
        const char* text = nullptr;
        EXPECT_GT(sortie_get_json(ada.client, what, &text), 0);
        return nlohmann::json::parse(text);
    };
    const nlohmann::json pack = json(SORTIE_JSON_PACK);
    EXPECT_EQ(pack.at("weapon").at("rifle").at("magazine"), 30);
    EXPECT_EQ(pack.at("weapon").at("beam").at("heat").at("per_shot"), 0.3);
    EXPECT_EQ(pack.at("agent").at("diver").at("weapons").at(1), "beam");
    EXPECT_EQ(pack.at("variable").at("score").at("default"), 7);
    EXPECT_EQ(pack.at("message").at("order").at("fields").at("what"), "text");
    EXPECT_EQ(pack.at("projectile").at("bullet").at("speed"), 50) << "a default is filled in";
    EXPECT_THAT(json(SORTIE_JSON_MARKERS).dump(), HasSubstr(R"("to":[8,4,8])"));
}

}  // namespace
}  // namespace sortie::testing
