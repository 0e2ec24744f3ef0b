#include "shared/net/transport/listener.hpp"

#include <deque>
#include <map>
#include <utility>

#include "shared/net/transport/gate.hpp"
#include "shared/net/transport/recent_handshakes.hpp"

namespace sortie {
namespace {

constexpr Time longest_postponement = std::chrono::seconds{1};
/// Each judgement may check a signature, so a client that repeats itself faster gets no more.
constexpr int most_postponements = 8;

struct Session {
    std::unique_ptr<Connection> connection;
    std::optional<TokenClaims> claims;
};

/// A datagram's source, and the way to answer it.
struct Caller {
    const Address& address;
    const SendDatagram& send;

    void answer(ByteView datagram) const { send(address, datagram); }
};

}  // namespace

CloseReason as_told_by_client(CloseReason reason) {
    const bool fault = reason == CloseReason::timed_out ||
                       reason == CloseReason::not_acknowledging ||
                       reason == CloseReason::protocol_error;
    return fault ? reason : CloseReason::left;
}

struct Listener::State {
    State(ListenerOptions listener_options, SendDatagram sender, ListenerEvents handlers)
        : options(std::move(listener_options)),
          send(std::move(sender)),
          events(std::move(handlers)),
          key(options.key ? *options.key : KeyPair::generate(options.random)),
          exchange_key(ExchangeKey::from(key)),
          cookies(options.random),
          gate(options) {}

    ListenerOptions options;
    SendDatagram send;
    ListenerEvents events;
    KeyPair key;
    ExchangeKey exchange_key;
    Cookies cookies;
    Gate gate;
    RecentHandshakes handshakes;
    std::map<SessionId, Session> sessions;
    std::deque<SessionId> lately_ended;
    ListenerCounters counters;
    std::string refusal_reason;
    std::optional<Address> referral;
    bool may_postpone = false;
    bool postponed = false;

    // Each of these gives false for junk.

    bool handle(Time now, const Caller& caller, ByteView datagram) {
        if (const auto hello = Hello::decode(datagram)) return handle_hello(now, caller, *hello);
        const std::optional<Envelope> envelope = Envelope::of(datagram);
        if (!envelope) return false;
        if (envelope->type == DatagramType::join && envelope->counter == 0) {
            return handle_join(now, caller, envelope->session, datagram);
        }
        return envelope->type == DatagramType::packet &&
               handle_packet(now, caller.address, envelope->session, datagram);
    }

    bool handle_hello(Time now, const Caller& caller, const Hello& hello) {
        const Address& from = caller.address;
        if (!cookies.proves(now, from, hello)) {
            const CookieOffer offer{hello.ephemeral, cookies.issue(now, from, hello.ephemeral)};
            caller.answer(offer.encode());
        } else if (const auto* known = handshakes.find(from, hello.ephemeral)) {
            caller.answer(known->reply.datagram);
        } else if (!gate.allow_handshake(now, from)) {
            ++counters.rate_limited;
        } else {
            auto reply = Reply::write(unused_id(), hello.ephemeral, exchange_key, options.random);
            if (!reply) return false;
            ++counters.handshakes;
            caller.answer(reply->datagram);
            handshakes.add({now, from, hello.ephemeral, std::move(*reply)});
        }
        return true;
    }

    bool handle_join(Time now, const Caller& caller, SessionId id, ByteView datagram) {
        RecentHandshakes::Entry* handshake = handshakes.find(id);
        if (!handshake || handshake->client != caller.address) return false;
        const SessionKeys& keys = handshake->reply.keys;
        const std::optional<Bytes> body = Envelope::open(keys.receiving, datagram);
        if (!body) return false;

        if (handshake->verdict.empty()) {
            may_postpone = handshake->postponements < most_postponements &&
                           now - handshake->started < longest_postponement;
            const std::optional<Refusal> refusal = admit(now, *handshake, *body, caller.send);
            if (std::exchange(postponed, false)) {
                ++handshake->postponements;
                return true;
            }
            const Verdict verdict = record(refusal);
            const Envelope envelope{DatagramType::verdict, id};
            handshake->verdict = envelope.seal(keys.sending, verdict.encode());
        }
        caller.answer(handshake->verdict);
        return true;
    }

    bool handle_packet(Time now, const Address& from, SessionId id, ByteView datagram) {
        Connection* connection = find(id);
        // A client repeats its Close, and has other packets under way when the server closes.
        if (!connection) return std::ranges::find(lately_ended, id) != lately_ended.end();
        const std::uint64_t over_limit = connection->traffic().packets_over_limit;
        if (!connection->handle_packet(now, from, datagram)) return false;
        counters.packets_over_limit += connection->traffic().packets_over_limit - over_limit;
        if (const auto reason = connection->close_reason()) end(id, as_told_by_client(*reason));
        return true;
    }

    /// Opens a session, or says why not.
    std::optional<Refusal> admit(Time now, const RecentHandshakes::Entry& handshake, ByteView body,
                                 const SendDatagram& reply) {
        std::optional<Join> join = Join::decode(body);
        if (!join) return Refusal::bad_request;
        if (const auto refusal = gate.check(now, handshake.client, *join)) return refusal;
        const JoinRequest& request = join->request;
        if (request.claims && in_use(*request.claims)) return Refusal::token_in_use;
        if (sessions.size() >= options.max_sessions) return Refusal::full;

        const SessionId id = handshake.reply.session;
        Session& session = sessions[id];
        session.connection =
            std::make_unique<Connection>(now, id, handshake.reply.keys, handshake.client, reply);
        session.connection->limit_packets(options.packets_per_session);
        session.claims = request.claims;
        const auto refusal = events.admit ? events.admit(id, request) : std::nullopt;
        if (refusal) sessions.erase(id);
        return refusal;
    }

    Verdict record(std::optional<Refusal> refusal) {
        ++(refusal ? counters.refused : counters.admitted);
        if (refusal == Refusal::rate_limited) ++counters.rate_limited;
        std::string reason = std::exchange(refusal_reason, {});
        if (refusal && reason.empty()) reason = describe(*refusal);
        return {refusal, refusal ? reason : "", options.rules_version, std::exchange(referral, {})};
    }

    /// Tokens with the same claims are the same token, whatever their signatures.
    bool in_use(const TokenClaims& claims) const {
        return std::ranges::any_of(
            sessions, [&](const auto& entry) { return entry.second.claims == claims; });
    }

    SessionId unused_id() {
        std::array<std::uint8_t, sizeof(SessionId)> bytes{};
        options.random(bytes);
        auto id = std::bit_cast<SessionId>(bytes);
        while (id == 0 || sessions.contains(id) || handshakes.find(id)) ++id;
        return id;
    }

    Connection* find(SessionId id) {
        const auto found = sessions.find(id);
        return found == sessions.end() ? nullptr : found->second.connection.get();
    }

    /// Returns false if there was no such session.
    bool forget(SessionId id) {
        constexpr std::size_t most_lately_ended = 256;
        if (sessions.erase(id) == 0) return false;
        if (lately_ended.size() == most_lately_ended) lately_ended.pop_front();
        lately_ended.push_back(id);
        return true;
    }

    void end(SessionId id, CloseReason reason) {
        if (forget(id) && events.closed) events.closed(id, reason);
    }
};

Listener::Listener(ListenerOptions options, SendDatagram send, ListenerEvents events)
    : state_(std::make_unique<State>(std::move(options), std::move(send), std::move(events))) {}

Listener::~Listener() = default;

void Listener::receive(Time now, const Address& from, ByteView datagram,
                       const SendDatagram& reply) {
    if (!state_->handle(now, {from, reply ? reply : state_->send}, datagram))
        ++state_->counters.junk;
}

void Listener::explain_refusal(std::string reason) {
    state_->refusal_reason = std::move(reason);
}

void Listener::refer_to(const Address& server) {
    state_->referral = server;
}

bool Listener::postpone() {
    state_->postponed = state_->may_postpone;
    return state_->postponed;
}

void Listener::update(Time now) {
    state_->handshakes.expire(now);
    if (!state_->options.serves_sessions) return;

    // These are reported afterwards, since the handler may close other sessions.
    std::vector<std::pair<SessionId, CloseReason>> ended;
    for (const auto& [id, session] : state_->sessions) {
        session.connection->update(now, state_->options.silence_timeout);
        if (const auto reason = session.connection->close_reason()) ended.emplace_back(id, *reason);
    }
    for (const auto& [id, reason] : ended) state_->end(id, reason);
}

Connection* Listener::find(SessionId id) {
    return state_->find(id);
}

void Listener::close(SessionId id, CloseReason reason) {
    if (Connection* connection = find(id)) connection->close(reason);
    state_->forget(id);
}

const PublicKey& Listener::public_key() const {
    return state_->key.public_key;
}

const ListenerCounters& Listener::counters() const {
    return state_->counters;
}

std::size_t Listener::session_count() const {
    return state_->sessions.size();
}

std::size_t Listener::handshake_count() const {
    return state_->handshakes.size();
}

}  // namespace sortie
