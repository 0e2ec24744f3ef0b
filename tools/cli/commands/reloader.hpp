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
    Reloader(const GameFlags& game, Log log) : game_(game), log_(std::move(log)) {}

    /// With every level, so that a fault in a later one shows now. Throws InputError.
    std::shared_ptr<const Stage> load();
    /// Begins a reload that was asked for, or hands the server one that is done.
    void poll(Server& server);

private:
    const GameFlags& game_;
    Log log_;
    bool scripts_were_sound_ = false;
    std::future<std::shared_ptr<const Stage>> loading_;
};

}  // namespace sortie
