#pragma once

#include <functional>
#include <future>
#include <string>

#include "server/http/http.hpp"
#include "server/metrics.hpp"
#include "server/operation/admin.hpp"

namespace sortie {

class Server;

/// Answers the requests for health, metrics and the admin API.
struct Routes {
    std::function<Metrics()> metrics;
    /// Runs an action on the server's thread, as UdpServer::call does.
    std::function<std::future<void>(std::function<void(Server&)>)> call;
    std::string admin_token;  ///< The admin API is off if this is empty.
    Time usual_grace{};       ///< A drain lasts this long unless the request says otherwise.
    RequestReload reload;     ///< This is called on the server's thread.

    HttpResponse operator()(const HttpRequest& request) const;
};

}  // namespace sortie
