#include "server/line_writer.hpp"

#include <cerrno>

#include <unistd.h>

#include "shared/net/transport/udp_socket.hpp"

namespace sortie {
namespace {

std::atomic<std::uint64_t> dropped_by_all_writers = 0;

/// This bypasses stdio, whose lock a blocked write would hold against the rest of the process.
bool write_whole(int descriptor, std::string_view text) {
    while (!text.empty()) {
        const ssize_t written = ::write(descriptor, text.data(), text.size());
        if (written < 0 && errno == EINTR) continue;
        if (written <= 0) return false;
        text.remove_prefix(static_cast<std::size_t>(written));
    }
    return true;
}

}  // namespace

LineWriter::LineWriter(int descriptor)
    : descriptor_(descriptor),
      deadline_(std::make_shared<std::atomic<Time>>(Time::max())),
      queue_(most_waiting_bytes, patience, monotonic_time) {}

LineWriter::~LineWriter() {
    *deadline_ = monotonic_time() + patience;
}

void LineWriter::write(std::string line) {
    const std::size_t bytes = line.size();
    const bool posted = queue_.post(
        bytes, [descriptor = descriptor_, deadline = deadline_, line = std::move(line)] {
            if (monotonic_time() > deadline->load() || !write_whole(descriptor, line))
                ++dropped_by_all_writers;
        });
    if (!posted) ++dropped_by_all_writers;
}

std::uint64_t LineWriter::lines_dropped() {
    return dropped_by_all_writers;
}

}  // namespace sortie
