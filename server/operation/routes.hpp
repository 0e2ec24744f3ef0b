#pragma once

#include <functional>
#include <future>
#include <string>

#include "server/http/http.hpp"
#include "server/metrics.hpp"

namespace sortie {

class Server;

/// Health, metrics and the admin API.
struct Routes {
    std::function<Metrics()> metrics;
    /// As UdpServer::call.
    std::function<std::future<std::string>(std::function<std::string(Server&)>)> call;
    std::string admin_token;  ///< Empty turns the admin API off.
    Time usual_grace{};       ///< Of a drain.

    HttpResponse operator()(const HttpRequest& request) const;
};

}  // namespace sortie
