#include "server/metrics.hpp"

#include <prometheus/metric_family.h>
#include <prometheus/text_serializer.h>

namespace sortie {

std::string to_prometheus(const Metrics& metrics) {
    std::vector<prometheus::MetricFamily> families;
    const auto add = [&](const std::string& name, std::uint64_t value, const char* help) {
        prometheus::ClientMetric sample;
        sample.counter.value = sample.gauge.value = static_cast<double>(value);
        const auto type = name.ends_with("_total") ? prometheus::MetricType::Counter
                                                   : prometheus::MetricType::Gauge;
        families.push_back({"sortie_" + name, help, type, {sample}});
    };
    const ServerCounters& server = metrics.server;
    const ListenerCounters& listener = metrics.listener;
    add("matches", metrics.matches, "Matches that are running.");
    add("sessions", metrics.sessions, "Players and spectators who are connected.");
    add("matches_started_total", server.matches_started, "Matches started.");
    add("ticks_total", server.ticks, "Ticks run.");
    add("late_ticks_total", server.late_ticks, "Ticks begun more than a tick after they were due.");
    add("skipped_ticks_total", server.skipped_ticks, "Ticks given up after a stall.");
    add("junk_datagrams_total", listener.junk,
        "Datagrams that were malformed, forged or repeated.");
    add("joins_total", listener.admitted, "Clients admitted.");
    add("refusals_total", listener.refused, "Clients refused.");
    add("rate_limited_total", listener.rate_limited, "Handshakes and passwords over a rate limit.");
    add("packets_over_limit_total", listener.packets_over_limit,
        "Packets dropped because their client sent too fast.");
    add("bad_messages_total", server.bad_messages, "Malformed messages from admitted clients.");
    add("bad_commands_total", server.bad_commands, "Inputs that were clamped or ignored.");
    add("dropped_inputs_total", server.dropped_inputs, "Inputs that overflowed a player's queue.");
    add("recording_failures_total", server.recording_failures,
        "Replays that could not be written.");
    return prometheus::TextSerializer{}.Serialize(families);
}

}  // namespace sortie
