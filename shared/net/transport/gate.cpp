#include "shared/net/transport/gate.hpp"

#include "shared/core/digest.hpp"
#include "shared/net/transport/plain_text.hpp"

namespace sortie {
namespace {

constexpr std::size_t rate_limit_slots = 16384;

bool within_limits(const Join& join) {
    return join.password.size() <= max_password_bytes && join.token.size() <= max_token_bytes &&
           is_plain_text(join.request.name, max_player_name_bytes) &&
           is_plain_text(join.request.match, max_match_name_bytes) &&
           is_plain_text(join.request.loadout, max_loadout_bytes);
}

}  // namespace

Gate::Gate(const ListenerOptions& options)
    : options_(&options),
      handshakes_(options.handshakes_per_source, rate_limit_slots, options.random),
      all_handshakes_(options.handshakes_in_all, 1, options.random),
      wrong_passwords_(options.wrong_passwords_per_source, rate_limit_slots, options.random) {
    require_at_most("password", options.password, max_password_bytes);
}

bool Gate::allow_handshake(Time now, const Address& client) {
    if (exempt(client)) return true;
    if (!handshakes_.allows(now, client) || !all_handshakes_.allows(now, client)) return false;
    handshakes_.charge(now, client);
    all_handshakes_.charge(now, client);
    return true;
}

std::optional<Refusal> Gate::check(Time now, const Address& client, Join& join) {
    if (join.rules_version != options_->rules_version) return Refusal::other_rules_version;
    if (!within_limits(join)) return Refusal::bad_request;
    if (const auto refusal = check_password(now, client, join.password)) return refusal;
    if (const auto& signer = options_->token_key) return check_token(*signer, join);
    return {};
}

bool Gate::exempt(const Address& client) const {
    return std::ranges::any_of(options_->allow_list,
                               [&](const Subnet& subnet) { return subnet.contains(client); });
}

std::optional<Refusal> Gate::check_password(Time now, const Address& client,
                                            std::string_view guess) {
    if (options_->password.empty()) return {};
    const bool limited = !exempt(client);
    // Even the right password is refused now, or the answers would still tell guesses apart.
    if (limited && !wrong_passwords_.allows(now, client)) return Refusal::rate_limited;
    if (secrets_match(as_bytes(guess), as_bytes(options_->password))) return {};
    if (limited) wrong_passwords_.charge(now, client);
    return Refusal::wrong_password;
}

std::optional<Refusal> Gate::check_token(const PublicKey& signer, Join& join) const {
    const std::optional<Token> token = Token::parse(join.token);
    if (!token || !token->signed_by(signer)) return Refusal::bad_token;
    if (options_->wall_clock() >= token->claims.expires) return Refusal::expired_token;
    if (!token->claims.match.empty()) join.request.match = token->claims.match;
    join.request.claims = token->claims;
    return {};
}

}  // namespace sortie
