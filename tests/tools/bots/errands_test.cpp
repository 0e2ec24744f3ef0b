#include <set>

#include "../../server/hosted.hpp"
#include "tests/harness/scenario.hpp"

namespace sortie::testing {
namespace {

constexpr std::string_view errand_pack = R"(
    match.win_when_cleared = false
    objective.job.text = "Do it"
    agent.soldier = { weapons = ["gun"], health = { points = 100, bleed_out = 60, revive_time = 1 } }
    weapon.gun = { projectile = "bolt", interval = 0.2 }
    projectile.bolt = { speed = 100, damage = 10 }
    agent.statue = { senses.sight_range = 0, health.points = 1e6 }
    prop.battery = { width = 0.4, height = 0.4, depth = 0.4, mass = 5, carriable = true }
    prop.nest = { health = 100 }
    usable.lever = { hold = 1, uses = 1 }
    message.pick = { from = "client", fields.offer = "integer", bots = [{ offer = 1 }, { offer = 2 }], bot_interval = 0.5 }
    message.quiet = { from = "client" }
)";

constexpr Vec3 far_corner{15, 0, 15};

/// Players start west of a wall along x = 0, which has a door in its middle.
std::shared_ptr<const Stage> two_room_stage(std::vector<Marker> markers) {
    Mesh mesh = open_floor();
    add_block(mesh, {-0.5F, 0, -30}, {0.5F, 4, -1.5F});
    add_block(mesh, {-0.5F, 0, 1.5F}, {0.5F, 4, 30});
    markers.push_back({.kind = "player_spawn", .position = {-15, 0, 15}});
    return stage_of(errand_pack, std::move(mesh), std::move(markers));
}

/// Each test runs with two seats of autoplay, and again with two bots at 200 ms.
class Errands : public ::testing::TestWithParam<bool> {
protected:
    void start(std::vector<Marker> markers = {}) {
        if (GetParam()) {
            hosted_ = std::make_unique<Hosted>(two_room_stage(std::move(markers)));
            for (int i = 0; i < 2; ++i) hosted_->join_as_bot(round_trip(200ms, 10ms, 0.02F));
        } else {
            arena_ = std::make_unique<Scenario>(two_room_stage(std::move(markers)));
            for (std::uint8_t seat = 0; seat < 2; ++seat)
                arena_->command({CommandKind::autoplay, seat});
        }
        run(1);
    }

    World& world() { return arena_ ? arena_->edit() : hosted_->match().edit(); }
    EntityId player(std::size_t seat) { return world().seats.list.at(seat).agent; }
    float gap(std::size_t seat, Vec3 point) {
        return distance(world().bodies.at(player(seat)).position, point);
    }

    void set_task(ObjectiveTask task, EntityId subject, Vec3 position, float radius) {
        world().scripts.objectives = {{.task = task,
                                       .subject = subject,
                                       .position = Point::of(position),
                                       .radius = Fixed<8>::of(radius)}};
    }

    bool within(int seconds, const std::function<bool()>& done) {
        if (hosted_) return hosted_->game.run_until(done, std::chrono::seconds{seconds});
        const Tick end = world().now + Tick{60} * seconds;
        arena_->run_until([&] { return done() || world().now == end; }, 60 * seconds);
        return done();
    }
    void run(int seconds) {
        within(seconds, [] { return false; });
    }

    static Marker statue(Vec3 position) {
        return {.kind = "enemy", .definition = "statue", .position = position};
    }
    float statue_health() {
        for (const auto& [id, agent] : world().agents) {
            if (agent.team == Team::enemies) return world().health.at(id).points;
        }
        return 0;
    }

private:
    std::unique_ptr<Scenario> arena_;
    std::unique_ptr<Hosted> hosted_;
};

TEST_P(Errands, TheyLeaveAFightToHoldAZoneAndFightFromThere) {
    start({statue({-20, 0, 0})});
    const Vec3 zone{10, 0, 0};
    set_task(ObjectiveTask::hold, {}, zone, 4);
    ASSERT_TRUE(within(20, [&] { return gap(0, zone) < 3 && gap(1, zone) < 3; }));
    const float before = statue_health();
    EXPECT_FALSE(within(15, [&] { return gap(0, zone) > 4 || gap(1, zone) > 4; }));
    EXPECT_LT(statue_health(), before);
}

TEST_P(Errands, TheyUseAnObjectUnderTheEyesOfAnEnemy) {
    start({statue({20, 0, 5}),
           {.kind = "usable", .definition = "lever", .position = far_corner + up(1)}});
    const EntityId lever = world().usables.ids()[0];
    set_task(ObjectiveTask::use, lever, far_corner, 1);
    EXPECT_TRUE(within(25, [&] { return world().usables.at(lever).uses == 1; }));
}

TEST_P(Errands, TheyDestroyAPropThatIsOutOfSight) {
    start({{.kind = "prop", .definition = "nest", .position = far_corner}});
    const EntityId nest = world().props.ids()[0];
    set_task(ObjectiveTask::destroy, nest, far_corner, 1);
    EXPECT_TRUE(within(25, [&] { return !world().props.contains(nest); }));
}

TEST_P(Errands, TheyLeaveOneEnemyToDestroyAnother) {
    start({statue({-25, 0, 25}), {.kind = "enemy", .definition = "dummy", .position = far_corner}});
    const EntityId nest = world().story.placed.at(1).entity;
    ASSERT_TRUE(world().agents.contains(nest));
    set_task(ObjectiveTask::destroy, nest, far_corner, 1);
    EXPECT_TRUE(within(25, [&] { return !world().agents.contains(nest); }));
}

TEST_P(Errands, OneCarriesAPropWithoutLettingGoAndTheOtherGoesAlong) {
    start({statue({10, 0, -10}),
           {.kind = "prop", .definition = "battery", .position = {-15, 0, -15}}});
    const EntityId battery = world().props.ids()[0];
    const auto load = [&] { return world().props.at(battery); };
    set_task(ObjectiveTask::carry, battery, far_corner, 1.5F);
    ASSERT_TRUE(within(20, [&] { return static_cast<bool>(load().carrier); }));
    const EntityId carrier = load().carrier;
    const float before = statue_health();
    ASSERT_TRUE(within(25, [&] {
        return load().carrier != carrier || distance(load().position, far_corner) < 1.5F;
    }));
    EXPECT_EQ(load().carrier, carrier);
    EXPECT_LT(statue_health(), before);
    EXPECT_TRUE(within(3, [&] { return std::max(gap(0, far_corner), gap(1, far_corner)) < 8; }));
}

TEST_P(Errands, RevivingComesFirst) {
    start();
    set_task(ObjectiveTask::hold, {}, far_corner, 3);
    world().health.at(player(0)) = {.bleeding = 3600};
    EXPECT_TRUE(within(10, [&] { return !world().health.at(player(0)).downed(); }));
    EXPECT_TRUE(within(20, [&] { return gap(0, far_corner) < 3 && gap(1, far_corner) < 3; }));
}

INSTANTIATE_TEST_SUITE_P(Both, Errands, ::testing::Bool(),
                         [](const auto& run) { return run.param ? "Bots" : "Autoplay"; });

TEST(Errand, AnAlliedNpcDoesNotFollowIt) {
    Match match{two_room_stage({}), MatchSetup{}};
    const Vec3 post{-10, 0, 0};
    const EntityId ally = match.spawn({match.content().match.player, Team::players, post});
    match.edit().scripts.objectives = {{.task = ObjectiveTask::hold,
                                        .position = Point::of(far_corner),
                                        .radius = Fixed<8>::of(3)}};
    const std::array seat{Command{CommandKind::autoplay, 0}};
    match.step(seat);
    for (int tick = 0; tick < 900; ++tick) match.step({});
    EXPECT_LT(
        distance(match.world().bodies.at(match.world().seats.list[0].agent).position, far_corner),
        3);
    EXPECT_LT(match.world().bodies.at(ally).position.x, 0);
}

TEST(BotMessages, ABotSendsOneOfThePacksPayloadsAtEachInterval) {
    std::map<Tick, std::vector<GameMessage>> taken;
    const auto note_messages = [&](const Match& match) {
        if (const auto& sent = match.events().client_message; !sent.empty())
            taken[match.world().now] = {sent.begin(), sent.end()};
    };
    Hosted hosted{two_room_stage({}), {.after_step = note_messages}};
    hosted.join_as_bot();
    hosted.game.run(10s);
    std::set<Bytes> payloads;
    for (const auto& [tick, messages] : taken) {
        ASSERT_EQ(messages.size(), 1);
        EXPECT_EQ(hosted.match().content().message.name(messages[0].def), "pick");
        payloads.insert(messages[0].payload);
    }
    EXPECT_THAT(taken.size(), ::testing::AllOf(::testing::Ge(17), ::testing::Le(20)));
    EXPECT_EQ(payloads.size(), 2);
}

}  // namespace
}  // namespace sortie::testing
