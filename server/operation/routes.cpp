#include "server/operation/routes.hpp"

#include <atomic>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "server/declined.hpp"
#include "server/http/url.hpp"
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
    AdminOutcome outcome;
};

HttpResponse json_error(unsigned status, std::string_view message) {
    return {status, one_line({{"error", message}}) + '\n', "application/json"};
}

/// If the path is the route's, gives what stands for its placeholder, or else for nothing.
std::optional<std::string_view> match_path(const AdminRoute& route, std::string_view path) {
    if (!route.path.ends_with(AdminRoute::placeholder))
        return path == route.path ? std::optional{std::string_view{}} : std::nullopt;
    const std::string_view prefix =
        route.path.substr(0, route.path.size() - AdminRoute::placeholder.size());
    if (!path.starts_with(prefix) || path == prefix) return std::nullopt;
    return path.substr(prefix.size());
}

template <class Future>
bool comes_in_time(const Future& future) {
    return future.valid() && future.wait_for(Metrics::stall_limit) == std::future_status::ready;
}

/// The future outlives the handlers, so that ThreadSanitizer sees who frees an exception.
template <class Value>
std::optional<HttpResponse> refusal_from(const std::shared_future<Value>& future) {
    try {
        future.get();
        return std::nullopt;
    } catch (const Declined& error) {
        return json_error(error.status(), error.what());
    } catch (const InputError& error) {
        return json_error(400, error.what());
    }
}

/// Throws InputError.
HttpResponse run_route(const Routes& routes, const AdminRoute& route, const std::string& name,
                       const std::string& body) {
    const Json arguments = body.empty() ? Json::object() : parse_json_or_null(body);
    if (!arguments.is_object()) return json_error(400, "the body must be a JSON object");

    const auto call = std::make_shared<PendingCall>();
    const std::shared_future<void> done =
        routes.call([run = route.run, arguments, name, call, grace = routes.usual_grace,
                     reload = routes.reload](Server& server) {
            if (!call->settled.test_and_set())
                call->answer = run({server, arguments, name, grace, reload, call->outcome});
        });
    if (!done.valid() || (!comes_in_time(done) && !call->settled.test_and_set()))
        return json_error(503, "ticks have stalled");
    if (const auto refusal = refusal_from(done)) return *refusal;

    AdminOutcome& outcome = call->outcome;
    if (comes_in_time(outcome.kept) && call->answer.contains("kept"))
        call->answer["kept"] = outcome.kept.get();
    if (outcome.reloaded.valid()) {
        const std::shared_future<std::string>& reload = outcome.reloaded;
        const bool reloaded = comes_in_time(reload);
        if (const auto refusal = reloaded ? refusal_from(reload) : std::nullopt) return *refusal;
        const Json hash = reloaded ? Json(reload.get()) : Json{};
        call->answer = {{"reloaded", reloaded}, {"pack_hash", hash}};
        outcome.status = reloaded ? 200 : 202;
    }
    return {outcome.status, one_line(call->answer) + '\n', "application/json"};
}

HttpResponse answer_admin(const Routes& routes, const HttpRequest& request) {
    if (routes.admin_token.empty())
        return json_error(403, "the admin API is off; start the server with --admin-token");
    if (!secrets_match(as_bytes(request.authorization), as_bytes("Bearer " + routes.admin_token)))
        return json_error(401, "the admin token is missing or wrong");

    std::vector<std::string_view> methods;
    std::vector<std::string> all;
    for (const AdminRoute& route : admin_routes()) {
        all.push_back(fmt::format("{} {}", route.method, route.path));
        const std::optional<std::string_view> name = match_path(route, request.path);
        if (!name) continue;
        methods.push_back(route.method);
        if (request.method != route.method) continue;
        try {
            return run_route(routes, route, percent_decode(*name), request.body);
        } catch (const InputError& error) {
            return json_error(400, error.what());
        }
    }
    if (!methods.empty()) return json_error(405, fmt::format("use {}", fmt::join(methods, " or ")));
    return json_error(
        404, fmt::format("there is no such admin route; use one of: {}", fmt::join(all, ", ")));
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
    if (path == "/readyz" && latest.overloaded) return {503, "overloaded\n"};
    return {200, "ok\n"};
}

}  // namespace sortie
