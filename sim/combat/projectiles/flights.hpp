#pragma once

#include "shared/core/prefetch.hpp"
#include "shared/rules/combat/projectiles/flight.hpp"
#include "sim/agents/crowd.hpp"
#include "sim/combat/projectiles/pool.hpp"
#include "sim/stage.hpp"

namespace sortie {

/// A cache of the pool's flights, as an array for each field, that picks out the few projectiles
/// which need an exact test in a tick.
///
/// The level never moves, so one look along a flight tells for how long it is clear. Agents move,
/// so each tick they mark the cells round them on a coarse map, and a projectile reads one cell.
class Flights {
public:
    /// Takes in whatever was added to the pool. A fresh cache takes in all of it.
    void catch_up(const ProjectilePool& pool, const Stage& stage, Tick now);

    /// The slots that may meet something or expire this tick, highest first. `overhang` is how far
    /// an agent's parts may stand out from its body.
    std::span<const std::uint32_t> sift(const Crowd& crowd, const SpatialGrid& props,
                                        float overhang);

    const Flight& flight(std::uint32_t slot) const { return details_[slot].flight; }
    /// Of the projectiles taken in so far. One never changes, so it is hashed only once.
    std::span<const std::uint64_t> hashes() const { return hashes_; }

    bool near_targets(std::uint32_t slot) const {
        return (threats_[cell_[slot]] & prey_[slot]) != 0;
    }
    bool near_level(std::uint32_t slot) const { return age_[slot] >= clear_until_[slot]; }
    const CandidateTriangles& suspects(std::uint32_t slot) const { return details_[slot].suspects; }
    /// Finds for how long a straight or ballistic one is clear of the level, from this age on.
    void look_ahead(std::uint32_t slot, Ticks age, const ProjectileDef& def,
                    const Collision& level);

    /// As the pool does it: the last takes its place.
    void remove(std::uint32_t slot);
    void prefetch_details(std::uint32_t slot) const { prefetch_whole(details_[slot]); }
    void grow_older();

    void prefetch(int wave) const {
        prefetch_owned(wave, details_, hashes_, x_, z_, vx_, vz_, age_, clear_until_, prey_, cell_,
                       threats_);
    }

private:
    static constexpr float reach = 0.75F;  // The longest half-sweep that one cell speaks for.
    static constexpr std::uint8_t everywhere =
        0x80;  // Marks each cell, for those that reach further.

    /// What only an exact test reads.
    struct Details {
        Flight flight;
        CandidateTriangles suspects;
    };

    void mark(const SpatialGrid& things, Faction faction, float overhang);

    template <class Visit>
    void for_each_array(const Visit& visit) {
        for (auto* array : {&x_, &z_, &vx_, &vz_, &age_, &clear_until_}) visit(*array);
        visit(details_);
        visit(hashes_);
        visit(prey_);
        visit(cell_);
    }

    std::vector<Details> details_;
    std::vector<std::uint64_t> hashes_;
    std::vector<float> x_, z_, vx_, vz_, age_, clear_until_;
    std::vector<std::uint8_t>
        prey_;  // A bit for each faction that it can hit; props are the world's.
    std::vector<std::uint32_t> cell_;    // Under the middle of this tick's sweep.
    std::vector<std::uint8_t> threats_;  // Its cells are a metre wide, and it wraps round.
    unsigned side_bits_ = 0;
    std::vector<std::uint32_t> sifted_;
};

}  // namespace sortie
