#include "shared/net/transport/udp_socket.hpp"

#include <algorithm>
#include <cerrno>
#include <tuple>
#include <utility>

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/udp.hpp>
#include <boost/asio/ip/v6_only.hpp>
#include <boost/asio/steady_timer.hpp>

#include "shared/core/error.hpp"
#include "shared/core/number_within.hpp"
#include "shared/net/transport/packet_info.hpp"

namespace sortie {
namespace {

namespace asio = boost::asio;
using Udp = asio::ip::udp;
using ErrorCode = boost::system::error_code;

constexpr int max_errors_skipped = 64;

Address from_asio(const asio::ip::address& ip, std::uint16_t port) {
    return ip.is_v4() ? ipv4(ip.to_v4().to_bytes(), port) : Address{ip.to_v6().to_bytes(), port};
}

Udp::endpoint to_asio(const Address& address, bool for_ipv4_socket) {
    const asio::ip::address_v6 ip{address.ip};
    if (!for_ipv4_socket || !is_ipv4(address)) return {ip, address.port};
    return {make_address_v4(asio::ip::v4_mapped, ip), address.port};
}

[[noreturn]] void refuse_bind(const Address& local, const ErrorCode& error) {
    if (error == asio::error::no_descriptors)
        throw InputError{"cannot open a UDP socket: too many files are open; raise 'ulimit -n'"};
    if (error == asio::error::address_in_use) {
        throw InputError{"UDP port {} is taken ({}); stop what is using it, or choose another port",
                         local.port, to_string(local)};
    }
    throw InputError{"cannot bind UDP {}: {}; choose an address of this machine and a free port",
                     to_string(local), error.message()};
}

/// Taking turns keeps a long list of one family from crowding out the other.
std::vector<Address> in_turns(std::span<const Address> first, std::span<const Address> second) {
    std::vector<Address> all;
    for (std::size_t i = 0; i < std::max(first.size(), second.size()); ++i) {
        if (i < first.size()) all.push_back(first[i]);
        if (i < second.size()) all.push_back(second[i]);
    }
    all.resize(std::min(all.size(), max_server_addresses));
    return all;
}

std::vector<Address> addresses_of(std::string_view host, std::uint16_t port) {
    if (host.starts_with('[') && host.ends_with(']')) host = host.substr(1, host.size() - 2);
    if (host.empty()) throw InputError{"the host is empty; give a name or an IP address"};
    ErrorCode error;
    const asio::ip::address literal = asio::ip::make_address(std::string{host}, error);
    if (!error) return {from_asio(literal, port)};

    asio::io_context context;
    std::vector<Address> v4;
    std::vector<Address> v6;
    for (const auto& entry :
         Udp::resolver{context}.resolve(host, "0", Udp::resolver::numeric_service, error)) {
        const Address found = from_asio(entry.endpoint().address(), port);
        std::vector<Address>& family = is_ipv4(found) ? v4 : v6;
        if (std::ranges::count(family, found) == 0) family.push_back(found);
    }
    if (v4.empty() && v6.empty())
        throw InputError{"cannot find host '{}': {}; check the name", host, error.message()};
    // On a system with no IPv6, a socket for both families would reach neither.
    std::ignore = Udp::socket{context}.open(Udp::v6(), error);
    if (error && !v4.empty()) v6.clear();
    return in_turns(v4, v6);
}

/// Sets `error` if no datagram came.
Arrival receive_one(Udp::socket& socket, std::span<std::uint8_t> buffer, ErrorCode& error) {
#ifdef __linux__
    if (const auto arrival = receive_with_info(socket.native_handle(), buffer)) return *arrival;
    error.assign(errno, boost::system::system_category());
    return {};
#else
    Udp::endpoint from;
    std::size_t size =
        socket.receive_from(asio::buffer(buffer.data(), buffer.size()), from, 0, error);
    // Windows reports as an error the datagram that Linux silently cuts short.
    if (error == asio::error::message_size) {
        size = buffer.size();
        error.clear();
    }
    return {size, from_asio(from.address(), from.port())};
#endif
}

template <class Option>
int option_of(const Udp::socket& socket) {
    Option option;
    socket.get_option(option);
    return option.value();
}

}  // namespace

Time monotonic_time() {
    return std::chrono::floor<Time>(std::chrono::steady_clock::now().time_since_epoch());
}

std::vector<Address> resolve_addresses(std::string_view host_and_port) {
    const std::size_t colon = host_and_port.rfind(':');
    const std::string_view host = host_and_port.substr(0, colon);
    const bool bare_ipv6 = host.find(':') != std::string_view::npos && !host.ends_with(']');
    if (colon == std::string_view::npos || host.empty() || bare_ipv6) {
        throw InputError{"'{}' is not HOST:PORT; write it as in 127.0.0.1:7777 or [::1]:7777",
                         host_and_port};
    }
    const unsigned port = number_within(host_and_port.substr(colon + 1), 0U, 65535U).value_or(0);
    if (port == 0) {
        throw InputError{"the port in '{}' must be a number from 1 to 65535", host_and_port};
    }
    return addresses_of(host, static_cast<std::uint16_t>(port));
}

Address resolve_address(std::string_view host_and_port) {
    return resolve_addresses(host_and_port).front();
}

Address resolve_host(std::string_view host, std::uint16_t port) {
    return addresses_of(host, port).front();
}

Subnet parse_subnet(std::string_view text) {
    const std::size_t slash = text.find('/');
    ErrorCode error;
    const asio::ip::address ip = asio::ip::make_address(std::string{text.substr(0, slash)}, error);
    const unsigned width = ip.is_v4() ? 32 : 128;
    const std::optional<unsigned> prefix =
        slash == std::string_view::npos ? width
                                        : number_within<unsigned>(text.substr(slash + 1), 0, width);
    if (error || !prefix) {
        throw InputError{"'{}' is not a subnet; write it as in 10.0.0.0/8 or fd00::/8", text};
    }
    return {from_asio(ip, 0), 128 - width + *prefix};
}

struct SocketGroup::State {
    asio::io_context context;
    asio::steady_timer timer{context};

    /// Those with no wait under way: the new ones, and those that were last found readable.
    std::vector<UdpSocket*> unwatched;
};

struct UdpSocket::State {
    explicit State(std::shared_ptr<SocketGroup::State> owner)
        : group(std::move(owner)), socket(group->context) {}

    std::shared_ptr<SocketGroup::State> group;
    Udp::socket socket;
    Address local;
    std::optional<PacketInfo> last_info;
    std::array<std::uint8_t, max_datagram_bytes + 1> buffer{};
};

SocketGroup::SocketGroup() : state_(std::make_shared<State>()) {}

std::vector<UdpSocket*> SocketGroup::wait_until(Time deadline) {
    State& group = *state_;
    for (UdpSocket* socket : std::exchange(group.unwatched, {})) {
        socket->state_->socket.async_wait(Udp::socket::wait_read,
                                          [&group, socket](ErrorCode error) {
                                              if (error != asio::error::operation_aborted)
                                                  group.unwatched.push_back(socket);
                                          });
    }
    bool due = false;
    group.timer.expires_at(std::chrono::steady_clock::time_point{deadline});
    group.timer.async_wait([&due](ErrorCode /*error*/) { due = true; });

    group.context.restart();
    while (!due && group.unwatched.empty()) group.context.run_one();
    // Gathers the other readable sockets, and finishes the timer's handler while `due` exists.
    group.timer.cancel();
    group.context.poll();
    return group.unwatched;
}

UdpSocket::UdpSocket(const Address& local, const SocketGroup& group)
    : state_(std::make_unique<State>(group.state_)) {
    Udp::socket& socket = state_->socket;
    const Udp::endpoint endpoint = to_asio(local, is_ipv4(local));
    try {
        socket.open(endpoint.protocol());
        if (!is_ipv4(local)) socket.set_option(asio::ip::v6_only{false});
        socket.set_option(Udp::socket::receive_buffer_size{wanted_buffer_bytes});
        socket.set_option(Udp::socket::send_buffer_size{wanted_buffer_bytes});
        socket.non_blocking(true);
#ifdef __linux__
        if (endpoint.address().is_unspecified())
            request_packet_info(socket.native_handle(), !is_ipv4(local));
#endif
        socket.bind(endpoint);
        state_->local = {local.ip, socket.local_endpoint().port()};
    } catch (const boost::system::system_error& failure) {
        refuse_bind(local, failure.code());
    }
    state_->group->unwatched.push_back(this);
}

UdpSocket::~UdpSocket() {
    std::erase(state_->group->unwatched, this);
}

const Address& UdpSocket::local_address() const {
    return state_->local;
}

int UdpSocket::receive_buffer_bytes() const {
    return option_of<Udp::socket::receive_buffer_size>(state_->socket);
}

int UdpSocket::send_buffer_bytes() const {
    return option_of<Udp::socket::send_buffer_size>(state_->socket);
}

void UdpSocket::note_arrivals() {
#ifdef __linux__
    request_arrival_times(state_->socket.native_handle());
#endif
}

bool UdpSocket::send(const Address& to, ByteView datagram) {
    ErrorCode error;
    state_->socket.send_to(asio::buffer(datagram.data(), datagram.size()),
                           to_asio(to, is_ipv4(state_->local)), 0, error);
    return !error;
}

SendDatagram UdpSocket::sender() {
    return [this](const Address& to, ByteView datagram) { send(to, datagram); };
}

SendDatagram UdpSocket::reply_sender() {
#ifdef __linux__
    if (const std::optional<PacketInfo> info = state_->last_info) {
        return [this, info = *info](const Address& to, ByteView datagram) {
            send_with_info(state_->socket.native_handle(), info, to, datagram);
        };
    }
#endif
    return sender();
}

std::optional<ReceivedDatagram> UdpSocket::receive() {
    auto& buffer = state_->buffer;
    for (int attempt = 0; attempt < max_errors_skipped; ++attempt) {
        ErrorCode error;
        const Arrival arrival = receive_one(state_->socket, buffer, error);
        if (error == asio::error::would_block) break;
        if (error) continue;
        state_->last_info = arrival.info;
        return ReceivedDatagram{arrival.from, {buffer.data(), arrival.size}, arrival.waited};
    }
    return {};
}

}  // namespace sortie
