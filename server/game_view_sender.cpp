#include "server/game_view_sender.hpp"

#include <algorithm>
#include <utility>

namespace sortie {

void GameViewSender::note_changes(const GameEntries& entries, RecordKey viewer) {
    if (std::exchange(viewer_, viewer) != viewer) {
        for (const GameEntries::Entry& entry : entries.all()) note_change(entry.key, entries);
    }
    for (const EntryKey key : entries.changed()) note_change(key, entries);
}

void GameViewSender::note_change(EntryKey key, const GameEntries& entries) {
    const bool shown = entries.value(key, viewer_.value_or(0)).has_value();
    const auto found = shown ? tracked_.try_emplace(key).first : tracked_.find(key);
    if (found == tracked_.end()) return;
    Tracked& tracked = found->second;
    std::list<EntryKey>& queue = queue_for(key);
    if (!shown && tracked.held_bytes == 0) {
        // It came and went before its turn, so the client need never hear of it.
        if (tracked.waiting) queue.erase(*tracked.waiting);
        tracked_.erase(found);
    } else if (!tracked.waiting) {
        tracked.waiting = queue.insert(queue.end(), key);
    }
}

bool GameViewSender::write_next(std::list<EntryKey>& queue, const GameEntries& entries,
                                Bytes& update) {
    if (queue.empty()) return false;
    const EntryKey key = queue.front();
    const std::optional<ByteView> value = entries.value(key, viewer_.value_or(0));
    Tracked& tracked = tracked_.at(key);
    const std::size_t bytes = value ? EntryKey::wire_bytes + value->size() : 0;
    const std::size_t held_after = held_bytes_ - tracked.held_bytes + bytes;
    if (held_after > max_game_view_bytes) {
        queue.splice(queue.end(), queue, queue.begin());
        return false;
    }
    encode_change(update, key, value);
    queue.pop_front();
    held_bytes_ = held_after;
    tracked = {.held_bytes = bytes};
    if (!value) tracked_.erase(key);
    return true;
}

Bytes GameViewSender::take_update(const GameEntries& entries, std::ptrdiff_t budget,
                                  Progress progress) {
    for (; !in_flight_.empty() &&
           in_flight_.front().start + in_flight_.front().bytes <= progress.acknowledged;
         in_flight_.pop_front())
        unacknowledged_ -= in_flight_.front().bytes;
    credit_ = std::min(credit_ + budget, budget);

    Bytes update;
    const std::ptrdiff_t room = std::min(credit_, static_cast<std::ptrdiff_t>(most_unacknowledged) -
                                                      static_cast<std::ptrdiff_t>(unacknowledged_));
    for (std::size_t idle = 0; idle < queues_.size() && std::ssize(update) < room;) {
        turn_ = (turn_ + 1) % queues_.size();
        idle = write_next(queues_.at(turn_), entries, update) ? 0 : idle + 1;
    }
    if (update.empty()) return update;
    credit_ -= std::ssize(update);
    unacknowledged_ += update.size();
    in_flight_.push_back({progress.queued, update.size()});
    return update;
}

}  // namespace sortie
