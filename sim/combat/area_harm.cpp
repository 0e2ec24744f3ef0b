#include "sim/combat/area_harm.hpp"

#include <utility>

namespace sortie {
namespace {

bool are_like_blows(const Damage& one, const Damage& other) {
    return one.type == other.type && one.amount == other.amount && one.effects == other.effects &&
           one.projectile == other.projectile &&
           faction_of(one.source) == faction_of(other.source) &&
           one.source.means == other.source.means && one.source.team == other.source.team &&
           one.source.record == other.source.record;
}

}  // namespace

void AreaHarm::clear() {
    for (const std::uint32_t slot : touched_slots_) {
        by_slot_[slot].blows.clear();
        by_slot_[slot].sparked = false;
    }
    touched_slots_.clear();
}

AreaHarm::Target& AreaHarm::target_of(EntityId id) {
    if (id.slot() >= by_slot_.size()) by_slot_.resize(std::size_t{id.slot()} + 1);
    Target& target = by_slot_[id.slot()];
    if (target.blows.empty() && !target.sparked) touched_slots_.push_back(id.slot());
    return target;
}

void AreaHarm::hurt(Events& events, const Damage& blow) {
    std::vector<std::size_t>& blows = target_of(blow.target).blows;
    for (std::size_t i = most_separate_blows; i < blows.size(); ++i) {
        Damage& merged = events.damage[blows[i]];
        if (!are_like_blows(merged, blow)) continue;
        merged.share += blow.share;
        ++merged.blows;
        return;
    }
    blows.push_back(events.damage.size());
    events.damage.push_back(blow);
}

void AreaHarm::light(Events& events, EntityId host, const Identity& igniter) {
    if (!std::exchange(target_of(host).sparked, true))
        events.spark.push_back({.host = host, .igniter = igniter});
}

}  // namespace sortie
