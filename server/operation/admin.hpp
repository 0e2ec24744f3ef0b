#pragma once

#include <future>
#include <string_view>

#include "shared/core/json.hpp"
#include "shared/net/transport/datagram.hpp"

namespace sortie {

class Server;

struct AdminCall {
    Server& server;
    const Json& arguments;  ///< This is always an object.
    Time usual_grace;
    /// A route that changes the bans sets this. The server's thread must not wait for it, so the
    /// caller does, and corrects "kept" in the answer.
    std::future<bool>& kept;
};

/// Something that an operator can ask of a running server. docs/serving.md lists them.
struct AdminRoute {
    std::string_view method;
    std::string_view path;
    /// It runs on the server's own thread, and throws InputError.
    Json (*run)(const AdminCall& call);
};

/// Returns null if no route has this path.
const AdminRoute* find_admin_route(std::string_view path);

}  // namespace sortie
