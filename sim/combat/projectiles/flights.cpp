#include "sim/combat/projectiles/flights.hpp"

#include "shared/core/hash.hpp"

namespace sortie {
namespace {

/// Beyond any level, and the farthest that a projectile can fly from one.
constexpr float map_offset = 262'144;

/// Truncation rounds down once the coordinate is positive, and unlike floor it vectorises.
std::uint32_t column(float x) {
    return static_cast<std::uint32_t>(static_cast<std::int32_t>(x + map_offset));
}

std::uint32_t cell_at(std::uint32_t x, std::uint32_t z, unsigned side_bits) {
    const std::uint32_t last = (1U << side_bits) - 1;
    return (z & last) << side_bits | (x & last);
}

/// The later factions share a bit, which only sends more projectiles on to an exact test.
std::uint8_t bit_of(Faction faction) {
    return static_cast<std::uint8_t>(1U << std::min(faction.raw - 1, 6));
}

}  // namespace

void Flights::catch_up(const ProjectilePool& pool, const Stage& stage, Tick now) {
    const Content& content = stage.content;
    const std::size_t known = age_.size();
    for_each_array([&](auto& array) { array.resize(pool.live.size()); });
    for (std::size_t slot = known; slot < pool.live.size(); ++slot) {
        const Launch& launch = pool.live[slot].launch;
        const ProjectileDef& def = content.projectile[launch.def];
        const Flight flight = Flight::of(launch, def, content.match);
        details_[slot] = {flight};
        hashes_[slot] = hash_fixed(pool.live[slot]);
        x_[slot] = flight.origin.x;
        z_[slot] = flight.origin.z;
        vx_[slot] = flight.velocity.x;
        vz_[slot] = flight.velocity.z;
        const auto age = static_cast<Ticks>(now - pool.live[slot].tick);
        age_[slot] = static_cast<float>(age);
        if (!def.hitscan && !def.is_curved() && age >= 0)
            look_ahead(slot, age, def, stage.collision);

        const float half_sweep = length(flat(flight.velocity)) * Flight::sweep_ticks / 2;
        prey_[slot] = bit_of(Faction::of(Team::world));
        if (half_sweep + flight.radius > reach || launch.rewind > 0 || def.is_curved())
            prey_[slot] |= everywhere;
        for (Faction faction{1}; std::cmp_less(faction.raw, content.match.relations.value.count());
             ++faction.raw) {
            if (can_hit(launch.owner, faction, content.match)) prey_[slot] |= bit_of(faction);
        }
    }
}

void Flights::mark(const SpatialGrid& things, Faction faction, float overhang) {
    constexpr float rounding = 0.1F;
    const std::uint8_t bit = bit_of(faction);
    const auto reads_the_mark = [&](std::uint8_t prey) {
        return (prey & (everywhere | bit)) == bit;
    };
    if (things.all().empty() || std::ranges::none_of(prey_, reads_the_mark)) return;

    std::uint8_t* const threats = threats_.data();
    const unsigned side_bits = side_bits_;
    for (const auto& [id, body] : things.all()) {
        const float extent = body.radius + overhang + reach + rounding;
        const std::uint32_t first_x = column(body.foot.x - extent);
        const std::uint32_t last_x = column(body.foot.x + extent);
        const std::uint32_t last_z = column(body.foot.z + extent);
        for (std::uint32_t z = column(body.foot.z - extent); z <= last_z; ++z) {
            for (std::uint32_t x = first_x; x <= last_x; ++x)
                threats[cell_at(x, z, side_bits)] |= bit;
        }
    }
}

std::span<const std::uint32_t> Flights::sift(const Crowd& crowd, const SpatialGrid& props,
                                             float overhang) {
    const auto count = static_cast<std::uint32_t>(age_.size());
    if (count == 0) return {};
    // A few projectiles do not repay the clearing of a large map.
    const unsigned side_bits = side_bits_ = count < 256 ? 6 : 7;
    threats_.assign(std::size_t{1} << 2 * side_bits, everywhere);
    for (const Faction faction : crowd.factions()) mark(crowd[faction], faction, overhang);
    mark(props, Faction::of(Team::world), 0);

    for (std::size_t i = 0; i < count; ++i) {
        const float middle = age_[i] + Flight::sweep_ticks / 2;
        cell_[i] =
            cell_at(column(x_[i] + vx_[i] * middle), column(z_[i] + vz_[i] * middle), side_bits);
    }
    // A slot is written every time and kept only sometimes, which spares a branch that cannot be
    // predicted.
    sifted_.resize(count);
    std::uint32_t* const sifted = sifted_.data();
    std::size_t kept = 0;
    for (std::uint32_t slot = count; slot-- > 0;) {
        sifted[kept] = slot;
        kept += static_cast<unsigned>(near_targets(slot)) | static_cast<unsigned>(near_level(slot));
    }
    return std::span{sifted_}.first(kept);
}

void Flights::look_ahead(std::uint32_t slot, Ticks age, const ProjectileDef& def,
                         const Collision& level) {
    const ClearFlight clearing = details_[slot].flight.look_ahead(age, def.life.ticks, level);
    clear_until_[slot] = static_cast<float>(std::min(clearing.until, def.life.ticks - 1));
    details_[slot].suspects = clearing.suspects;
}

void Flights::remove(std::uint32_t slot) {
    for_each_array([&](auto& array) {
        array[slot] = array.back();
        array.pop_back();
    });
}

void Flights::grow_older() {
    for (float& age : age_) age += 1;
}

}  // namespace sortie
