#pragma once

#include <map>

#include "sdk/c/scene.hpp"
#include "sdk/c/values.hpp"

namespace sortie::c_api {

/// The events of one update, ordered by tick, then by kind, and then as they came.
struct EventBatch {
    std::vector<sortie_event> events;
    std::vector<std::vector<sortie_value>> fields;  ///< There is one list for each event.
    Texts texts;  ///< These are copies, since a round can end within an update.
};

/// Gathers events in the C API's terms, until an update takes them.
class EventLog {
public:
    static constexpr std::size_t most_events = 65'536;
    static constexpr std::size_t most_values = 262'144;
    static constexpr std::size_t most_text_bytes = 16U << 20U;
    static constexpr std::size_t most_launches_remembered = 65'536;

    /// Where the events are from.
    struct Context {
        const Content& content;
        const GameView& game;
        std::uint32_t round = 0;
        std::uint8_t seat = no_seat;
    };

    void note(const ReliableEvents& reliable_events, const Context& context);
    void note(std::span<const SeenWound> wounds, Tick tick, const Content& content);
    void note(const SeenImpact& impact, Tick tick, const Content& content);
    void note(const ReceivedMessage& message, Tick tick);
    void note(const message::Chat& chat, Tick tick);
    void note_announcement(std::string_view text, Tick tick);
    /// While this is set, it leaves out sights and sounds, which would be stale when they were
    /// read.
    void set_unwatched(bool unwatched) { unwatched_ = unwatched; }
    /// A replay that has gone back will launch these projectiles again.
    void forget_launches_from(std::uint32_t id) {
        salvos_.erase(salvos_.lower_bound(id), salvos_.end());
    }

    /// `agents` are those that are drawn with these events.
    EventBatch take(std::span<const SeenAgent> agents);

private:
    /// Projectiles with consecutive ids.
    struct Salvo {
        std::uint32_t count = 0;
        EntityId owner;
    };
    struct Draft {
        std::int32_t kind = 0;
        Tick tick = 0;
        EntityId subject;
        EntityId object;
        std::string_view name;
        std::string_view text;
        Vec3 position;
        float value = 0;
        std::string_view weapon;
        std::uint8_t subject_seat = no_seat;
        std::uint8_t object_seat = no_seat;
    };

    void add(const Draft& draft, std::vector<sortie_value> fields = {});
    void note_shots(const ReliableEvents& reliable_events, const Content& content);
    void note_story(const ReliableEvents& reliable_events, const Context& context);
    void remember(std::span<const SeenAgent> agents);

    EventBatch batch_;
    std::size_t values_ = 0;
    bool unwatched_ = false;
    std::map<std::uint32_t, Salvo> salvos_;  // The key is the first id.
    std::uint32_t round_ = 0;
    // An event may come after its agent has left the view, so the older map lasts a while longer.
    std::map<std::uint32_t, Vec3> places_;
    std::map<std::uint32_t, Vec3> older_places_;
};

}  // namespace sortie::c_api
