#pragma once

#include <array>
#include <deque>
#include <list>
#include <map>

#include "sim/game_view.hpp"

namespace sortie {

/// Keeps one client's GameView up to date. What waits to be sent is a key and never a value, so an
/// entry waits only once however often it changes, and goes with its newest value.
class GameViewSender {
public:
    /// No update is made while this many bytes of earlier ones are unacknowledged.
    static constexpr std::size_t most_unacknowledged = 8192;

    /// The session's reliable messages, counted in bytes from its first.
    struct Progress {
        std::uint64_t queued = 0;
        std::uint64_t acknowledged = 0;
    };

    /// Call it after each refresh of the entries. The viewer is 0 for a spectator.
    void note_changes(const GameEntries& entries, RecordKey viewer);
    /// Gives the changes that have waited longest, or no bytes. Updates average at most `budget`
    /// bytes: an entry that is larger goes whole, and the next ones wait for it to be paid off.
    Bytes take_update(const GameEntries& entries, std::ptrdiff_t budget, Progress progress);

private:
    struct Tracked {
        std::size_t held_bytes = 0;  // This is zero unless the client has the entry.
        std::optional<std::list<EntryKey>::iterator> waiting;
    };
    struct InFlight {
        std::uint64_t start = 0;
        std::size_t bytes = 0;
    };

    std::list<EntryKey>& queue_for(EntryKey key) {
        return queues_.at(key.kind == EntryKind::entity_variable ? 1 : 0);
    }
    void note_change(EntryKey key, const GameEntries& entries);
    /// Returns false if the queue has nothing more for this update.
    bool write_next(std::list<EntryKey>& queue, const GameEntries& entries, Bytes& update);

    std::optional<RecordKey> viewer_;
    std::map<EntryKey, Tracked> tracked_;
    // The two take turns, so that a crowd's variables cannot hold up the score.
    std::array<std::list<EntryKey>, 2> queues_;
    std::size_t turn_ = 0;
    std::size_t held_bytes_ = 0;
    std::ptrdiff_t credit_ = 0;
    std::deque<InFlight> in_flight_;
    std::size_t unacknowledged_ = 0;
};

}  // namespace sortie
