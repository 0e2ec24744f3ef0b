// Clients join, leave, stall and trickle inputs at random. The judge sees only the agents, as other
// players would, and knows nothing of how seats keep their state.

#include <map>

#include <gtest/gtest.h>

#include "sim/match.hpp"
#include "tests/harness/stages.hpp"

namespace sortie::testing {
namespace {

constexpr std::string_view unruly_pack = R"(
    match = { respawns = 1000, respawn_delay = 0.5, input_patience = 0.5 }
    agent.soldier = { weapons = ["gun"], health = { points = 100, bleed_out = 2 } }
    weapon.gun = { projectile = "blank", magazine = 10, reserve = 30, reload_time = 0.5 }
    weapon.bow = { projectile = "blank", magazine = 20, reserve = 20, reload_time = 0.5 }
    projectile = { blank.damage = 0, sting.damage = 35 }
    loadout.archer.weapons = ["bow"]
)";
constexpr int unruly_clients = 3;
constexpr int unruly_seats = 6;
/// A jump takes 40 ticks and patience is 30. The inputs of the jump earn back a tenth of their
/// number.
constexpr int longest_in_the_air = 40 + 30 + 4;

struct Holdings {
    Vec3 position;
    float health = 0;
    std::int32_t rounds = 0;
    int in_the_air = 0;

    bool is_no_more_than(const Holdings& earlier) const {
        return health <= earlier.health && rounds <= earlier.rounds;
    }
};

/// Every agent must continue one that was seen before, or use up a life.
class FairnessJudge {
public:
    void observe(const Match& match) {
        const World& world = match.world();
        for (const Death& death : match.events().death) {
            present_.erase(death.victim.entity);
            ++deaths;
        }
        count_lives(world, std::ssize(match.events().death));
        for (auto known = present_.begin(); known != present_.end();) {
            const bool left = !world.agents.contains(known->first);
            if (left) absent_.push_back(known->second);
            known = left ? present_.erase(known) : std::next(known);
        }
        for (const EntityId id : world.agents.ids()) observe(world, id);
    }

    int deaths = 0;
    int returns = 0;
    int most_in_the_air = 0;

private:
    /// One who bleeds out while away dies unseen, and uses a life only when someone comes back.
    void count_lives(const World& world, std::ptrdiff_t seen_to_die) {
        const int used = 1000 - world.seats.respawns_left;
        EXPECT_GE(used - lives_used_, seen_to_die);
        EXPECT_LE(used, world.score.deaths);
        EXPECT_LE(world.score.deaths - deaths, std::ssize(absent_));
        unused_lives_ += used - lives_used_;
        lives_used_ = used;
    }

    void observe(const World& world, EntityId id) {
        const Gear& gear = world.arsenals.at(id).slots[0];
        const Body& body = world.bodies.at(id);
        Holdings now{body.position, world.health.at(id).points, gear.loaded + gear.reserve};
        const Holdings before = present_.contains(id) ? present_[id] : account_for(now);
        EXPECT_TRUE(now.is_no_more_than(before));
        now.in_the_air = body.grounded ? 0 : before.in_the_air + 1;
        most_in_the_air = std::max(most_in_the_air, now.in_the_air);
        present_[id] = now;
    }

    Holdings account_for(const Holdings& arrival) {
        const auto gap = [&](const Holdings& left) {
            return arrival.is_no_more_than(left) ? distance(arrival.position, left.position)
                                                 : Box::huge;
        };
        // An agent moves for one more tick as its player leaves.
        const auto nearest = std::ranges::min_element(absent_, {}, gap);
        if (nearest == absent_.end() || gap(*nearest) > 0.2F) {
            EXPECT_GE(--unused_lives_, 0);
            return arrival;
        }
        const Holdings left = *nearest;
        absent_.erase(nearest);
        ++returns;
        return left;
    }

    std::map<EntityId, Holdings> present_;
    std::vector<Holdings> absent_;
    int lives_used_ = 0;
    int unused_lives_ = unruly_clients;
};

class UnrulyClient {
public:
    void act(const World& world, Random& random, std::vector<Command>& commands) {
        if (!seat_) {
            if (random.chance(0.1F)) join(free_seat(world, random, commands), random, commands);
            return;
        }
        const std::uint8_t seat = *seat_;
        if (random.chance(0.005F)) join(seat, random, commands);
        if (random.chance(0.01F)) {
            commands.push_back({CommandKind::leave, seat});
            seat_.reset();
            return;
        }
        constexpr std::array intervals{1, 1, 1, 2, 7, 21, 30, 200};
        if (random.chance(0.02F)) interval_ = intervals.at(random.below(intervals.size()));
        if (world.now % interval_ == 0)
            commands.push_back({CommandKind::input, seat, input(world, seat, random)});
    }

private:
    static std::uint8_t free_seat(const World& world, Random& random,
                                  const std::vector<Command>& commands) {
        while (true) {
            const auto seat = static_cast<std::uint8_t>(random.below(unruly_seats));
            if (world.seats.list[seat].control == Control::empty &&
                std::ranges::count(commands, seat, &Command::seat) == 0)
                return seat;
        }
    }

    static Input input(const World& world, std::uint8_t seat, Random& random) {
        const Body* body = world.bodies.find(world.seats.list[seat].agent);
        const Vec3 position = body ? body->position : Vec3{};
        const auto towards_middle = [&](float offset) {
            return static_cast<std::int8_t>(random.between(0, 100) * (offset > 0 ? -1.0F : 1.0F));
        };
        return {.view_tick = world.now,
                .move_x = towards_middle(position.x - 4.0F * static_cast<float>(seat)),
                .move_z = towards_middle(position.z),
                .jump = random.chance(0.3F),
                .fire = random.chance(0.3F)};
    }

    void join(std::uint8_t seat, Random& random, std::vector<Command>& commands) {
        const auto name = static_cast<std::uint8_t>('a' + random.below(8));
        const auto loadout = static_cast<std::uint16_t>(random.below(2));
        commands.push_back({CommandKind::join, seat, {}, loadout, {}, {name}});
        seat_ = seat;
    }

    std::optional<std::uint8_t> seat_;
    int interval_ = 1;
};

void sting_someone(Match& match, Random& random) {
    const World& world = match.world();
    if (world.bodies.empty() || !random.chance(0.02F)) return;
    const Vec3 feet = world.bodies.rows()[random.below(world.bodies.size())].position;
    match.edit().projectiles.add({.origin = Point::of(feet + up(1)),
                                  .speed = Fixed<16>::of(50),
                                  .def = match.content().projectile.require("sting", "")},
                                 match.content().match, world.now + 1);
}

TEST(Fairness, NoTimingOfJoinsLeavesAndInputsGainsHealthAmmunitionLivesOrTimeInTheAir) {
    const auto stage = stage_of(unruly_pack, open_floor(), {{.kind = "player_spawn"}});
    for (std::uint64_t seed = 1; seed <= 12; ++seed) {
        Match match{stage, MatchSetup{.seed = seed, .seats = unruly_seats}};
        Random random{seed};
        std::array<UnrulyClient, unruly_clients> clients;
        FairnessJudge judge;
        while (match.world().now < 4000) {
            std::vector<Command> commands;
            for (UnrulyClient& client : clients) client.act(match.world(), random, commands);
            sting_someone(match, random);
            match.step(commands);
            judge.observe(match);
            ASSERT_FALSE(HasFailure()) << "seed " << seed << ", tick " << match.world().now;
        }
        EXPECT_LE(judge.most_in_the_air, longest_in_the_air) << seed;
        EXPECT_GT(judge.most_in_the_air, 60) << seed;
        EXPECT_GT(judge.deaths, 5) << seed;
        EXPECT_GT(judge.returns, 50) << seed;
    }
}

}  // namespace
}  // namespace sortie::testing
