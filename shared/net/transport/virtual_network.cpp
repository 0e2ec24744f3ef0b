#include "shared/net/transport/virtual_network.hpp"

#include <memory>

#include "shared/net/transport/address.hpp"

namespace sortie {

VirtualNetwork::Host::Host(VirtualNetwork& network, const Address& address, const LinkProfile& link)
    : network_(&network),
      address_(address),
      outbound_(link, network.random_.bits()),
      inbound_(link, network.random_.bits()) {}

void VirtualNetwork::Host::send(const Address& to, ByteView datagram) {
    if (!partitioned_) outbound_.push(network_->now_, {address_, to, to_bytes(datagram)});
}

SendDatagram VirtualNetwork::Host::sender() {
    return [this](const Address& to, ByteView datagram) { send(to, datagram); };
}

void VirtualNetwork::Host::set_link(const LinkProfile& link) {
    outbound_.set_profile(link);
    inbound_.set_profile(link);
}

void VirtualNetwork::Host::move_to(const Address& address) {
    network_->routes_.erase(address_);
    address_ = address;
    network_->routes_[address_] = this;
}

std::optional<Time> VirtualNetwork::Host::next_due() const {
    const std::optional<Time> out = outbound_.next_due();
    const std::optional<Time> in = inbound_.next_due();
    if (out && in) return std::min(*out, *in);
    return out ? out : in;
}

void VirtualNetwork::Host::pass_on_what_is_due() {
    const Time now = network_->now_;
    while (auto datagram = outbound_.pop(now)) {
        const auto route = network_->routes_.find(datagram->to);
        if (route == network_->routes_.end()) continue;
        route->second->inbound_.push(now, std::move(*datagram));
    }
    while (const auto datagram = inbound_.pop(now)) {
        if (!receiver_ || partitioned_ || datagram->to != address_) continue;
        receiver_(now, datagram->from, datagram->bytes);
    }
}

VirtualNetwork::Host& VirtualNetwork::add_host(const LinkProfile& link) {
    const auto n = std::bit_cast<std::array<std::uint8_t, 4>>(++hosts_added_);
    return add_host(ipv4({10, n[2], n[1], n[0]}, 7777), link);
}

VirtualNetwork::Host& VirtualNetwork::add_host(const Address& address, const LinkProfile& link) {
    Host& host = hosts_.emplace_back(*this, address, link);
    routes_[address] = &host;
    return host;
}

void VirtualNetwork::remove_host(Host& host) {
    routes_.erase(host.address_);
    while (auto datagram = host.outbound_.pop(Time::max())) {
        if (const auto route = routes_.find(datagram->to); route != routes_.end())
            route->second->inbound_.push(now_, std::move(*datagram));
    }
    hosts_.remove_if([&](const Host& other) { return &other == &host; });
}

void VirtualNetwork::advance(Time duration) {
    const Time end = now_ + duration;
    while (true) {
        Host* first = nullptr;
        Time first_due = end + Time{1};
        for (Host& host : hosts_) {
            const Time due = host.next_due().value_or(Time::max());
            if (due >= first_due) continue;
            first = &host;
            first_due = due;
        }
        if (!first) break;
        now_ = first_due;
        first->pass_on_what_is_due();
    }
    now_ = end;
}

RandomBytes VirtualNetwork::seeded_random() {
    // Copies of the function share the stream, so that no two of them make the same key.
    return [stream =
                std::make_shared<Random>(Random{random_.bits()})](std::span<std::uint8_t> buffer) {
        for (std::uint8_t& byte : buffer) byte = static_cast<std::uint8_t>(stream->bits());
    };
}

}  // namespace sortie
