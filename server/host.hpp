#pragma once

#include <atomic>

#include "server/journal.hpp"
#include "server/load_meter.hpp"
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
    LoadMeter& load;
    std::atomic<std::size_t>& downloads;  ///< This many clients of all the rooms are downloading.
};

}  // namespace sortie
