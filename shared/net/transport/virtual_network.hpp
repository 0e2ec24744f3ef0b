#pragma once

#include <functional>
#include <list>

#include "shared/net/transport/keys.hpp"
#include "shared/net/transport/link_conditioner.hpp"

namespace sortie {

/// Hosts that exchange datagrams in memory under a virtual clock. A run repeats from its seed.
class VirtualNetwork {
public:
    using Receiver = std::function<void(Time now, const Address& from, ByteView datagram)>;

    class Host {
    public:
        Host(VirtualNetwork& network, const Address& address, const LinkProfile& link);

        const Address& address() const { return address_; }
        void send(const Address& to, ByteView datagram);
        SendDatagram sender();

        /// Datagrams are handed over during advance(). With no receiver, they are dropped.
        void on_receive(Receiver receiver) { receiver_ = std::move(receiver); }

        /// Applies in each direction, so the round trip gains twice the delay.
        void set_link(const LinkProfile& link);

        /// While it is cut off, nothing leaves the host or reaches it.
        void set_partitioned(bool partitioned) { partitioned_ = partitioned; }

        /// Whatever is then sent to the old address is lost.
        void move_to(const Address& address);

    private:
        friend VirtualNetwork;

        std::optional<Time> next_due() const;
        void pass_on_what_is_due();

        VirtualNetwork* network_;
        Address address_;
        LinkConditioner outbound_;
        LinkConditioner inbound_;
        Receiver receiver_;
        bool partitioned_ = false;
    };

    explicit VirtualNetwork(std::uint64_t seed) : random_{seed} {}
    VirtualNetwork(const VirtualNetwork&) = delete;
    VirtualNetwork& operator=(const VirtualNetwork&) = delete;

    /// A host lives until it is removed. Without an address, it gets a new one in 10.0.0.0/8.
    Host& add_host(const LinkProfile& link = {});
    Host& add_host(const Address& address, const LinkProfile& link);
    /// What it has sent, and is still on its own link, goes on at once.
    void remove_host(Host& host);

    Time now() const { return now_; }

    /// Moves the clock on, delivering each datagram at the moment it is due.
    void advance(Time duration);

    /// Give this to a Listener or a Connector, so that keys and session ids repeat too.
    RandomBytes seeded_random();

private:
    Random random_;
    Time now_{};
    std::list<Host> hosts_;
    std::uint32_t hosts_added_ = 0;
    std::map<Address, Host*> routes_;
};

}  // namespace sortie
