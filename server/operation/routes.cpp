#include "server/operation/routes.hpp"

#include <atomic>

#include "server/operation/admin.hpp"
#include "shared/core/digest.hpp"
#include "shared/core/error.hpp"
#include "shared/core/parse_json.hpp"

namespace sortie {

namespace {

/// The HTTP thread and the server's share this. Whichever sets `settled` first decides whether the
/// request is carried out, so one that was answered with a failure never is.
struct PendingCall {
    std::atomic_flag settled;
    Json answer;
    std::future<bool> kept;
};

HttpResponse json_error(unsigned status, std::string_view message) {
    return {status, one_line({{"error", message}}) + '\n', "application/json"};
}

HttpResponse answer_admin(const Routes& routes, const HttpRequest& request) {
    if (routes.admin_token.empty())
        return json_error(403, "the admin API is off; start the server with --admin-token");
    if (!secrets_match(as_bytes(request.authorization), as_bytes("Bearer " + routes.admin_token)))
        return json_error(401, "the admin token is missing or wrong");

    const AdminRoute* route = find_admin_route(request.path);
    if (!route) return json_error(404, "there is no such admin route");
    if (request.method != route->method)
        return json_error(405, "use " + std::string{route->method});
    const Json arguments = request.body.empty() ? Json::object() : parse_json_or_null(request.body);
    if (!arguments.is_object()) return json_error(400, "the body must be a JSON object");

    const auto call = std::make_shared<PendingCall>();
    std::future<void> done =
        routes.call([route, arguments, call, grace = routes.usual_grace](Server& server) {
            if (!call->settled.test_and_set())
                call->answer = route->run({server, arguments, grace, call->kept});
        });
    if (!done.valid() || (done.wait_for(Metrics::stall_limit) != std::future_status::ready &&
                          !call->settled.test_and_set()))
        return json_error(503, "ticks have stalled");
    try {
        done.get();
        if (call->kept.valid() &&
            call->kept.wait_for(Metrics::stall_limit) == std::future_status::ready)
            call->answer["kept"] = call->kept.get();
        return {200, one_line(call->answer) + '\n', "application/json"};
    } catch (const InputError& error) {
        return json_error(400, error.what());
    }
}

}  // namespace

HttpResponse Routes::operator()(const HttpRequest& request) const {
    const std::string& path = request.path;
    if (path == "/admin" || path.starts_with("/admin/")) return answer_admin(*this, request);
    if (path != "/healthz" && path != "/readyz" && path != "/metrics")
        return {404, "try /healthz, /readyz or /metrics\n"};
    if (request.method != "GET") return {405, "use GET\n"};

    const Metrics latest = metrics();
    if (path == "/metrics")
        return {200, to_prometheus(latest), "text/plain; version=0.0.4; charset=utf-8"};
    if (!latest.is_fresh()) return {503, "ticks have stalled\n"};
    if (path == "/readyz" && latest.draining) return {503, "draining\n"};
    return {200, "ok\n"};
}

}  // namespace sortie
