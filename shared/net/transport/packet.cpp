#include "shared/net/transport/packet.hpp"

namespace sortie {
namespace {

/// A frame's header has its kind in the top four bits, and the length of the rest below them.
constexpr unsigned length_bits = 12;

enum class FrameKind : std::uint8_t {
    unreliable = 1,
    fragment = 2,
    last_fragment = 3,
    challenge = 4,
    echo = 5,
    close = 6,
};

WireWriter& begin_frame(WireWriter& out, FrameKind kind, std::size_t length) {
    const std::size_t header = static_cast<std::size_t>(kind) << length_bits | length;
    return out.number(static_cast<std::uint16_t>(header));
}

void write_frame(WireWriter& out, FrameKind kind, ByteView contents) {
    begin_frame(out, kind, contents.size()).bytes(contents);
}

bool read_frame(Packet& packet, FrameKind kind, WireReader frame) {
    switch (kind) {
        case FrameKind::unreliable:
            if (!packet.unreliable.empty()) return false;
            packet.unreliable = frame.rest();
            break;
        case FrameKind::fragment:
        case FrameKind::last_fragment:
            packet.fragments.push_back(
                {frame.number<std::uint16_t>(), kind == FrameKind::last_fragment, frame.rest()});
            break;
        case FrameKind::challenge: packet.challenge = frame.array<sizeof(Challenge)>(); break;
        case FrameKind::echo: packet.echo = frame.array<sizeof(Challenge)>(); break;
        case FrameKind::close: packet.close = CloseReason{frame.number<std::uint8_t>()}; break;
        default: return false;
    }
    return frame.ok() && frame.at_end();
}

}  // namespace

std::optional<Packet> Packet::decode(ByteView body) {
    WireReader in{body};
    Packet packet;
    packet.acks = {in.number<std::uint16_t>(), in.number<std::uint32_t>(),
                   in.number<std::uint8_t>()};
    while (!in.at_end()) {
        const unsigned header = in.number<std::uint16_t>();
        const auto kind = static_cast<FrameKind>(header >> length_bits);
        const ByteView frame = in.bytes(header % (1U << length_bits));
        if (!read_frame(packet, kind, WireReader{frame})) return {};
    }
    if (!in.ok()) return {};
    return packet;
}

Bytes Packet::encode() const {
    std::size_t expected = Acks::wire_bytes + frame_header_bytes + unreliable.size();
    for (const Fragment& fragment : fragments) expected += fragment.wire_bytes();
    WireWriter out{expected};
    out.number(acks.latest).number(acks.earlier).number(acks.held_ms);
    for (const Fragment& fragment : fragments) {
        const auto kind = fragment.ends_message ? FrameKind::last_fragment : FrameKind::fragment;
        begin_frame(out, kind, fragment.wire_bytes() - frame_header_bytes)
            .number(fragment.number)
            .bytes(fragment.data);
    }
    if (!unreliable.empty()) write_frame(out, FrameKind::unreliable, unreliable);
    if (challenge) write_frame(out, FrameKind::challenge, *challenge);
    if (echo) write_frame(out, FrameKind::echo, *echo);
    if (close) begin_frame(out, FrameKind::close, 1).number(static_cast<std::uint8_t>(*close));
    return out.take();
}

}  // namespace sortie
