#pragma once

#include <list>

#include "server/room.hpp"

namespace sortie {

/// Hosts matches behind one port. It owns no socket and reads no clock, so the same code serves
/// over UDP and over a virtual network.
class Server {
public:
    /// After a stall it runs this many ticks at once, and lets the rest of the time go.
    static constexpr int most_catch_up = 8;

    /// Throws InputError if no match can be made from the stage and the options.
    Server(std::shared_ptr<const Stage> stage, ServerOptions options, SendDatagram send);

    void receive(Time now, const Address& from, ByteView datagram);

    /// Runs the ticks that are due. Gives the time at which it next has work.
    Time update(Time now);

    /// Tells the clients, and closes the replays.
    void shut_down();

    const ServerCounters& counters() const { return counters_; }
    const Listener& listener() const { return listener_; }
    std::list<Room>& rooms() { return rooms_; }

private:
    std::optional<Refusal> admit(SessionId id, const JoinRequest& request);
    std::optional<Refusal> admit_spectator(SessionId id, const JoinRequest& request);
    Room& open_room(const std::string& name);
    void close(Room& room, SessionId id, CloseReason reason);
    void close_room(Room& room, CloseReason reason);
    void tick(bool late);
    void sweep();

    std::shared_ptr<const Stage> stage_;
    ServerOptions options_;
    ServerCounters counters_;
    Listener listener_;
    std::list<Room> rooms_;

    Time now_{};
    Time schedule_start_{};
    std::int64_t ticks_scheduled_ = 0;
    message::Status status_;
};

}  // namespace sortie
