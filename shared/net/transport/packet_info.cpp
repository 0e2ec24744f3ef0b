#include "shared/net/transport/packet_info.hpp"

#ifdef __linux__

#include <algorithm>
#include <bit>
#include <cstring>

#include <netinet/in.h>
#include <sys/socket.h>

#include "shared/net/transport/address.hpp"

namespace sortie {
namespace {

using Ipv4Bytes = std::array<std::uint8_t, 4>;
using Ipv6Bytes = std::array<std::uint8_t, 16>;

/// An IPv4 datagram on an IPv6 socket comes with both kinds of control message.
struct alignas(cmsghdr) ControlBuffer {
    std::array<char, CMSG_SPACE(sizeof(in_pktinfo)) + CMSG_SPACE(sizeof(in6_pktinfo)) +
                         CMSG_SPACE(sizeof(timeval))>
        bytes{};
};

template <class Value>
Value copied_from(const void* bytes) {
    Value value{};
    std::memcpy(&value, bytes, sizeof value);
    return value;
}

in_addr ipv4_part(const Address& address) {
    return copied_from<in_addr>(std::span{address.ip}.last(4).data());
}

Address address_in(const sockaddr_in6& name) {
    if (name.sin6_family == AF_INET6)
        return {std::bit_cast<Ipv6Bytes>(name.sin6_addr), ntohs(name.sin6_port)};
    const auto narrow = copied_from<sockaddr_in>(&name);
    return ipv4(std::bit_cast<Ipv4Bytes>(narrow.sin_addr), ntohs(narrow.sin_port));
}

std::optional<PacketInfo> info_in(msghdr& message) {
    for (cmsghdr* part = CMSG_FIRSTHDR(&message); part != nullptr;
         part = CMSG_NXTHDR(&message, part)) {
        if (part->cmsg_level == IPPROTO_IP && part->cmsg_type == IP_PKTINFO) {
            // For a broadcast, this field holds an address that can answer.
            const in_addr local = copied_from<in_pktinfo>(CMSG_DATA(part)).ipi_spec_dst;
            return PacketInfo{ipv4(std::bit_cast<Ipv4Bytes>(local))};
        }
        if (part->cmsg_level != IPPROTO_IPV6 || part->cmsg_type != IPV6_PKTINFO) continue;
        const auto info = copied_from<in6_pktinfo>(CMSG_DATA(part));
        const Address local{std::bit_cast<Ipv6Bytes>(info.ipi6_addr)};
        const bool multicast = local.ip[0] == 0xff;
        const bool link_local = local.ip[0] == 0xfe && (local.ip[1] & 0xc0U) == 0x80;
        if (!is_ipv4(local) && !multicast)
            return PacketInfo{local, link_local ? info.ipi6_ifindex : 0};
    }
    return std::nullopt;
}

/// The system stamps a datagram by the time of day, which may be set meanwhile.
Time wait_in(msghdr& message) {
    const cmsghdr* part = CMSG_FIRSTHDR(&message);
    if (part == nullptr || part->cmsg_level != SOL_SOCKET || part->cmsg_type != SCM_TIMESTAMP)
        return {};
    const auto stamp = copied_from<timeval>(CMSG_DATA(part));
    const Time waited =
        std::chrono::floor<Time>(std::chrono::system_clock::now().time_since_epoch()) -
        std::chrono::seconds{stamp.tv_sec} - Time{stamp.tv_usec};
    return std::clamp<Time>(waited, {}, std::chrono::seconds{1});
}

template <class Name, class Info>
void send_message(int socket, Name to, int level, int type, const Info& info, ByteView datagram) {
    ControlBuffer control;
    const cmsghdr header{.cmsg_len = CMSG_LEN(sizeof info), .cmsg_level = level, .cmsg_type = type};
    std::memcpy(control.bytes.data(), &header, sizeof header);
    std::memcpy(&control.bytes[CMSG_LEN(0)], &info, sizeof info);
    // sendmsg only reads it.
    iovec data{const_cast<std::uint8_t*>(datagram.data()), datagram.size()};
    const msghdr message{.msg_name = &to,
                         .msg_namelen = sizeof to,
                         .msg_iov = &data,
                         .msg_iovlen = 1,
                         .msg_control = control.bytes.data(),
                         .msg_controllen = CMSG_SPACE(sizeof info)};
    sendmsg(socket, &message, MSG_DONTWAIT);
}

}  // namespace

void request_packet_info(int socket, bool is_ipv6) {
    const int on = 1;
    setsockopt(socket, IPPROTO_IP, IP_PKTINFO, &on, sizeof on);
    if (is_ipv6) setsockopt(socket, IPPROTO_IPV6, IPV6_RECVPKTINFO, &on, sizeof on);
}

void request_arrival_times(int socket) {
    const int on = 1;
    setsockopt(socket, SOL_SOCKET, SO_TIMESTAMP, &on, sizeof on);
}

std::optional<Arrival> receive_with_info(int socket, std::span<std::uint8_t> buffer) {
    sockaddr_in6 from{};
    iovec data{buffer.data(), buffer.size()};
    ControlBuffer control;
    msghdr message{.msg_name = &from,
                   .msg_namelen = sizeof from,
                   .msg_iov = &data,
                   .msg_iovlen = 1,
                   .msg_control = control.bytes.data(),
                   .msg_controllen = control.bytes.size()};
    const ssize_t size = recvmsg(socket, &message, MSG_DONTWAIT);
    if (size < 0) return std::nullopt;
    return Arrival{static_cast<std::size_t>(size), address_in(from), info_in(message),
                   wait_in(message)};
}

void send_with_info(int socket, const PacketInfo& info, const Address& to, ByteView datagram) {
    // Linux takes an IPv4 address in this form on a socket of either family.
    if (is_ipv4(to)) {
        send_message(
            socket, sockaddr_in{AF_INET, htons(to.port), ipv4_part(to)}, IPPROTO_IP, IP_PKTINFO,
            in_pktinfo{.ipi_spec_dst = is_ipv4(info.local) ? ipv4_part(info.local) : in_addr{}},
            datagram);
        return;
    }
    // A session that has moved from IPv4 to IPv6 leaves the choice of source to the system.
    const Ipv6Bytes source = is_ipv4(info.local) ? Ipv6Bytes{} : info.local.ip;
    send_message(socket, sockaddr_in6{AF_INET6, htons(to.port), 0, std::bit_cast<in6_addr>(to.ip)},
                 IPPROTO_IPV6, IPV6_PKTINFO,
                 in6_pktinfo{std::bit_cast<in6_addr>(source), info.interface_index}, datagram);
}

}  // namespace sortie

#endif
