#pragma once

#include <map>
#include <memory>

#include "shared/client/client.hpp"
#include "shared/core/random.hpp"
#include "shared/rules/mode/errand.hpp"
#include "tools/bots/bot_abilities.hpp"
#include "tools/bots/walker.hpp"

namespace sortie {

/// The navmeshes of the levels that some bots on one thread are playing.
class BotMap {
public:
    NavQuery& nav_for(const std::shared_ptr<const ClientLevel>& level);

private:
    std::map<std::shared_ptr<const ClientLevel>, NavQuery> navs_;
};

/// Plays through a client, knowing only what that client shows.
class Bot {
public:
    Bot(std::shared_ptr<BotMap> map, std::uint64_t seed)
        : map_(std::move(map)), random_(Random::stream(seed, "bot")) {}

    /// Call it once for each of the client's ticks.
    Controls play(const Round& round);
    /// Sends those of the pack's messages for bots that are due. Call it as often as `play`.
    void send_messages(Client& client);

private:
    void move(const Round& round, std::span<const SeenAgent> agents, const SeenAgent* target,
              const std::optional<ErrandPlan>& errand, const SeenAgent* patient);
    NavQuery& nav_of(const Round& round);
    void take_link(const Round& round);
    bool holds_use(const Round& round, bool at_object);
    const SeenAgent* pick_target(const Round& round, std::span<const SeenAgent> agents);
    Vec3 pick_goal(const Round& round, const SeenAgent* target);
    void carry_out(const Attack& attack);
    bool wants_to_jump(const Round& round);

    std::shared_ptr<BotMap> map_;
    Random random_;
    Walker walker_;
    BotAbilities abilities_;
    // Its route was planned in this round, with these doors shut.
    std::uint32_t walker_round_ = 0;
    FixtureSet shut_;
    PolyRef ahead_ = 0;
    Ticks held_use_ = 0;
    Controls controls_;
    EntityId target_;
    Ticks until_look_ = 0;
    Ticks hindered_ = 0;
    float circling_ = 1;
    std::uint32_t messages_round_ = 0;
    std::vector<Tick>
        messages_due_;  // It has a tick of that round for each of the pack's messages.
};

}  // namespace sortie
