#pragma once

#include <map>

#include "shared/client/controls.hpp"
#include "sim/match.hpp"
#include "tests/harness/stages.hpp"

namespace sortie::testing {

/// Sets a scene and drives the real step. Half way through every run it saves the world and loads
/// it into a fresh match, and fails the test unless the two go on to the same hashes.
class Scenario {
public:
    /// The arguments are those of stage_of.
    explicit Scenario(std::string_view toml = "", Mesh mesh = open_floor(),
                      std::vector<Marker> markers = {});
    explicit Scenario(const std::shared_ptr<const Stage>& stage,
                      const MatchSetup& setup = {.seats = 8});

    /// Takes the next seat, and is driven by `controls`.
    EntityId add_player(Vec3 position);
    /// Joins the next seat by a command, and runs the tick in which its agent appears.
    EntityId join(std::string_view name = "", std::uint16_t loadout = 0);
    EntityId add_enemy(std::string_view agent, Vec3 position);
    /// Held until they are changed.
    Controls& controls(EntityId player);
    void aim(EntityId player, Vec3 target);
    /// Goes into the next tick, before the players' inputs.
    void command(const Command& command) { commands_.push_back(command); }
    /// It makes its first sweep in the next tick.
    void launch(std::string_view projectile, Vec3 from, Vec3 towards, EntityId owner = {});

    void run(Ticks ticks);
    /// Gives the number of ticks run. It fails the test if `limit` passes first.
    Ticks run_until(const std::function<bool()>& done, Ticks limit);

    const World& world() const { return match_.world(); }
    World& edit() { return match_.edit(); }
    const Match& match() const { return match_; }
    const Stage& stage() const { return *match_.stage(); }
    /// Every event so far.
    const Events& log() const { return log_; }

    bool alive(EntityId id) const { return world().agents.contains(id); }
    bool burning(EntityId id) const { return world().fires.contains(id); }
    const Body& body(EntityId id) const { return world().bodies.at(id); }
    Vec3 position(EntityId id) const { return body(id).position; }
    float health(EntityId id) const { return world().health.at(id).points; }
    const Arsenal& arsenal(EntityId id) const { return world().arsenals.at(id); }
    bool has(EntityId id, StandardStatus status) const {
        return world().conditions.at(id).has(status);
    }
    std::ptrdiff_t cues(CueKind kind) const {
        return std::ranges::count(log_.cue, kind, &Cue::kind);
    }
    EntityId killer_of(EntityId victim) const;
    /// Hits the agent in the next tick, from one metre along `side`.
    void strike(EntityId target, std::string_view projectile, Vec3 side = {-1, 0, 0},
                EntityId owner = {});

private:
    void step(std::optional<Match>& restored);
    Match restore() const;

    Match match_;
    std::map<std::uint8_t, Controls> controls_;
    std::vector<Command> commands_;
    Events log_;
};

}  // namespace sortie::testing
