#pragma once

#include "shared/client/client.hpp"
#include "shared/net/transport/conditioned_socket.hpp"
#include "tools/bots/bot.hpp"
#include "tools/loadtest/endings.hpp"

namespace sortie {

/// A bot with a client and a socket of its own, behind a conditioned link.
class UdpBot {
public:
    /// A tick that is run this long after it was due means that the generator is behind.
    static constexpr Time late_after = std::chrono::milliseconds{50};

    /// Snapshots come far more often than this, so a bot that has waited longer is out of touch.
    static constexpr Time out_of_touch_after = std::chrono::milliseconds{250};

    /// Throws InputError if it cannot have a socket.
    UdpBot(ClientOptions options, const LinkProfile& link, Random random,
           std::shared_ptr<BotMap> map, const SocketGroup& group, Tally& tally,
           EndingCounter& endings);

    /// Does what is due, and gives the time at which it next has work. Nothing leaves a client
    /// between two packets of inputs, so a bot sleeps until the next, and then hears and plays all
    /// that has come due, in order and while it is in the cache.
    Time update(Time now);

    /// Gives how long it has heard nothing from the server, once it has played.
    Time silence() const { return silence_; }
    bool in_touch() const { return silence_ < out_of_touch_after; }

    void cease_fire() { may_fire_ = false; }
    /// Tells whether the server has been heard since it ceased fire, and has answered all its
    /// shots.
    bool settled() const;
    /// Adds what its client has counted since the last call to the tally.
    void report();
    /// Tells the server at once, past the conditioner, and reports.
    void leave();

    const Client& client() const { return client_; }
    bool has_played() const { return has_played_; }
    /// Tells whether the server closed its session because its match was won or lost.
    bool has_finished();
    void prefetch(int wave) const { client_.prefetch(wave); }

private:
    ClientOptions reporting(ClientOptions options);
    void send(const Address& to, ByteView datagram);
    void hear_until(Time moment);
    void hear(Time now, const Datagram& datagram);
    void sample_round_trip();
    void sample_view_lag(const Round& round);
    void play(Time moment);

    Tally& tally_;
    EndingCounter& endings_;
    ConditionedSocket socket_;
    Client client_;
    Bot bot_;
    ClientStats reported_;
    Time now_{};
    Time next_update_{};
    Time next_send_{};
    std::optional<Time> last_played_;
    Time silence_{};
    Time longest_silence_{};  // This is the longest since the last report.
    std::uint64_t packets_seen_ = 0;
    std::uint64_t round_trips_seen_ = 0;
    bool decided_ = false;  // The last snapshot showed its match won or lost.
    bool heard_since_ceasing_fire_ = false;
    bool may_fire_ = true;
    bool has_played_ = false;
};

}  // namespace sortie
