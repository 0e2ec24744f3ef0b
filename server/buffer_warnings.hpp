#pragma once

#include <fmt/format.h>

#include "server/log.hpp"
#include "shared/net/transport/udp_socket.hpp"

namespace sortie {

/// Linux cuts a socket's buffers to its limits without a word, and then drops what overflows them.
inline void warn_of_small_buffers(int receive_bytes, int send_bytes, const Log& log) {
    const auto check = [&](int granted, const char* direction, const char* setting) {
        if (granted >= UdpSocket::wanted_buffer_bytes) return;
        log(LogLevel::warning,
            fmt::format("the system cut the UDP {} buffer to {} bytes, so a busy server may lose "
                        "datagrams; raise it with 'sysctl -w net.core.{}={}'",
                        direction, granted, setting, UdpSocket::wanted_buffer_bytes));
    };
    check(receive_bytes, "receive", "rmem_max");
    check(send_bytes, "send", "wmem_max");
}

}  // namespace sortie
