#pragma once

#include "server/recovery/orphan_finder.hpp"

namespace sortie {

/// Watches the folder of replays from a thread of its own. It takes up the matches that no server
/// runs, and learns where the others are. Only the server's thread may call it.
class Recovery {
public:
    static constexpr Time interval = std::chrono::milliseconds{250};
    /// It reads about other servers' matches only for this long after someone has asked.
    static constexpr Time curiosity = std::chrono::seconds{2};

    Recovery(const ServerOptions& options, std::shared_ptr<Journal> journal);

    bool is_due(Time now) const;
    /// Begins a look at the folder.
    void look(Time now, Vacancies vacancies);
    /// Waits for that, which only a server that has no match yet may do.
    void wait() { worker_.wait_until_idle(); }
    std::vector<RecoveredMatch> take();

    // These two answer from the last look, so a caller that is told no should ask again.

    /// Gives the server that has the match of a client who is reconnecting.
    std::optional<Address> find_server(Time now, const JoinRequest& request);
    bool knows_other_servers(Time now);

private:
    struct Shared;

    const ServerOptions& options_;
    std::shared_ptr<Shared> shared_;
    Time next_look_{};
    Time curious_until_{};
    WriteQueue worker_;
};

}  // namespace sortie
