#include "shared/client/reconnector.hpp"

#include "shared/net/transport/address.hpp"

namespace sortie {
namespace {

/// A server that has yet to take the match up, or to lose the old session, gives one of these.
bool may_pass(Refusal refusal) {
    return refusal == Refusal::no_such_match || refusal == Refusal::token_in_use ||
           refusal == Refusal::moved || refusal == Refusal::draining || refusal == Refusal::full;
}

}  // namespace

Reconnector::Reconnector(ConnectOptions options, SendDatagram send, Time timeout)
    : options_(std::move(options)),
      send_(std::move(send)),
      timeout_(timeout),
      given_up_(timeout <= Time{}) {
    options_.addresses.clear();
    options_.connect_timeout = longest_attempt;
    options_.request.next_round = 0;
}

void Reconnector::note(const message::Welcome& welcome) {
    options_.request.ticket = welcome.ticket;
    options_.request.next_round = welcome.round + 1;
    recoverable_ = welcome.recoverable;
}

void Reconnector::receive(Time now, ByteView datagram) {
    if (attempt_) attempt_->receive(now, datagram);
}

void Reconnector::give_up() {
    given_up_ = true;
    if (attempt_) attempt_->close();
    attempt_.reset();
}

bool Reconnector::is_replacing(const Connector& session) const {
    const std::optional<CloseReason> reason = session.close_reason();
    return !given_up_ && options_.request.next_round > 0 &&
           (reason == CloseReason::handed_over ||
            (reason == CloseReason::timed_out && recoverable_));
}

bool Reconnector::is_needed(Time now, Connector& session) {
    if (given_up_ || options_.request.next_round == 0) return false;
    const Time silence = now - session.connection().last_heard();
    // A server cannot tell that a spectator has a session already, so one waits until it has none.
    if (session.state() == ConnectState::connected) {
        if (silence < suspicious_silence) last_refusal_.clear();
        return silence >= suspicious_silence && !options_.request.spectator;
    }
    given_up_ = !is_replacing(session) || silence >= timeout_;
    return !given_up_;
}

void Reconnector::conclude(Time now, const Connector& attempt, const Connector& session) {
    const std::optional<Refusal> refusal = attempt.refusal();
    const bool was_referred = moved_to_.has_value();
    if (const std::optional<Address> there = attempt.moved_to()) {
        // A server that is bound to every address knows only its port.
        const bool knows_host = there->ip != Address{}.ip && there->ip != ipv4({}).ip;
        moved_to_ = Address{knows_host ? there->ip : options_.server.ip, there->port};
    } else if (!refusal) {
        moved_to_.reset();
    }
    next_attempt_ = was_referred == moved_to_.has_value() ? now + pause_between_attempts : now;
    if (!refusal) return;
    last_refusal_ = attempt.why_closed();
    if (!may_pass(*refusal) && session.state() == ConnectState::closed) given_up_ = true;
}

bool Reconnector::update(Time now, Connector& session) {
    if (attempt_ && attempt_->state() == ConnectState::connected) {
        session = *std::move(attempt_);
        attempt_.reset();
        return true;
    }
    if (!is_needed(now, session)) {
        attempt_.reset();
        moved_to_.reset();
        return false;
    }
    if (!attempt_ && now >= next_attempt_) {
        options_.server = moved_to_.value_or(session.connection().peer());
        attempt_.emplace(options_, send_);
    }
    if (!attempt_) return false;
    attempt_->update(now);
    if (attempt_->state() == ConnectState::closed) {
        conclude(now, *attempt_, session);
        attempt_.reset();
    }
    return false;
}

}  // namespace sortie
