#pragma once

#include <vector>

#include "shared/core/bytes.hpp"
#include "shared/core/fields.hpp"
#include "shared/core/tick.hpp"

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
};
SORTIE_FIELDS(PlayerRecord, id, name, seat, human, ticks_played, ticks_on_autoplay, kills, deaths,
              revives, shots, hits, damage_dealt, damage_taken);

/// Who, and what, had a part in the match.
struct Roster {
    static constexpr std::size_t most_players = 256;  ///< Any more share the last record.
    static constexpr std::size_t longest_text = 64;

    std::vector<PlayerRecord> players;
    bool by_autoplay = false;
    bool by_operator = false;
    bool difficulty_changed = false;
};
SORTIE_FIELDS(Roster, players, by_autoplay, by_operator, difficulty_changed);

}  // namespace sortie
