#include "server/udp_server.hpp"

namespace sortie {
namespace {

/// The clock is read again after this many, so that a flood cannot hold up a tick.
constexpr int most_datagrams_at_once = 256;

ServerOptions for_socket(ServerOptions options, const UdpSocket& socket) {
    options.stopwatch = monotonic_time;
    if (options.public_address.port == 0) options.public_address = socket.local_address();
    return options;
}

}  // namespace

UdpServer::UdpServer(const Address& local, std::shared_ptr<const Stage> stage,
                     ServerOptions options)
    : socket_(local, group_),
      server_(std::move(stage), for_socket(std::move(options), socket_), socket_.sender()) {
    publish_metrics();
}

void UdpServer::run(const std::function<bool()>& should_stop) {
    Time next_update{};
    while (!should_stop() && !server_.is_drained()) {
        // An idle server plans a long sleep, which a datagram that opens a room must cut short.
        const bool idle = server_.rooms().empty();
        for (int count = 0; count < most_datagrams_at_once; ++count) {
            const std::optional<ReceivedDatagram> datagram = socket_.receive();
            if (!datagram) break;
            server_.receive(monotonic_time(), datagram->from, datagram->bytes,
                            socket_.reply_sender());
        }
        if (const Time now = monotonic_time(); now >= next_update || idle) {
            next_update = server_.update(now);
            answer_calls();
            publish_metrics();
        }
        group_.wait_until(next_update);
    }
    server_.shut_down();
    publish_metrics();
}

void UdpServer::publish_metrics() {
    const ServerOptions& options = server_.options();
    const std::scoped_lock lock{mutex_};
    metrics_ = {server_.counters(),
                server_.listener().counters(),
                server_.tick_times(),
                server_.rooms().size(),
                server_.listener().session_count(),
                server_.players(),
                static_cast<std::size_t>(options.matches) * options.setup.seats,
                server_.results_waiting(),
                server_.is_draining(),
                monotonic_time()};
}

Metrics UdpServer::metrics() const {
    const std::scoped_lock lock{mutex_};
    return metrics_;
}

std::future<void> UdpServer::call(std::function<void(Server&)> action) {
    const std::scoped_lock lock{mutex_};
    if (calls_.size() == most_waiting_calls) return {};
    return calls_.emplace_back(std::move(action)).get_future();
}

void UdpServer::answer_calls() {
    std::unique_lock lock{mutex_};
    if (calls_.empty()) return;
    auto calls = std::exchange(calls_, {});
    lock.unlock();
    for (auto& call : calls) call(server_);
}

}  // namespace sortie
