#include "shared/net/transport/connector.hpp"

#include <algorithm>
#include <stdexcept>

#include "shared/core/prefetch.hpp"
#include "shared/net/transport/address.hpp"
#include "shared/net/transport/handshake.hpp"
#include "shared/net/transport/plain_text.hpp"

namespace sortie {
namespace {

constexpr Time retry_interval = std::chrono::milliseconds{200};
constexpr std::size_t max_reason_bytes = 200;

void check_limits(const ConnectOptions& options) {
    require_at_most("password", options.password, max_password_bytes);
    require_at_most("join token", options.token, max_token_bytes);
    require_plain_text("player name", options.request.name, max_player_name_bytes);
    require_plain_text("match name", options.request.match, max_match_name_bytes);
    require_plain_text("loadout", options.request.loadout, max_loadout_bytes);
    if (options.addresses.size() > max_server_addresses)
        throw InputError{"a server may have at most {} addresses", max_server_addresses};
    if (options.server_key && !exchange_form(*options.server_key)) {
        throw InputError{"the pinned server key is not valid; use the server's public key"};
    }
}

/// The server words it, so that an old client can explain a refusal that is new to it.
std::string explain(Refusal refusal, const Verdict& verdict, std::uint32_t own_version) {
    std::string line = printable(verdict.reason.substr(0, max_reason_bytes));
    if (line.empty()) line = describe(refusal);
    if (refusal != Refusal::other_rules_version) return line;
    return fmt::format("{} (server {}, client {})", line, verdict.rules_version, own_version);
}

/// Another address of the server. Its hello has a key of its own, which the cookie repeats, so the
/// client can tell which address answered without being told a datagram's source.
struct Alternative {
    Address address;
    ExchangeKey ephemeral;
};

std::vector<Alternative> alternatives_in(const ConnectOptions& options) {
    std::vector<Alternative> alternatives;
    for (const Address& address : options.addresses) {
        if (address != options.server)
            alternatives.push_back({address, ExchangeKey::generate(options.random)});
    }
    return alternatives;
}

}  // namespace

struct Connector::State {
    ConnectOptions options;
    SendDatagram send;
    ExchangeKey ephemeral = ExchangeKey::generate(options.random);
    /// These are forgotten as soon as any address answers.
    std::vector<Alternative> alternatives = alternatives_in(options);
    std::size_t times_asked = 0;

    /// The handshake datagram that is repeated until it is answered.
    Bytes asking = Hello{ephemeral.public_key}.encode();
    std::optional<Time> give_up_at;
    Time ask_again_at{};

    std::optional<Cookie> cookie;
    std::optional<Reply> reply;
    std::unique_ptr<Connection> connection;

    std::optional<CloseReason> failure;
    std::optional<Refusal> refusal;
    std::optional<Address> moved_to;
    std::string failure_line;

    void ask(Time now) {
        ask_again_at = now + retry_interval;
        send(options.server, asking);
        const std::size_t due = std::min(times_asked++, alternatives.size());
        for (const Alternative& other : std::span{alternatives}.first(due))
            send(other.address, Hello{other.ephemeral.public_key}.encode());
    }

    void fail(CloseReason reason, std::string_view line) {
        failure = reason;
        failure_line = line;
    }

    void take_cookie(Time now, const CookieOffer& offer) {
        for (const Alternative& other : alternatives) {
            if (offer.ephemeral != other.ephemeral.public_key) continue;
            options.server = other.address;
            ephemeral = other.ephemeral;
        }
        if (offer.ephemeral != ephemeral.public_key) return;
        alternatives.clear();
        asking = Hello{offer.ephemeral, offer.cookie}.encode();
        // Later ones wait for the retry, or a server that never accepts one would set the pace.
        if (!cookie) ask(now);
        cookie = offer.cookie;
    }

    void take_reply(Time now, const Reply& answer) {
        if (options.server_key && exchange_form(*options.server_key) != answer.server_key) {
            fail(CloseReason::wrong_server_key, describe(CloseReason::wrong_server_key));
            return;
        }
        const Join join{options.rules_version, options.password, options.token, options.request};
        const Envelope envelope{DatagramType::join, answer.session};
        asking = envelope.seal(answer.keys.sending, join.encode());
        reply = answer;
        ephemeral.secret = {};
        alternatives.clear();
        ask(now);
    }

    void take_verdict(Time now, const Reply& agreed, ByteView datagram) {
        const std::optional<Envelope> envelope = Envelope::of(datagram);
        if (!envelope || envelope->type != DatagramType::verdict) return;
        const std::optional<Bytes> body = Envelope::open(agreed.keys.receiving, datagram);
        if (!body) return;

        const std::optional<Verdict> verdict = Verdict::decode(*body);
        if (!verdict) {
            fail(CloseReason::protocol_error, describe(CloseReason::protocol_error));
        } else if (verdict->refusal) {
            refusal = verdict->refusal;
            moved_to = verdict->moved_to;
            fail(CloseReason::refused, explain(*refusal, *verdict, options.rules_version));
        } else {
            connection = std::make_unique<Connection>(now, agreed.session, agreed.keys,
                                                      options.server, send);
        }
    }

    void give_up() {
        std::string server = to_string(options.server);
        for (const Alternative& other : alternatives) server += " or " + to_string(other.address);
        fail(CloseReason::no_answer,
             cookie ? fmt::format("{} did not finish the handshake; it may be limiting attempts "
                                  "from this address, so try again later",
                                  server)
                    : fmt::format("no answer from {}; check the address, that the server is "
                                  "running, and that UDP can reach it",
                                  server));
    }

    void prefetch(int wave) const { prefetch_owned(wave, connection); }
};

Connector::Connector(ConnectOptions options, SendDatagram send) {
    check_limits(options);
    state_ = std::make_unique<State>(State{std::move(options), std::move(send)});
}

Connector::Connector(Connector&& other) noexcept = default;
Connector& Connector::operator=(Connector&& other) noexcept = default;
Connector::~Connector() = default;

void Connector::receive(Time now, ByteView datagram) {
    State& s = *state_;
    if (s.failure) return;
    if (s.connection) {
        s.connection->handle_packet(now, s.options.server, datagram);
    } else if (s.reply) {
        s.take_verdict(now, *s.reply, datagram);
    } else if (const auto offer = CookieOffer::decode(datagram)) {
        s.take_cookie(now, *offer);
    } else if (const auto reply = Reply::read(datagram, s.ephemeral)) {
        s.take_reply(now, *reply);
    }
}

void Connector::update(Time now) {
    State& s = *state_;
    if (s.failure) return;
    if (!s.give_up_at) s.give_up_at = now + s.options.connect_timeout;
    if (s.connection) {
        s.connection->update(now, s.options.silence_timeout);
    } else if (now >= *s.give_up_at) {
        s.give_up();
    } else if (now >= s.ask_again_at) {
        s.ask(now);
    }
}

void Connector::close(CloseReason reason) {
    if (state_->connection) {
        state_->connection->close(reason);
    } else if (!state_->failure) {
        state_->fail(reason, describe(reason));
    }
}

ConnectState Connector::state() const {
    if (close_reason()) return ConnectState::closed;
    return state_->connection ? ConnectState::connected : ConnectState::connecting;
}

Connection& Connector::connection() {
    if (!state_->connection) throw std::logic_error{"the connector has not connected"};
    return *state_->connection;
}

std::optional<CloseReason> Connector::close_reason() const {
    return state_->connection ? state_->connection->close_reason() : state_->failure;
}

std::optional<Refusal> Connector::refusal() const {
    return state_->refusal;
}

std::optional<Address> Connector::moved_to() const {
    return state_->moved_to;
}

std::string Connector::why_closed() const {
    if (state_->failure) return state_->failure_line;
    const std::optional<CloseReason> reason = close_reason();
    return reason ? std::string{describe(*reason)} : "";
}

void Connector::prefetch(int wave) const {
    prefetch_owned(wave, state_);
}

}  // namespace sortie
