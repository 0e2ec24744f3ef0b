#pragma once

#include "sdk/c/values.hpp"
#include "sdk/c/wire.hpp"
#include "sdk/c/worker.hpp"
#include "server/server.hpp"

namespace sortie::c_api {

/// A server in the game's process. Its clients come by a wire, a socket or the game's transport.
class HostedMatch {
public:
    /// Throws InputError.
    explicit HostedMatch(const sortie_host_options& given);
    ~HostedMatch();

    /// Gives the wire of a new client in this process.
    std::shared_ptr<Wire> attach();
    const Stage& first_stage() const { return *stage_; }
    void advance(double seconds);
    sortie_host_status status();

    DatagramQueue from_peers;
    DatagramQueue to_peers;

private:
    struct Attached {
        Address address;
        std::shared_ptr<Wire> wire;
    };

    ServerOptions options_of(const sortie_host_options& given);
    void receive(Time now);
    /// Returns the time at which it next has work.
    Time serve();
    Time serve_in_real_time();
    void wait_for_replay_file();

    std::mutex mutex_;
    std::string fault_;
    std::shared_ptr<OwnClock> clock_;
    std::shared_ptr<const Stage> stage_;
    std::optional<UdpSocket> socket_;
    std::vector<Attached> attached_;
    std::uint64_t wires_made_ = 0;
    Server server_;
    std::shared_ptr<Storage::Replay> replay_;
    Texts texts_;
    std::optional<Worker> worker_;
};

}  // namespace sortie::c_api

// NOLINTNEXTLINE(readability-identifier-naming): the C API names it.
struct sortie_host : sortie::c_api::HostedMatch {
    using HostedMatch::HostedMatch;
};
