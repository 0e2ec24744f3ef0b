#pragma once

#include "server/operation/agones_sidecar.hpp"
#include "shared/core/json.hpp"

namespace sortie {

class Server;

/// Turns Agones's allocations into matches, and says when the server has done its work. It is for
/// the server's own thread, which it never keeps waiting.
class Agones {
public:
    /// It waits this long for the players of an allocation that asked for no match, and for a
    /// backend to accept its last results.
    static constexpr Time patience = std::chrono::minutes{5};
    /// A server that can be allocated again stays for this long after it has said not to be.
    static constexpr Time last_call = std::chrono::seconds{3};
    static constexpr std::size_t most_outcomes = 64;

    Agones(const Address& sidecar, Log log) : log_(log), sidecar_(sidecar, std::move(log)) {}

    /// Call it several times a second, from when the server takes players.
    void poll(Server& server);
    /// Returns true once the server was allocated, and all its matches are over.
    bool is_spent() const { return spent_; }

    /// Reports the last outcomes of a server that has stopped, and that it is finished.
    void report_end(const Server& server);
    /// Reports the cause, and leaves Agones to find the server unhealthy.
    void report_failure(std::string_view cause);

private:
    void allocate(Server& server, const std::string& annotation);
    void note_outcomes(const Server& server);
    void add_outcome(Json outcome);

    Log log_;
    AgonesSidecar sidecar_;
    bool introduced_ = false;
    bool spent_ = false;
    std::uint64_t allocations_ = 0;
    std::uint64_t awaited_ = 0;  // These allocations have no match yet.
    std::uint64_t rooms_seen_ = 0;
    std::uint64_t last_outcome_ = 0;
    Time allocated_at_{};
    Time busy_at_{};
    Json outcomes_ = Json::array();
};

}  // namespace sortie
