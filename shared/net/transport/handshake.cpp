#include "shared/net/transport/handshake.hpp"

#include "schemas/handshake_generated.h"
#include "shared/core/flat.hpp"

namespace sortie {
namespace {

constexpr std::string_view hello_mark = "SORTIE";

}  // namespace

std::optional<Hello> Hello::decode(ByteView datagram) {
    WireReader in{datagram};
    const bool marked =
        in.type() == DatagramType::hello && as_text(in.bytes(hello_mark.size())) == hello_mark;
    if (!marked || datagram.size() < wire_bytes || datagram.size() > max_datagram_bytes) return {};
    return Hello{in.array<sizeof(PublicKey)>(), in.array<sizeof(Cookie)>()};
}

Bytes Hello::encode() const {
    WireWriter out;
    out.type(DatagramType::hello).bytes(as_bytes(hello_mark)).bytes(ephemeral).bytes(cookie);
    Bytes datagram = out.take();
    datagram.resize(wire_bytes);
    return datagram;
}

std::optional<CookieOffer> CookieOffer::decode(ByteView datagram) {
    WireReader in{datagram};
    if (in.type() != DatagramType::cookie) return {};
    const CookieOffer offer{in.array<sizeof(PublicKey)>(), in.array<sizeof(Cookie)>()};
    if (!in.ok()) return {};
    return offer;
}

Bytes CookieOffer::encode() const {
    return WireWriter{}.type(DatagramType::cookie).bytes(ephemeral).bytes(cookie).take();
}

std::optional<Reply> Reply::write(SessionId session, const PublicKey& client,
                                  const ExchangeKey& long_term, const RandomBytes& random) {
    const Bytes payload = WireWriter{}.number(session).take();
    const auto response = noise_respond(client, ExchangeKey::generate(random), long_term, payload);
    if (!response) return {};
    return Reply{WireWriter{}.type(DatagramType::reply).bytes(response->message).take(), session,
                 long_term.public_key, response->keys};
}

std::optional<Reply> Reply::read(ByteView datagram, const ExchangeKey& ephemeral) {
    WireReader in{datagram};
    if (in.type() != DatagramType::reply) return {};
    const auto outcome = noise_finish(ephemeral, in.rest());
    if (!outcome || outcome->payload.size() < sizeof(SessionId)) return {};
    return Reply{to_bytes(datagram), WireReader{outcome->payload}.number<SessionId>(),
                 outcome->server_key, outcome->keys};
}

std::optional<Join> Join::decode(ByteView body) {
    const Bytes aligned = to_bytes(body);
    const auto* table = verified<fb::Join>(aligned);
    if (!table) return {};

    Join join{.rules_version = table->rules_version(),
              .password = flatbuffers::GetString(table->password()),
              .token = flatbuffers::GetString(table->token()),
              .request = {.name = flatbuffers::GetString(table->name()),
                          .spectator = table->spectator(),
                          .match = flatbuffers::GetString(table->match_name()),
                          .next_round = table->next_round()}};
    if (join.token.empty()) join.request.loadout = flatbuffers::GetString(table->loadout());
    if (const auto* key = table->ticket(); key != nullptr && key->size() == sizeof(ReconnectKey)) {
        std::ranges::copy_n(key->data(), key->size(), join.request.ticket.emplace().begin());
    }
    return join;
}

Bytes Join::encode() const {
    flatbuffers::FlatBufferBuilder builder;
    const Bytes reconnect_key = request.ticket ? to_bytes(*request.ticket) : Bytes{};
    // A password may hold any bytes, so it cannot pass as a C string.
    const auto password_at = builder.CreateString(password);
    const auto token_at = builder.CreateString(token);
    const auto name_at = builder.CreateString(request.name);
    const auto match_at = builder.CreateString(request.match);
    flatbuffers::Offset<flatbuffers::Vector<std::uint8_t>> key_at;
    if (!reconnect_key.empty()) key_at = builder.CreateVector(reconnect_key);
    // A token overrules it, and the longest of both would not fit in a datagram.
    flatbuffers::Offset<flatbuffers::String> loadout_at;
    if (token.empty() && !request.loadout.empty())
        loadout_at = builder.CreateString(request.loadout);
    return finish(builder, fb::CreateJoin(builder, rules_version, password_at, token_at, name_at,
                                          request.spectator, match_at, key_at, loadout_at,
                                          request.next_round));
}

std::optional<Verdict> Verdict::decode(ByteView body) {
    const Bytes aligned = to_bytes(body);
    const auto* table = verified<fb::Verdict>(aligned);
    if (!table) return {};

    Verdict verdict{.reason = flatbuffers::GetString(table->reason()),
                    .rules_version = table->rules_version()};
    if (table->refusal() != 0) verdict.refusal = Refusal{table->refusal()};
    if (const auto* ip = table->moved_to_ip(); ip != nullptr && ip->size() == sizeof(Address::ip)) {
        Address& address = verdict.moved_to.emplace(Address{.port = table->moved_to_port()});
        std::ranges::copy(view_of(ip), address.ip.begin());
    }
    return verdict;
}

Bytes Verdict::encode() const {
    flatbuffers::FlatBufferBuilder builder;
    const std::uint8_t code = refusal ? static_cast<std::uint8_t>(*refusal) : 0;
    const Bytes ip = moved_to ? to_bytes(moved_to->ip) : Bytes{};
    return finish(builder, fb::CreateVerdictDirect(builder, code, reason.c_str(), rules_version,
                                                   moved_to ? &ip : nullptr,
                                                   moved_to.value_or(Address{}).port));
}

}  // namespace sortie
