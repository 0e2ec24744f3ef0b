#pragma once

#include "shared/content/definitions.hpp"
#include "shared/core/entity.hpp"
#include "shared/rules/maybe_id.hpp"

namespace sortie {

struct AgentDef;

struct AbilityDef;
struct WeaponDef;

/// The players' team has every seat, with the NPCs that belong to players or are allied with them.
/// It decides scoring and difficulty. Who fights whom is a matter of factions.
SORTIE_ENUM(Team, players, enemies, world);

constexpr Team opponents_of(Team team) {
    return team == Team::players ? Team::enemies : Team::players;
}

/// A side in the fighting. Each team has one of its own name, and a pack's own come after those.
struct Faction {
    using Definition = Faction;
    static constexpr std::uint16_t first_of_pack = enum_names<Team>.size() + 1;

    std::uint16_t raw = 0;  ///< Zero stands for that of the agent's team.

    static constexpr Faction of(Team team) {
        return {static_cast<std::uint16_t>(to_number(team) + 1)};
    }
    constexpr explicit operator bool() const { return raw != 0; }
    friend constexpr auto operator<=>(Faction, Faction) = default;
};

/// Takes anything that has a team and a faction. The result is never zero.
constexpr Faction faction_of(const auto& member) {
    return member.faction ? member.faction : Faction::of(member.team);
}
constexpr Faction faction_of(Faction faction) {
    return faction;
}

/// The weapon or the ability with which something was done, or neither.
struct Means {
    using Definition = Means;

    /// One more than a weapon's id. Abilities' ids come after all of those.
    std::uint16_t raw = 0;

    static constexpr Means of(MaybeId<WeaponDef> weapon) { return {weapon.raw}; }
    static constexpr Means of(DefId<AbilityDef> ability) {
        return {static_cast<std::uint16_t>(max_definitions + 1 + ability.raw)};
    }
    constexpr MaybeId<WeaponDef> weapon() const {
        return {raw <= max_definitions ? raw : std::uint16_t{0}};
    }
    constexpr MaybeId<AbilityDef> ability() const {
        return {static_cast<std::uint16_t>(raw > max_definitions ? raw - max_definitions : 0)};
    }
    friend constexpr bool operator==(Means, Means) = default;
};

inline constexpr std::uint8_t no_seat = 255;

/// Names one player's record in a match's roster. Zero names none.
using RecordKey = std::uint32_t;

/// Who an agent is. Shots and fires carry a copy, so that credit outlives the agent.
struct Identity {
    EntityId entity;
    DefId<AgentDef> def;
    Team team = Team::world;
    std::uint8_t seat = no_seat;
    RecordKey record = 0;  ///< This player has the credit, even once the seat has changed hands.
    Faction faction;
    Means means;  ///< Only a copy that carries credit has this.

    constexpr Identity with(Means used) const {
        Identity copy = *this;
        copy.means = used;
        return copy;
    }
};
SORTIE_FIELDS(Identity, entity, def, team, seat, record, faction, means);

}  // namespace sortie
