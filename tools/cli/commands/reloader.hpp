#pragma once

#include <future>
#include <memory>

#include "server/server.hpp"
#include "tools/cli/commands/game_flags.hpp"

namespace sortie {

/// Reads a server's pack again after SIGHUP or a request, on a thread of its own, so that baking a
/// level holds up no tick.
class Reloader {
public:
    /// With `any_level`, a match may start on any of the pack's levels.
    Reloader(const GameFlags& game, bool any_level) : game_(game), any_level_(any_level) {}

    /// Loads every level too, so that a fault in a later one shows now. Throws InputError.
    std::shared_ptr<const Stage> load(const Log& log);
    /// Asks for a reload. The future gives the new pack's hash, or throws InputError.
    std::shared_future<std::string> request();
    /// Begins a reload that was asked for, or hands the server one that is done.
    void poll(Server& server);
    /// While this is true, destroying the reloader would wait for a bake or a disk.
    bool is_busy() const {
        return loading_.valid() && loading_.wait_for(Time{}) != std::future_status::ready;
    }

private:
    struct Request {
        std::promise<std::string> promise;
        std::shared_future<std::string> future = promise.get_future();
    };

    const GameFlags& game_;
    bool any_level_;
    std::unique_ptr<Request> waiting_;
    std::unique_ptr<Request> under_way_;
    bool scripts_were_sound_ = false;
    /// The reload's thread keeps its warnings here, since it may outlive the server's log.
    std::vector<std::string> warnings_;
    std::future<std::shared_ptr<const Stage>> loading_;
};

}  // namespace sortie
