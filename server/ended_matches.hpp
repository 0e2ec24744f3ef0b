#pragma once

#include <deque>

#include "server/room.hpp"

namespace sortie {

SORTIE_ENUM(RoomEnd, outcome, request, desertion, fault, crashes, shutdown);

struct EndedMatch {
    std::uint64_t serial = 0;  ///< Each is one more than the last.
    std::string name;
    std::optional<MatchRequest> request;
    Time ended{};
    RoomEnd cause = RoomEnd::outcome;
    Outcome outcome = Outcome::running;
    std::string text;  ///< This is its JSON, which as text takes a fraction of the memory.
    std::shared_ptr<Storage::Replay> replay;

    /// Gives it as the admin API shows it.
    Json json() const;
};

/// The matches that ended lately, for a backend to ask about.
class EndedMatches {
public:
    static constexpr Time kept_for = std::chrono::minutes{10};
    static constexpr std::size_t most = 4096;

    void add(Room& room, RoomEnd cause, Time now);
    void expire(Time now);

    /// Gives the last of that name, or null.
    const EndedMatch* find(std::string_view name) const;
    /// The oldest is first.
    const std::deque<EndedMatch>& list() const { return list_; }

private:
    std::deque<EndedMatch> list_;
    std::uint64_t added_ = 0;
};

}  // namespace sortie
