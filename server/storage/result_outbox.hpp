#pragma once

#include <filesystem>
#include <memory>
#include <thread>

#include "server/http/url.hpp"
#include "server/journal.hpp"
#include "shared/net/transport/datagram.hpp"
#include "shared/net/transport/keys.hpp"

namespace sortie {

/// Posts results to a backend until it accepts each, from a thread of its own. Any thread may call.
class ResultOutbox {
public:
    /// While this many wait, the server starts no match. So none is dropped, and yet no more can
    /// come than there are matches running.
    static constexpr std::size_t most_waiting = 4096;
    static constexpr Time post_timeout = std::chrono::seconds{10};
    static constexpr Time shortest_pause = std::chrono::milliseconds{250};
    static constexpr Time longest_pause = std::chrono::seconds{5};
    /// It looks this often for results that other servers have left in the folder.
    static constexpr Time sweep_interval = std::chrono::seconds{5};
    static constexpr Time patience_at_the_end = std::chrono::seconds{2};

    /// Results wait in a folder under `record_folder`, or in memory if that is empty.
    ResultOutbox(HttpUrl url, const KeyPair& key, const std::filesystem::path& record_folder,
                 std::shared_ptr<Journal> journal);
    ResultOutbox(const ResultOutbox&) = delete;
    ResultOutbox& operator=(const ResultOutbox&) = delete;
    ~ResultOutbox();

    /// Takes the result of a replay of that name, and waits for the disk. A result that has no
    /// replay, or cannot be written, stays in memory.
    void add(const std::string& replay, std::string result);
    std::size_t waiting() const;
    /// Gives the backend a last chance, and logs whatever is only in memory.
    void finish();

private:
    struct State;

    std::shared_ptr<State> state_;
    std::thread thread_;
};

}  // namespace sortie
