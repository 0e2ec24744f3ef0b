#include "server/metrics.hpp"

#include <ctime>
#include <fstream>
#include <limits>

#include <prometheus/metric_family.h>
#include <prometheus/text_serializer.h>
#include <unistd.h>

#include "server/line_writer.hpp"
#include "shared/net/transport/udp_socket.hpp"

namespace sortie {

namespace {

prometheus::MetricFamily tick_histogram(const TickTimes& times) {
    prometheus::ClientMetric sample;
    sample.histogram.sample_sum = times.total_seconds;
    for (std::size_t i = 0; i < times.counts.size(); ++i) {
        sample.histogram.sample_count += times.counts[i];
        sample.histogram.bucket.push_back(
            {sample.histogram.sample_count, i < TickTimes::bounds.size()
                                                ? TickTimes::bounds[i]
                                                : std::numeric_limits<double>::infinity()});
    }
    return {"sortie_tick_seconds",
            "The time that each tick took, with all matches in it.",
            prometheus::MetricType::Histogram,
            {sample}};
}

prometheus::MetricFamily family_of(const std::string& name, double value, const char* help) {
    prometheus::ClientMetric sample;
    sample.counter.value = sample.gauge.value = value;
    return {
        name,
        help,
        name.ends_with("_total") ? prometheus::MetricType::Counter : prometheus::MetricType::Gauge,
        {sample}};
}

prometheus::MetricFamily match_times(const std::vector<MatchMetrics>& matches) {
    prometheus::MetricFamily family{
        "sortie_match_tick_seconds",
        "The CPU time of a recent tick of each match, with its snapshots.",
        prometheus::MetricType::Gauge,
        {}};
    for (const MatchMetrics& match : matches) {
        prometheus::ClientMetric& sample = family.metric.emplace_back();
        sample.label = {{"match", std::to_string(match.number)}};
        sample.gauge.value = match.tick_seconds;
    }
    return family;
}

}  // namespace

bool Metrics::is_fresh() const {
    return monotonic_time() - taken <= stall_limit;
}

std::size_t resident_bytes() {
    std::size_t mapped = 0;
    std::size_t resident = 0;
    std::ifstream{"/proc/self/statm"} >> mapped >> resident;
    return resident * static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
}

double process_cpu_seconds() {
    return static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
}

std::string to_prometheus(const Metrics& metrics) {
    std::vector families{
        tick_histogram(metrics.tick_times),
        family_of("process_resident_memory_bytes", static_cast<double>(resident_bytes()),
                  "Resident memory."),
        family_of("process_cpu_seconds_total", process_cpu_seconds(), "User and system CPU time."),
        family_of("sortie_load_ratio", metrics.load,
                  "The share of its cores that its matches would need at full speed.")};
    if (!metrics.by_match.empty()) families.push_back(match_times(metrics.by_match));
    const auto add = [&](const std::string& name, std::uint64_t value, const char* help) {
        families.push_back(family_of("sortie_" + name, static_cast<double>(value), help));
    };
    const ServerCounters& server = metrics.server;
    const ListenerCounters& listener = metrics.listener;
    add("matches", metrics.matches, "Matches that are running.");
    add("sessions", metrics.sessions, "Players and spectators who are connected.");
    add("matches_started_total", server.matches_started, "Matches started.");
    add("players", metrics.players, "Players who are connected.");
    add("seats", metrics.seats, "The most players that the server takes.");
    add("draining", metrics.draining ? 1 : 0, "1 while the server is draining.");
    add("overloaded", metrics.overloaded ? 1 : 0,
        "1 while the server is too busy to start a match.");
    add("heavy_matches", std::ranges::count(metrics.by_match, true, &MatchMetrics::heavy),
        "Matches that have a thread to themselves, at a lower priority.");
    add("matches_won_total", server.matches_won, "Matches won.");
    add("matches_lost_total", server.matches_lost, "Matches lost.");
    add("match_faults_total", server.match_faults, "Matches that a fault ended.");
    add("matches_recovered_total", server.matches_recovered, "Matches taken up from the folder.");
    add("matches_handed_over_total", server.matches_handed_over,
        "Matches left for another server.");
    add("recovery_failures_total", server.recovery_failures,
        "Matches that were not taken up again.");
    add("results_waiting", metrics.results_waiting, "Results that the backend has yet to accept.");
    add("results_posted_total", server.results_posted, "Results that the backend accepted.");
    add("result_post_failures_total", server.result_post_failures, "Posts that it did not accept.");
    add("sessions_dropped_total", server.sessions_dropped,
        "Clients that timed out, fell behind or broke the protocol.");
    add("received_datagrams_total", server.datagrams_received, "UDP datagrams received.");
    add("received_bytes_total", server.bytes_received, "UDP payload received.");
    add("sent_datagrams_total", server.datagrams_sent, "UDP datagrams sent.");
    add("sent_bytes_total", server.bytes_sent, "UDP payload sent.");
    add("queries_total", server.queries, "A2S queries answered.");
    add("save_failures_total", server.save_failures, "Saves that could not be written.");
    add("ticks_total", server.ticks, "Ticks run, as a mean over the matches.");
    add("late_ticks_total", server.late_ticks, "Ticks begun more than a tick after they were due.");
    add("skipped_ticks_total", server.skipped_ticks, "Ticks given up after a stall.");
    add("junk_datagrams_total", listener.junk + server.junk_packets,
        "Datagrams that were malformed, forged or repeated.");
    add("dropped_datagrams_total", server.datagrams_dropped,
        "Handshakes and queries that came too fast to be queued.");
    add("joins_total", listener.admitted, "Clients admitted.");
    add("refusals_total", listener.refused, "Clients refused.");
    add("rate_limited_total", listener.rate_limited, "Handshakes and passwords over a rate limit.");
    add("packets_over_limit_total", server.packets_over_limit,
        "Packets dropped because their client sent too fast.");
    add("bad_messages_total", server.bad_messages, "Malformed messages from admitted clients.");
    add("bad_commands_total", server.bad_commands, "Inputs that were clamped or ignored.");
    add("dropped_inputs_total", server.dropped_inputs, "Inputs that overflowed a player's queue.");
    add("dropped_messages_total", server.dropped_messages,
        "Game messages and lines of chat that were over a limit, or not allowed.");
    add("script_errors_total", server.script_errors, "Handlers of scripts that failed.");
    add("recording_failures_total", server.recording_failures,
        "Replays that could not be written.");
    add("log_lines_dropped_total", server.log_lines_dropped + LineWriter::lines_dropped(),
        "Lines of the log that came too fast, or that its reader was too slow for.");
    return prometheus::TextSerializer{}.Serialize(families);
}

}  // namespace sortie
