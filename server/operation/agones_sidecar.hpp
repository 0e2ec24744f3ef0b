#pragma once

#include <condition_variable>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <thread>
#include <vector>

#include "server/log.hpp"
#include "shared/net/transport/datagram.hpp"

namespace sortie {

/// Talks to an Agones sidecar from a thread of its own. The sidecar may start later than the
/// server does.
class AgonesSidecar {
public:
    /// A player who comes before the word of their allocation is kept waiting for about a second.
    static constexpr Time poll_interval = std::chrono::milliseconds{250};
    static constexpr int polls_per_ping = 4;
    static constexpr std::size_t most_waiting_allocations = 64;

    /// What the sidecar should be told.
    struct Status {
        Time taken{};  ///< The server is healthy only while this keeps advancing.
        bool in_use = false;
        bool available = false;  ///< It has room for another allocation.
        std::uint64_t allocations_seen = 0;
    };

    /// Pings begin at once, so that loading may take its time.
    AgonesSidecar(const Address& address, Log log);

    /// Gives the text of the match's annotation for each new allocation, or an empty one if it
    /// brought none. With the first call, the server is ready.
    std::vector<std::string> exchange(const Status& status);
    void annotate(const std::string& key, std::string value);
    /// Writes the last annotations, and then asks to be shut down if the end is `clean`.
    void finish(bool clean);

private:
    /// Returns the reply's body, if the request succeeded.
    std::optional<std::string> send(const char* method, const char* path, std::string body = "");
    void poll(bool pings);
    /// Returns whether the server is allocated, if the sidecar answers.
    std::optional<bool> read_record();
    void write_annotations();
    void write_label(const Status& status);

    Address address_;
    Log log_;
    std::mutex mutex_;
    std::condition_variable_any changed_;
    std::optional<Status> status_;
    std::map<std::string, std::string> unwritten_;
    std::vector<std::string> allocations_;

    // Only its own thread uses these.
    std::set<std::string> failing_;
    bool ready_ = false;
    std::optional<std::string> last_allocated_;
    std::string last_match_;
    std::optional<std::pair<bool, std::uint64_t>> labelled_;

    std::jthread thread_;
};

}  // namespace sortie
