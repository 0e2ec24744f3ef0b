#include "sim/match.hpp"

#include "shared/core/hash.hpp"
#include "sim/agents/lifecycle.hpp"
#include "sim/furnish/populate.hpp"

namespace sortie {

Match::Match(std::shared_ptr<const Stage> stage, const MatchSetup& setup)
    : Match(std::move(stage), World{}) {
    world_.now = setup.start_tick;
    for_each_field<Streams>([&](std::string_view name, auto stream) {
        world_.random.*stream = Random::stream(setup.seed, name);
    });
    world_.seats.list.resize(setup.seats);
    world_.seats.respawns_left = stage_->content.match.respawns;
    populate(world_, *stage_, caches_.nav, Random::stream(setup.seed, "furnish"));
}

Match::Match(std::shared_ptr<const Stage> stage, World world)
    : stage_(std::move(stage)), caches_(*stage_), world_(std::move(world)) {}

std::uint64_t Match::hash() const {
    return hash_of(world_);
}

EntityId Match::spawn(const SpawnRequest& request) {
    return spawn_agent(world_, request, caches_.nav, *stage_);
}

}  // namespace sortie
