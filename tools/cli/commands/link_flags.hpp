#pragma once

#include "shared/net/transport/link_conditioner.hpp"
#include "tools/cli/command_line.hpp"

namespace sortie {

inline Time from_seconds(double seconds) {
    return std::chrono::round<Time>(std::chrono::duration<double>{seconds});
}

/// --latency, --jitter, --loss and --bandwidth.
struct LinkFlags {
    double latency_ms = 0;
    double jitter_ms = 0;
    double loss_percent = 0;
    int bytes_per_second = 0;

    void declare(CommandLine& command) {
        command.number("--latency", latency_ms, 0, 5000, "Milliseconds added to the round trip")
            .number("--jitter", jitter_ms, 0, 2500,
                    "Milliseconds that each delay varies by, either way")
            .number("--loss", loss_percent, 0, 100, "Percent of datagrams lost in each direction")
            .number("--bandwidth", bytes_per_second, 0, 1'000'000'000,
                    "Bytes a second that the link bears each way; 0 for any");
    }

    bool given() const { return latency_ms + jitter_ms + loss_percent + bytes_per_second > 0; }

    LinkProfile profile() const {
        return {.delay = from_seconds(latency_ms / 2 / 1000),
                .jitter = from_seconds(jitter_ms / 1000),
                .loss = static_cast<float>(loss_percent / 100),
                .bytes_per_second = bytes_per_second};
    }
};

}  // namespace sortie
