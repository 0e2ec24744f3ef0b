#include "sim/match.hpp"

#include "shared/core/prefetch.hpp"
#include "sim/mode/checkpoints.hpp"
#include "sim/mode/spawning.hpp"
#include "sim/state/world_hash.hpp"

namespace sortie {

Match::Match(const std::shared_ptr<const Stage>& stage, const MatchSetup& setup)
    : Match(stage,
            World{.now = setup.start_tick,
                  .run = {.seed = setup.seed, .began = setup.start_tick, .level = stage->id}}) {
    resumed_ = false;
    for_each_field<Streams>([&](std::string_view name, auto stream) {
        world_.random.*stream = Random::stream(setup.seed, name);
    });
    const MatchRules& rules = content().match;
    world_.run.difficulty = setup.difficulty || !rules.difficulty
                                ? setup.difficulty
                                : MaybeId<DifficultyDef>::of(*rules.difficulty);
    world_.run.restarts_left = rules.restarts;
    world_.seats.list.resize(setup.seats);
    for (const std::string& param : setup.params) {
        if (setup.params.size() > max_params || param.size() > max_param_bytes)
            throw InputError{"a match takes at most {} params, of {} bytes each", max_params,
                             max_param_bytes};
        world_.scripts.variables.set_param(param, content());
        world_.run.params.push_back(to_bytes(as_bytes(param)));
    }
    build_scene(world_, caches_.nav, *stage_);
    take_fixtures();
}

Match::Match(const std::shared_ptr<const Stage>& stage, World world)
    : stage_(std::make_shared<Stage>(stage->campaign, world.run.level)),
      caches_(*stage_),
      world_(std::move(world)) {
    take_fixtures();
}

Match::Match(Match&& other) noexcept = default;
Match& Match::operator=(Match&& other) noexcept = default;
Match::~Match() = default;

void Match::step(std::span<const Command> commands, const PhaseObserver& observer,
                 const HandlerObserver& handler_observer) {
    // A caller may have set a scene since the last tick.
    take_fixtures();
    stage_->collision.pose(world_.now + 1);
    sortie::step(world_, events_, caches_, *stage_, commands, observer, handler_observer);
    take_fixtures();
    if (events_.scene_change.empty()) return;

    const SceneChange change = events_.scene_change.front();
    if (!change.restart) {
        stage_ = std::make_shared<Stage>(stage_->campaign, change.level);
        leave_for(world_, change.level, content());
    }
    world_.scripts.restarted = change.restart;
    restart();
    events_.mark(change.restart ? CueKind::restarted : CueKind::level_entered, {}, {});
}

void Match::restart() {
    stage_->collision = stage_->map.collision;
    caches_ = Caches{*stage_};
    build_scene(world_, caches_.nav, *stage_);
    take_fixtures();
}

void Match::take_fixtures() {
    Collision& collision = stage_->collision;
    collision.shut(world_.story.plot.shut);
    collision.set_motions(world_.movers.rows());
    collision.pose(world_.now);
    caches_.nav.shut(world_.story.plot.shut);
}

std::uint64_t Match::hash() const {
    return hash_world(world_, {caches_.flights.hashes(), caches_.frame_hashes});
}

EntityId Match::spawn(const SpawnRequest& request) {
    return spawn_agent(world_, request, caches_.nav, *stage_);
}

void Match::prefetch(int wave) const {
    prefetch_owned(wave, world_, stage_, caches_.crowd, caches_.flights, caches_.scenery,
                   caches_.props.grid, caches_.props.indexed);
}

}  // namespace sortie
