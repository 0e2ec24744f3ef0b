#pragma once

#include <functional>
#include <future>
#include <span>
#include <string_view>

#include "shared/core/json.hpp"
#include "shared/net/transport/datagram.hpp"

namespace sortie {

class Server;

/// Asks for the pack to be read again. The future gives its hash, or throws InputError.
using RequestReload = std::function<std::shared_future<std::string>()>;

/// What a route gives besides its JSON. The server's thread must not wait for either future, so
/// the caller does.
struct AdminOutcome {
    unsigned status = 200;
    std::future<bool> kept;  ///< The answer waits for this, which also corrects any "kept" in it.
    std::shared_future<std::string> reloaded;
};

struct AdminCall {
    Server& server;
    const Json& arguments;    ///< This is always an object.
    const std::string& name;  ///< This is what stood for {name} in the path.
    Time usual_grace;
    const RequestReload& reload;
    AdminOutcome& outcome;
};

/// Something that an operator can ask of a running server. docs/admin-api.json describes each.
struct AdminRoute {
    static constexpr std::string_view placeholder = "{name}";

    std::string_view method;
    std::string_view path;  ///< It may end with the placeholder.
    /// It runs on the server's own thread, and throws InputError.
    Json (*run)(const AdminCall& call);
};

std::span<const AdminRoute> admin_routes();

}  // namespace sortie
