#pragma once

#include <map>
#include <set>

#include <sortie/sortie.h>

#include "shared/client/client.hpp"

namespace sortie::c_api {

inline sortie_vec3 to_c(Vec3 v) {
    return {v.x, v.y, v.z};
}

/// The events of one update, in the C API's terms.
class EventLog {
public:
    static constexpr std::size_t most_events = 65'536;
    static constexpr std::size_t most_launches_remembered = 65'536;

    /// Sets the callbacks that feed it. `round` gives the client's, or null.
    ClientOptions listening(ClientOptions options, std::function<const Round*()> round);

    void clear();
    /// The events are ordered by tick, then by kind, and then as they came.
    std::span<const sortie_event> events() const { return events_; }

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
    };

    void add(const Draft& draft);
    void note_shots(const ReliableEvents& reliable_events, const Round& round);
    void note_story(const ReliableEvents& reliable_events, const Round& round);

    std::vector<sortie_event> events_;
    std::set<std::string, std::less<>> texts_;  // Copies, since a round can end within an update.
    std::map<std::uint32_t, Salvo> salvos_;     // The key is the first id.
    std::uint32_t round_ = 0;
};

}  // namespace sortie::c_api
