#pragma once

#include <map>

#include "server/guest.hpp"
#include "server/pacing.hpp"
#include "server/recorded_match.hpp"
#include "server/seating.hpp"

namespace sortie {

/// A group of clients and the match that they are in. When that ends, they play another.
class Room {
public:
    /// How long a match goes on after it is won or lost.
    static constexpr int curtain_seconds = 3;

    Room(std::string name, std::shared_ptr<const Stage> stage, const ServerOptions& options,
         ServerCounters& counters);

    /// Takes over any earlier claim to the seat. no_seat admits a spectator.
    void admit(SessionId id, Connection& connection, const JoinRequest& request, std::uint8_t seat,
               Time now);
    /// Unless the player chose to go, autoplay holds the seat for a while.
    void release(SessionId id, CloseReason reason, Time now);

    void tick(Time now);
    void finish() { game_->finish(); }

    const std::string& name() const { return name_; }
    const Seating& seating() const { return seating_; }
    std::map<SessionId, Guest>& guests() { return guests_; }
    std::size_t spectators() const;
    Match& match() { return game_->match(); }

private:
    void welcome(Guest& guest, Time now);
    void gather_commands(Time now);
    void broadcast(Time now);
    void restart(Time now);

    std::string name_;
    std::shared_ptr<const Stage> stage_;
    const ServerOptions& options_;
    ServerCounters& counters_;
    int snapshot_interval_;

    Seating seating_;
    std::map<SessionId, Guest> guests_;
    std::unique_ptr<RecordedMatch> game_;
    std::vector<Command> commands_;
    Pacing pacing_;
    Notices notices_;
    Bulletin bulletin_;
    Ticks since_outcome_ = 0;
};

}  // namespace sortie
