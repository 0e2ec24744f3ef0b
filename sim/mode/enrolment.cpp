#include "sim/mode/enrolment.hpp"

#include <bitset>
#include <utility>

namespace sortie {
namespace {

static_assert(std::cmp_greater(Roster::most_players, max_seats), "someone is always absent");

using RecordSet = std::bitset<Roster::most_players>;

Bytes clipped(const Bytes& text) {
    return to_bytes(ByteView{text}.first(std::min(text.size(), Roster::longest_text)));
}

bool is_same_player(const PlayerRecord& known, const PlayerRecord& newcomer) {
    if (known.human != newcomer.human) return false;
    if (!known.human) return known.seat == newcomer.seat;
    return known.id == newcomer.id && (!known.id.empty() || known.name == newcomer.name);
}

std::size_t least_played(const std::vector<PlayerRecord>& players, const RecordSet& seated) {
    const auto rank = [&](std::size_t index) {
        return std::pair{seated.test(index),
                         players[index].ticks_played + players[index].ticks_on_autoplay};
    };
    std::size_t least = 0;
    for (std::size_t index = 1; index < players.size(); ++index) {
        if (rank(index) < rank(least)) least = index;
    }
    return least;
}

}  // namespace

std::uint16_t enrol(const Command& command, const Seats& seats, Roster& roster) {
    RecordSet seated_elsewhere;
    for (std::size_t index = 0; index < seats.list.size(); ++index) {
        const Seat& seat = seats.list[index];
        if (index != command.seat && seat.control != Control::empty)
            seated_elsewhere.set(seat.record);
    }

    PlayerRecord newcomer{clipped(command.player_id), clipped(command.name), command.seat,
                          command.kind == CommandKind::join};
    std::vector<PlayerRecord>& players = roster.players;
    for (std::size_t index = 0; index < players.size(); ++index) {
        if (seated_elsewhere.test(index) || !is_same_player(players[index], newcomer)) continue;
        players[index].seat = command.seat;
        return static_cast<std::uint16_t>(index);
    }
    if (players.size() < Roster::most_players) {
        players.push_back(std::move(newcomer));
        return static_cast<std::uint16_t>(players.size() - 1);
    }

    // The new generation keeps the displaced player's shots in flight from crediting the newcomer.
    const std::size_t index = least_played(players, seated_elsewhere);
    newcomer.generation = static_cast<std::uint16_t>(players[index].generation + 1);
    players[index] = std::move(newcomer);
    ++roster.displaced;
    return static_cast<std::uint16_t>(index);
}

}  // namespace sortie
