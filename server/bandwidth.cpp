#include "server/bandwidth.hpp"

#include "shared/net/transport/connection.hpp"

namespace sortie {
namespace {

/// This covers a packet's header and tag, and the FlatBuffer round a snapshot's bits.
constexpr std::ptrdiff_t snapshot_overhead = packet_overhead_bytes + max_snapshot_wrapping_bytes;
/// A frame with nothing to tell still has that, the own state and an empty message of events.
constexpr std::ptrdiff_t frame_overhead = snapshot_overhead + 110;
/// However much else is due, the own state and a few rows still go.
constexpr std::ptrdiff_t least_snapshot_bytes = 120;
constexpr std::ptrdiff_t most_snapshot_bytes = max_datagram_bytes - snapshot_overhead;

constexpr std::ptrdiff_t percent_kept_from_threats = 38;
constexpr std::ptrdiff_t percent_kept_from_harmless_events = 80;
/// A client is shown one agent for so many bytes a second, so that each can be updated at times.
constexpr int bytes_per_second_per_agent = 16;

}  // namespace

EventBudget event_budget(const SendAllowance& allowance, std::size_t row_demand) {
    const std::ptrdiff_t usable = std::max<std::ptrdiff_t>(allowance.per_frame - frame_overhead, 0);
    const std::ptrdiff_t free = allowance.credit - allowance.reliable_due - frame_overhead;
    const auto leaving = [&](std::ptrdiff_t percent) {
        return free - std::min(static_cast<std::ptrdiff_t>(row_demand), usable * percent / 100);
    };
    return {.harmless = leaving(percent_kept_from_harmless_events),
            // On a small budget this runs up a debt, so threats are told at the cost of a snapshot.
            .threats = std::max(leaving(percent_kept_from_threats),
                                allowance.per_frame / 4 - allowance.reliable_due),
            .hits = allowance.per_second / 2 - allowance.reliable_due};
}

FrameBudget frame_budget(const SendAllowance& allowance, int client_bytes_per_second) {
    FrameBudget budget{
        .agents = static_cast<std::size_t>(client_bytes_per_second / bytes_per_second_per_agent)};
    std::ptrdiff_t left = std::max(allowance.credit - allowance.reliable_due,
                                   allowance.credit * percent_kept_from_threats / 100);
    do {
        const std::ptrdiff_t bytes =
            std::clamp(left - snapshot_overhead, least_snapshot_bytes, most_snapshot_bytes);
        budget.bytes.push_back(static_cast<std::size_t>(bytes));
        left -= bytes + snapshot_overhead;
        // A snapshot that would be mostly overhead is left for the next frame to afford.
    } while (left >= 4 * snapshot_overhead && budget.bytes.size() < max_snapshots_per_frame);
    return budget;
}

}  // namespace sortie
