#include "shared/net/transport/envelope.hpp"

namespace sortie {

std::optional<Envelope> Envelope::of(ByteView datagram) {
    if (datagram.size() < overhead_bytes || datagram.size() > max_datagram_bytes) return {};
    WireReader in{datagram};
    return Envelope{in.type(), in.number<SessionId>(), in.number<std::uint32_t>()};
}

Bytes Envelope::seal(const Secret& key, ByteView body) const {
    Bytes datagram =
        WireWriter{overhead_bytes + body.size()}.type(type).number(session).number(counter).take();
    const Bytes sealed = encrypt(key, counter, datagram, body);
    datagram.insert(datagram.end(), sealed.begin(), sealed.end());
    return datagram;
}

std::optional<Bytes> Envelope::open(const Secret& key, ByteView datagram) {
    const std::optional<Envelope> envelope = of(datagram);
    if (!envelope) return {};
    return decrypt(key, envelope->counter, datagram.first(header_bytes),
                   datagram.subspan(header_bytes));
}

}  // namespace sortie
