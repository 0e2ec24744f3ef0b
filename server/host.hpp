#pragma once

#include "server/journal.hpp"
#include "server/options.hpp"
#include "server/script_log.hpp"
#include "server/storage/storage.hpp"

namespace sortie {

/// A server lends these to its rooms. They are safe to use from any thread.
struct Host {
    const ServerOptions& options;
    Journal& journal;
    Storage& storage;
    ScriptLog& script_log;
};

}  // namespace sortie
