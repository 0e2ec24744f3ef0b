#pragma once

#include "shared/net/replication/event_sender.hpp"
#include "shared/net/replication/snapshot_sender.hpp"

namespace sortie {

/// What one client may be sent now, in bytes of UDP payload.
struct SendAllowance {
    std::ptrdiff_t per_second = 0;
    std::ptrdiff_t per_frame = 0;
    std::ptrdiff_t credit = 0;        ///< This is what it has earned and not spent.
    std::ptrdiff_t reliable_due = 0;  ///< This much is queued already, and has yet to be sent.
};

// Events are paid for first, but leave a share to the rows if those need it.

/// `row_demand` is what all the rows that have changed would take.
EventBudget event_budget(const SendAllowance& allowance, std::size_t row_demand);
FrameBudget frame_budget(const SendAllowance& allowance, int client_bytes_per_second);

}  // namespace sortie
