#pragma once

#include <vector>

#include "shared/core/bytes.hpp"
#include "shared/core/fields.hpp"
#include "shared/core/tick.hpp"
#include "shared/rules/agents/identity.hpp"
#include "sim/mode/variables.hpp"

namespace sortie {

/// One player's part in the match, over however many visits.
struct PlayerRecord {
    Bytes id;  ///< This comes from a join token, and is empty without one.
    Bytes name;
    std::uint8_t seat = 0;  ///< They held this seat last.
    bool human = false;     ///< This is false for autoplay that stands in for no one.
    Tick ticks_played = 0;
    Tick ticks_on_autoplay = 0;
    std::int64_t kills = 0;
    std::int64_t deaths = 0;
    std::int64_t revives = 0;
    std::int64_t shots = 0;
    std::int64_t hits = 0;
    float damage_dealt = 0;
    float damage_taken = 0;
    std::uint16_t generation = 0;  ///< This many players had its index in the roster before.
    MaybeId<LoadoutDef> loadout;   ///< A script chose this, so it outranks what a join asks for.
    Variables variables;
    float healing = 0;
    TimedStatuses perks;  ///< These are their statuses that last for the run.

    /// Gives the name, or one made from the seat for autoplay, which has none.
    std::string shown_name() const {
        return name.empty() ? (human ? "Player " : "Bot ") + std::to_string(seat + 1)
                            : std::string{as_text(name)};
    }
};
SORTIE_FIELDS(PlayerRecord, id, name, seat, human, ticks_played, ticks_on_autoplay, kills, deaths,
              revives, shots, hits, damage_dealt, damage_taken, generation, loadout, variables,
              healing, perks);

/// Who, and what, had a part in the match.
struct Roster {
    /// Past this number, a newcomer displaces the absent player who played least.
    static constexpr std::size_t most_players = 256;
    static constexpr std::size_t longest_text = 64;

    std::vector<PlayerRecord> players;
    bool by_autoplay = false;
    bool by_operator = false;
    bool difficulty_changed = false;
    std::int64_t displaced = 0;  ///< This counts the records that made room for others.

    /// Gives zero for an index that has no record.
    RecordKey key_of(std::size_t index) const {
        if (index >= players.size()) return 0;
        return RecordKey{players[index].generation} << 16U | static_cast<RecordKey>(index + 1);
    }

    /// Gives null if the key names no one, or a player who has been displaced.
    PlayerRecord* find(RecordKey key) {
        const std::size_t index = (key & 0xFFFFU) - std::size_t{1};
        return key != 0 && key_of(index) == key ? &players[index] : nullptr;
    }
};
SORTIE_FIELDS(Roster, players, by_autoplay, by_operator, difficulty_changed, displaced);

}  // namespace sortie
