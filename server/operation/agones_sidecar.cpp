#include "server/operation/agones_sidecar.hpp"

#include <fmt/format.h>

#include "server/http/http.hpp"
#include "server/metrics.hpp"
#include "shared/core/error.hpp"
#include "shared/core/parse_json.hpp"
#include "shared/net/transport/udp_socket.hpp"

namespace sortie {
namespace {

/// The sidecar counts a ping for each object in the body, and refuses one with none.
constexpr const char* empty_object = "{}";

std::string text_in_record(const Json& record, const char* path) {
    const Json::json_pointer pointer{path};
    return record.contains(pointer) && record[pointer].is_string()
               ? record[pointer].get<std::string>()
               : "";
}

std::string key_and_value(std::string_view key, std::string_view value) {
    return one_line({{"key", key}, {"value", value}});
}

}  // namespace

AgonesSidecar::AgonesSidecar(const Address& address, Log log)
    : address_(address), log_(std::move(log)), thread_([this](const std::stop_token& stop) {
          for (std::uint64_t polls = 0; !stop.stop_requested(); ++polls) {
              poll(polls % polls_per_ping == 0);
              std::unique_lock lock{mutex_};
              changed_.wait_for(lock, stop, poll_interval, [] { return false; });
          }
      }) {}

std::vector<std::string> AgonesSidecar::exchange(const Status& status) {
    const std::scoped_lock lock{mutex_};
    status_ = status;
    return std::exchange(allocations_, {});
}

void AgonesSidecar::annotate(const std::string& key, std::string value) {
    const std::scoped_lock lock{mutex_};
    unwritten_[key] = std::move(value);
}

void AgonesSidecar::finish(bool clean) {
    thread_.request_stop();
    if (thread_.joinable()) thread_.join();
    write_annotations();
    if (clean && !send("POST", "/shutdown", empty_object)) send("POST", "/shutdown", empty_object);
}

std::optional<std::string> AgonesSidecar::send(const char* method, const char* path,
                                               std::string body) {
    try {
        const HttpResponse reply = http_request(
            std::array{address_}, {method, path, "", std::move(body)}, std::chrono::seconds{1});
        if (reply.status / 100 != 2) throw InputError{"{} gave status {}", path, reply.status};
        failing_.erase(path);
        return reply.body;
    } catch (const InputError& error) {
        if (failing_.insert(path).second)
            log_(LogLevel::warning,
                 fmt::format("the Agones sidecar: {}; trying again", error.what()));
        return std::nullopt;
    }
}

std::optional<bool> AgonesSidecar::read_record() {
    const std::optional<std::string> text = send("GET", "/gameserver");
    if (!text) return std::nullopt;
    const Json record = parse_json_or_null(*text);
    if (text_in_record(record, "/status/state") != "Allocated") return false;

    // Agones stamps each allocation, and leaves the annotations of earlier ones in place.
    const std::string stamp =
        text_in_record(record, "/object_meta/annotations/agones.dev~1last-allocated");
    const std::string match = text_in_record(record, "/object_meta/annotations/sortie.dev~1match");
    if (last_allocated_ == stamp && last_match_ == match) return true;
    const std::scoped_lock lock{mutex_};
    if (allocations_.size() == most_waiting_allocations) return true;
    last_allocated_ = stamp;
    allocations_.push_back(std::exchange(last_match_, match) == match ? "" : match);
    return true;
}

void AgonesSidecar::write_annotations() {
    std::unique_lock lock{mutex_};
    const std::map<std::string, std::string> due = std::exchange(unwritten_, {});
    lock.unlock();
    for (const auto& [key, value] : due) {
        if (send("PUT", "/metadata/annotation", key_and_value(key, value))) continue;
        const std::scoped_lock again{mutex_};
        unwritten_.try_emplace(key, value);
    }
}

void AgonesSidecar::write_label(const Status& status) {
    // Each allocation clears the label, so that no second one overwrites its annotation unread.
    const std::pair label{status.available, status.allocations_seen};
    if (labelled_ != label && send("PUT", "/metadata/label",
                                   key_and_value("available", status.available ? "true" : "false")))
        labelled_ = label;
}

void AgonesSidecar::poll(bool pings) {
    std::unique_lock lock{mutex_};
    const std::optional<Status> status = status_;
    lock.unlock();
    if (status && monotonic_time() - status->taken > Metrics::stall_limit) return;
    if ((pings && !send("POST", "/health", empty_object)) || !status) return;
    const std::optional<bool> allocated = read_record();
    if (!allocated) return;
    write_annotations();
    write_label(*status);

    if (*allocated) {
        ready_ = true;
    } else if (status->in_use) {
        // A match that began by some other way must not be scaled away.
        if (pings) send("POST", "/allocate", empty_object);
    } else if (!ready_) {
        // This is sent only once, since later it would put an allocated server back in the pool.
        ready_ = send("POST", "/ready", empty_object).has_value();
        if (ready_) log_(LogLevel::info, "told Agones that the server is ready");
    }
}

}  // namespace sortie
