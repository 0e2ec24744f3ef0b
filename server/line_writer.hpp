#pragma once

#include <atomic>
#include <memory>
#include <string>

#include "server/write_queue.hpp"

namespace sortie {

/// Writes lines to a descriptor, and never makes its caller wait for whoever reads them. Lines
/// that the reader is too far behind for are dropped and counted.
class LineWriter {
public:
    static constexpr std::size_t most_waiting_bytes = 1U << 20U;
    static constexpr Time patience = std::chrono::seconds{2};

    explicit LineWriter(int descriptor);
    /// Gives the reader `patience` to take what is left, and as long again for the line under way.
    ~LineWriter();

    /// The line includes its end.
    void write(std::string line);

    /// Counts the lines that all the writers of this process have dropped or failed to write.
    static std::uint64_t lines_dropped();

private:
    int descriptor_;
    std::shared_ptr<std::atomic<Time>> deadline_;
    WriteQueue queue_;
};

}  // namespace sortie
