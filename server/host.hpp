#pragma once

#include "server/journal.hpp"
#include "server/options.hpp"
#include "server/storage/storage.hpp"

namespace sortie {

/// What a server lends to its rooms. All of it is safe to use from any thread.
struct Host {
    const ServerOptions& options;
    Journal& journal;
    Storage& storage;
};

}  // namespace sortie
