#pragma once

#include <map>

#include "shared/net/transport/handshake.hpp"
#include "shared/net/transport/listener.hpp"
#include "shared/net/transport/packet.hpp"

namespace sortie::testing {

/// A listener, and a client that holds real keys to it but may send whatever it likes.
/// Datagrams pass by function call.
class RawClient {
public:
    explicit RawClient(ListenerOptions options = {}, ListenerEvents events = {})
        : ephemeral(ExchangeKey::generate(options.random)),
          listener(
              std::move(options),
              [this](const Address& to, ByteView datagram) {
                  answers.push_back(to_bytes(datagram));
                  bytes_sent_to[to] += datagram.size();
              },
              std::move(events)) {}

    /// The listener's last answer to the datagram, or nothing.
    Bytes send(ByteView datagram) {
        answers.clear();
        listener.receive(now, address, datagram);
        return answers.empty() ? Bytes{} : answers.back();
    }

    Bytes hello_with_cookie() {
        const auto offer = CookieOffer::decode(send(Hello{ephemeral.public_key}.encode()));
        return Hello{ephemeral.public_key, offer.value().cookie}.encode();
    }

    void exchange_keys() { reply = Reply::read(send(hello_with_cookie()), ephemeral).value(); }

    Bytes seal(DatagramType type, std::uint32_t counter, ByteView body) const {
        return Envelope{type, reply.session, counter}.seal(reply.keys.sending, body);
    }

    Bytes open(ByteView datagram) const {
        return Envelope::open(reply.keys.receiving, datagram).value();
    }

    Verdict ask(ByteView join) {
        return Verdict::decode(open(send(seal(DatagramType::join, 0, join)))).value();
    }

    Connection& connect() {
        exchange_keys();
        ask(Join{}.encode());
        return *listener.find(reply.session);
    }

    Bytes next_packet(const Packet& packet) {
        return seal(DatagramType::packet, ++last_counter, packet.encode());
    }

    Time now{};
    Address address = ipv4({10, 0, 0, 2}, 5000);
    ExchangeKey ephemeral;
    Reply reply;
    std::uint32_t last_counter = 0;
    std::vector<Bytes> answers;
    std::map<Address, std::size_t> bytes_sent_to;
    Listener listener;
};

}  // namespace sortie::testing
