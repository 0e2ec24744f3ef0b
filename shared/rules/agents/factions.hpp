#pragma once

#include "shared/core/flags.hpp"
#include "shared/rules/agents/identity.hpp"

namespace sortie {

inline constexpr std::size_t max_factions = 256;

/// A relation holds both ways, whichever of the two factions states it.
struct FactionDef {
    /// The factions that it fights. A relation holds both ways, whichever faction states it.
    std::vector<Name> hostile_to;
    /// The factions that are on its side. It is neutral to those that are neither hostile nor
    /// allied.
    std::vector<Name> allied_with;
};
SORTIE_FIELDS(FactionDef, hostile_to, allied_with);

enum class Relation : std::uint8_t { neutral, allied, hostile };

/// How each faction stands to each other.
class Relations {
public:
    /// Each is allied with itself, the players and the enemies are hostile, and the rest are
    /// neutral.
    Relations() : Relations(0) {}
    explicit Relations(std::size_t pack_factions)
        : count_(Faction::first_of_pack + pack_factions), table_(count_ * count_) {
        for (std::uint16_t raw = 1; std::cmp_less(raw, count_); ++raw)
            set({raw}, {raw}, Relation::allied);
        set(Faction::of(Team::players), Faction::of(Team::enemies), Relation::hostile);
    }

    /// Every faction's number is below this.
    std::size_t count() const { return count_; }
    Relation between(Faction one, Faction other) const {
        return table_[one.raw * count_ + other.raw];
    }
    void set(Faction one, Faction other, Relation relation) {
        table_[one.raw * count_ + other.raw] = table_[other.raw * count_ + one.raw] = relation;
    }

private:
    std::size_t count_;
    std::vector<Relation> table_;
};

/// What something can be to whoever made a blast, an area or a fire. To one that no one made, every
/// agent is a neutral.
SORTIE_ENUM(Affected, self, allies, enemies, neutrals, props);
using Affects = Flags<Affected>;

inline constexpr Affects everything{(1U << enum_names<Affected>.size()) - 1};
inline constexpr Affects only_enemies = Affects::of({Affected::enemies});

constexpr Affected affected_as(Relation relation) {
    if (relation == Relation::neutral) return Affected::neutrals;
    return relation == Relation::allied ? Affected::allies : Affected::enemies;
}

}  // namespace sortie
