#include "server/operation/agones.hpp"

#include <fmt/format.h>

#include "server/http/http.hpp"
#include "server/server.hpp"
#include "shared/core/error.hpp"
#include "shared/core/parse_json.hpp"
#include "shared/core/text.hpp"
#include "shared/net/transport/plain_text.hpp"
#include "shared/net/transport/udp_socket.hpp"

namespace sortie {
namespace {

/// Kubernetes gives all of an object's annotations 256 KiB together.
constexpr std::size_t longest_reported_cause = 512;

}  // namespace

void Agones::add_outcome(Json outcome) {
    if (outcomes_.size() == most_outcomes) outcomes_.erase(outcomes_.begin());
    outcomes_.push_back(std::move(outcome));
    sidecar_.annotate("outcomes", one_line(outcomes_));
}

void Agones::note_outcomes(const Server& server) {
    const std::deque<EndedMatch>& all = server.ended().list();
    for (auto ended = std::ranges::upper_bound(all, last_outcome_, {}, &EndedMatch::serial);
         ended != all.end(); ++ended) {
        last_outcome_ = ended->serial;
        add_outcome({{"match", ended->name},
                     {"outcome", name_of(ended->outcome)},
                     {"ended_by", name_of(ended->cause)}});
    }
}

void Agones::allocate(Server& server, const std::string& annotation) {
    // The first allocation may be the server's own, for a match that it has already.
    const bool has_match = allocations_++ == 0 && server.rooms_opened() > 0;
    allocated_at_ = monotonic_time();
    if (annotation.empty()) {
        awaited_ += has_match ? 0 : 1;
        return;
    }
    Json name;
    try {
        require_at_most("annotation", annotation, HttpEndpoint::max_body_bytes);
        const Json object = parse_json(annotation);
        if (object.contains("name") && object["name"].is_string())
            name = object["name"].get<std::string>().substr(0, max_match_name_bytes);
        server.make_match(read_match_request(object));
    } catch (const InputError& error) {
        const std::string cause =
            fmt::format("sortie.dev/match: {}", error.what()).substr(0, longest_reported_cause);
        log_(LogLevel::error, "an allocation made no match: " + cause);
        add_outcome({{"match", name}, {"error", cause}});
    }
}

void Agones::poll(Server& server) {
    if (!std::exchange(introduced_, true))
        sidecar_.annotate("key", to_hex(server.listener().public_key()));
    note_outcomes(server);
    const Time now = monotonic_time();
    awaited_ -= std::min(awaited_, server.rooms_opened() - rooms_seen_);
    if (now - allocated_at_ > patience) awaited_ = 0;

    const std::size_t load = server.rooms().size() + awaited_;
    const bool finished = allocations_ > 0 && load == 0;
    const bool available =
        !finished && server.why_no_room().empty() && std::cmp_less(load, server.options().matches);
    const std::vector<std::string> allocations =
        sidecar_.exchange({now, server.rooms_opened() > 0, available, allocations_});
    for (const std::string& annotation : allocations) allocate(server, annotation);
    rooms_seen_ = server.rooms_opened();

    if (!finished || !allocations.empty()) busy_at_ = now;
    const Time stay = server.options().matches > 1 ? last_call : AgonesSidecar::poll_interval;
    spent_ =
        !server.is_draining() && now - busy_at_ >= (server.results_waiting() > 0 ? patience : stay);
}

void Agones::report_end(const Server& server) {
    note_outcomes(server);
    sidecar_.finish(true);
}

void Agones::report_failure(std::string_view cause) {
    sidecar_.annotate("error", std::string{cause.substr(0, longest_reported_cause)});
    sidecar_.finish(false);
}

}  // namespace sortie
