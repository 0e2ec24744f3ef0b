#include "server/udp_server.hpp"

#include <thread>

namespace sortie {
namespace {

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

void UdpServer::read_socket(const std::stop_token& stop) {
    using namespace std::chrono_literals;
    // Waking for each of many datagrams would cost more than they do.
    constexpr Time least_pause = 2ms;
    constexpr int most_at_once = 256;
    while (!stop.stop_requested()) {
        const Time began = monotonic_time();
        int count = 0;
        bool any_waits = false;
        for (; count < most_at_once; ++count) {
            const std::optional<ReceivedDatagram> datagram = socket_.receive();
            if (!datagram) break;
            if (server_.deliver(monotonic_time(), datagram->from, datagram->bytes)) continue;
            const std::scoped_lock lock{mutex_};
            if (datagrams_.size() < most_waiting_datagrams) {
                datagrams_.push_back(
                    {datagram->from, to_bytes(datagram->bytes), socket_.reply_sender()});
            } else {
                server_.count_dropped_datagram();
            }
            any_waits = true;
        }
        if (any_waits) has_work_.notify_one();
        server_.watch_threads();
        if (count == 0) {
            group_.wait_until(began + 2 * Server::update_interval);
        } else if (count < most_at_once) {
            std::this_thread::sleep_for(began + least_pause - monotonic_time());
        }
    }
}

void UdpServer::run(const std::function<bool()>& should_stop) {
    server_.start_threads(monotonic_time);
    const std::jthread reader{[this](const std::stop_token& stop) { read_socket(stop); }};
    Time next_update{};
    while (!should_stop() && !server_.is_drained()) {
        std::unique_lock lock{mutex_};
        has_work_.wait_for(lock, next_update - monotonic_time(),
                           [&] { return !datagrams_.empty() || !calls_.empty(); });
        auto datagrams = std::exchange(datagrams_, {});
        auto calls = std::exchange(calls_, {});
        lock.unlock();

        for (Waiting& datagram : datagrams)
            server_.receive(monotonic_time(), datagram.from, datagram.bytes,
                            std::move(datagram.reply));
        if (const Time now = monotonic_time(); now >= next_update || !calls.empty()) {
            next_update = server_.update(now);
            for (auto& call : calls) call(server_);
            publish_metrics();
        }
    }
    server_.shut_down();
    publish_metrics();
}

void UdpServer::publish_metrics() {
    const ServerOptions& options = server_.options();
    Metrics metrics{server_.counters(),
                    server_.listener().counters(),
                    server_.tick_times(),
                    server_.rooms().size(),
                    server_.listener().session_count(),
                    server_.players(),
                    static_cast<std::size_t>(options.matches) * options.setup.seats,
                    server_.results_waiting(),
                    server_.is_draining(),
                    monotonic_time(),
                    server_.load().load(),
                    server_.load().is_overloaded()};
    const int tick_rate = server_.stage().content.match.tick_rate;
    metrics.by_match.reserve(server_.usage().size());
    for (const auto& [number, usage] : server_.usage())
        metrics.by_match.push_back({number, usage.share / tick_rate, usage.heavy});
    const std::scoped_lock lock{mutex_};
    metrics_ = std::move(metrics);
}

Metrics UdpServer::metrics() const {
    const std::scoped_lock lock{mutex_};
    return metrics_;
}

std::future<void> UdpServer::call(std::function<void(Server&)> action) {
    const std::scoped_lock lock{mutex_};
    if (calls_.size() == most_waiting_calls) return {};
    has_work_.notify_one();
    return calls_.emplace_back(std::move(action)).get_future();
}

}  // namespace sortie
