#pragma once

#include "shared/rules/mode/game_view.hpp"

namespace sortie {

struct Variables;
struct World;

/// Gives the player who is shown those of the entity's variables that only its owner sees, or 0.
RecordKey owner_of_entity(EntityId entity, const World& world);

/// Every entry that any client of a match may be shown, encoded once for them all.
class GameEntries {
public:
    struct Entry {
        EntryKey key;
        RecordKey only_for = 0;  ///< Everyone may see it if this is zero.
        std::size_t offset = 0;
        std::size_t size = 0;
    };

    /// Takes the entries from the world, and notes how they differ from the last ones.
    void refresh(const World& world, const Content& content);

    /// These are in the order of their keys.
    std::span<const Entry> all() const { return present_.entries; }
    /// The last refresh added, changed or removed these, or changed who may see them.
    std::span<const EntryKey> changed() const { return changed_; }
    /// Gives nothing if there is no such entry, or if this player may not see it. A spectator is 0.
    std::optional<ByteView> value(EntryKey key, RecordKey viewer) const;

private:
    struct Sheet {
        std::vector<Entry> entries;
        Bytes values;
        std::size_t closed = 0;  // So many of those bytes belong to an entry.

        ByteView value_of(const Entry& entry) const {
            return ByteView{values}.subspan(entry.offset, entry.size);
        }
    };

    /// Makes an entry of what has been appended to the values since the last one.
    void close_entry(EntryKey key, RecordKey only_for = 0);
    void add_players(const World& world, const Content& content);
    void add_countdowns(const World& world, const Content& content);
    void add_variables(const Variables& variables, EntryKey key, RecordKey owner,
                       const Content& content);
    void compare();

    Sheet present_;
    Sheet previous_;
    std::vector<EntryKey> changed_;
    std::vector<std::pair<float, float>> damage_;  // Each player's, as dealt and as taken.
    Tick damage_second_ = -1;
};

}  // namespace sortie
