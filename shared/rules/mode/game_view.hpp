#pragma once

#include <map>

#include "shared/rules/content.hpp"
#include "shared/rules/mode/match_status.hpp"

// The game as a client knows it: a table of keyed entries, of which only changes are sent.
// docs/protocol.md has the format.

namespace sortie {

inline constexpr std::size_t max_roster_players = 256;
inline constexpr std::size_t max_shown_name_bytes = 64;
/// The entries that one client holds have at most this many bytes together, with their keys.
inline constexpr std::size_t max_game_view_bytes = std::size_t{4} << 20U;

/// One player of the roster, who may have left.
struct PlayerView {
    std::uint8_t seat = 0;  ///< They held this seat last.
    bool present = false;
    bool human = false;     ///< This is false for autoplay that stands in for no one.
    bool autoplay = false;  ///< Autoplay is playing the seat now.
    MaybeId<LoadoutDef> loadout;
    EntityId agent;  ///< This is null while they have none.
    std::uint32_t kills = 0;
    std::uint32_t deaths = 0;
    std::uint32_t revives = 0;
    // These two may be up to a second old.
    float damage_dealt = 0;
    float damage_taken = 0;
};
SORTIE_FIELDS(PlayerView, seat, present, human, autoplay, loadout, agent, kills, deaths, revives,
              damage_dealt, damage_taken);

struct RosterEntry : PlayerView {
    std::uint32_t index = 0;  ///< This is their place in the roster.
    std::string name;         ///< Any control characters are escaped.
};

/// A task is the holding of `use` on an object or on a downed teammate.
SORTIE_ENUM(CountdownKind, task, bleed_out, respawn);

/// Something that a player is waiting for. It is sent only as it begins, slips or ends.
struct Countdown {
    Tick ends = 0;
    Ticks length = 0;  ///< Only a task has this and a subject.
    EntityId subject;
};
SORTIE_FIELDS(Countdown, ends, length, subject);

SORTIE_ENUM(EntryKind, player, objective, match_variable, player_variable, entity_variable,
            countdown);

struct EntryKey {
    static constexpr std::size_t wire_bytes = 7;

    EntryKind kind = EntryKind::player;
    std::uint32_t subject = 0;  ///< This is a place in the roster, or an entity's id.
    std::uint16_t def = 0;      ///< This names a variable, an objective or a kind of countdown.

    friend auto operator<=>(const EntryKey&, const EntryKey&) = default;
};

// These append an entry's value. A variable's is made by encode_value.
void encode_player(Bytes& out, const PlayerView& player, std::string_view name);
void encode_objective(Bytes& out, const ObjectiveView& objective, std::uint8_t rank);
void encode_countdown(Bytes& out, const Countdown& countdown);

/// Appends one change to an update. No value removes the entry.
void encode_change(Bytes& update, EntryKey key, std::optional<ByteView> value);

/// The roster, the objectives, and the variables that this client may see.
class GameView {
public:
    /// The content must outlive it.
    explicit GameView(const Content& content) : content_(&content) {}

    /// These are in the order of their `index`.
    const std::vector<RosterEntry>& players() const { return players_; }
    /// Gives null for an empty seat.
    const RosterEntry* player_in(std::uint8_t seat) const;
    /// Gives null unless that player has one running.
    const Countdown* countdown(const RosterEntry& player, CountdownKind kind) const;

    /// These are in the order in which the scripts showed them.
    const std::vector<ObjectiveView>& objectives() const { return objectives_; }
    /// Gives null unless it is shown. Throws InputError if the pack has no such objective.
    const ObjectiveView* objective(std::string_view name) const;

    // These give a variable of the match, of a player or of an entity. One that is unset, or hidden
    // from this client, has its default. They throw InputError for a wrong name or scope. The
    // reference lasts until the client next receives.
    const ScriptValue& variable(std::string_view name) const;
    const ScriptValue& variable(std::string_view name, const RosterEntry& player) const;
    const ScriptValue& variable(std::string_view name, EntityId entity) const;
    /// `subject` is 0, a player's `index` or an entity's raw id, as the variable's scope has it.
    const ScriptValue& variable(DefId<VariableDef> id, std::uint32_t subject = 0) const;
    /// Lists the entities for which the variable is not at its default.
    std::vector<EntityId> entities_with(std::string_view name) const;

    /// This rises with each update, so that a caller can tell when to look again.
    std::uint64_t revision() const { return revision_; }

    /// Returns false if the update is malformed, and may then have applied a part of it.
    bool apply(ByteView update);

private:
    struct Held {
        std::size_t bytes = 0;
        ScriptValue value;      // Only a variable has this.
        std::uint8_t rank = 0;  // Only an objective has this.
        Countdown countdown;
    };

    DefId<VariableDef> require_variable(std::string_view name, Scope scope) const;
    bool is_valid(EntryKey key) const;
    void remove(EntryKey key);
    bool read_player(EntryKey key, ByteView& in);
    bool read_objective(EntryKey key, ByteView& in, Held& held);
    bool read_entry(EntryKey key, ByteView& in);

    const Content* content_;
    std::vector<RosterEntry> players_;
    std::vector<ObjectiveView> objectives_;
    std::map<EntryKey, Held> held_;
    std::size_t held_bytes_ = 0;
    std::uint64_t revision_ = 0;
};

}  // namespace sortie
