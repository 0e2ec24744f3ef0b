#pragma once

#include <future>
#include <memory>

#include "server/server.hpp"
#include "tools/cli/commands/game_flags.hpp"

namespace sortie {

/// Reads a server's pack again after SIGHUP, on a thread of its own, so that baking a level holds
/// up no tick.
class Reloader {
public:
    explicit Reloader(const GameFlags& game) : game_(game) {}

    /// Loads every level too, so that a fault in a later one shows now. Throws InputError.
    std::shared_ptr<const Stage> load(const Log& log);
    /// Begins a reload that was asked for, or hands the server one that is done.
    void poll(Server& server);
    /// While this is true, destroying the reloader would wait for a bake or a disk.
    bool is_busy() const {
        return loading_.valid() && loading_.wait_for(Time{}) != std::future_status::ready;
    }

private:
    const GameFlags& game_;
    bool scripts_were_sound_ = false;
    /// The reload's thread keeps its warnings here, since it may outlive the server's log.
    std::vector<std::string> warnings_;
    std::future<std::shared_ptr<const Stage>> loading_;
};

}  // namespace sortie
