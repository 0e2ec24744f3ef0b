#include "server/operation/agones.hpp"

#include <fmt/format.h>

#include "server/http/http.hpp"
#include "shared/core/error.hpp"
#include "shared/core/parse_json.hpp"
#include "shared/net/transport/udp_socket.hpp"

namespace sortie {

Agones::Agones(const Address& sidecar, Log log)
    : sidecar_(sidecar), log_(std::move(log)), thread_([this](const std::stop_token& stop) {
          std::unique_lock lock{mutex_};
          while (!stop.stop_requested()) {
              const std::optional<Metrics> metrics =
                  metrics_ ? std::optional{metrics_()} : std::nullopt;
              lock.unlock();
              report(metrics);
              lock.lock();
              changed_.wait_for(lock, stop, interval, [&] { return !metrics && metrics_; });
          }
      }) {}

// NOLINTNEXTLINE(bugprone-exception-escape): send catches all that it throws itself.
Agones::~Agones() {
    thread_.request_stop();
    thread_.join();
    if (!send("POST", "/shutdown")) send("POST", "/shutdown");
}

void Agones::watch(std::function<Metrics()> metrics) {
    const std::scoped_lock lock{mutex_};
    metrics_ = std::move(metrics);
    changed_.notify_all();
}

std::optional<std::string> Agones::send(const char* method, const char* path) {
    try {
        // The sidecar counts a ping for each object in the body, and refuses one with none.
        const HttpResponse reply = http_request(
            std::array{sidecar_},
            {method, path, "", method == std::string_view{"POST"} ? "{}" : ""}, interval);
        if (reply.status / 100 != 2) throw InputError{"{} gave status {}", path, reply.status};
        reachable_ = true;
        return reply.body;
    } catch (const InputError& error) {
        if (std::exchange(reachable_, false))
            log_(LogLevel::warning,
                 fmt::format("the Agones sidecar: {}; trying again", error.what()));
        return std::nullopt;
    }
}

void Agones::report(const std::optional<Metrics>& metrics) {
    if ((metrics && !metrics->is_fresh()) || !send("POST", "/health") || !metrics) return;
    // This is sent only once, since later it would put a server with players on it back in the
    // pool.
    if (!ready_ && metrics->listener.admitted == 0) {
        ready_ = send("POST", "/ready").has_value();
        if (ready_) log_(LogLevel::info, "told Agones that the server is ready");
        return;
    }
    if (!allocated_at_) {
        const Json record = parse_json_or_null(send("GET", "/gameserver").value_or(""));
        const Json::json_pointer state{"/status/state"};
        const bool allocated = record.contains(state) && record[state] == "Allocated";
        if (allocated) allocated_at_ = monotonic_time();
        // A player who found it by some other way must not be scaled away.
        if (!allocated && metrics->listener.admitted > 0) send("POST", "/allocate");
        return;
    }
    const bool visited = metrics->listener.admitted > 0;
    if (metrics->players > 0) last_played_ = monotonic_time();
    // A match that is still there is keeping seats for players who dropped, or is autoplay's.
    spent_ = visited
                 ? metrics->matches == 0 ||
                       monotonic_time() - std::max(last_played_, *allocated_at_) > arrival_patience
                 : monotonic_time() - *allocated_at_ > arrival_patience;
}

}  // namespace sortie
