#include "shared/net/transport/token.hpp"

#include <chrono>

#include "shared/net/transport/plain_text.hpp"
#include "shared/net/transport/sodium.hpp"
#include "shared/net/transport/wire.hpp"

namespace sortie {
namespace {

constexpr std::uint8_t token_format = 1;
constexpr int base64_url = sodium_base64_VARIANT_URLSAFE_NO_PADDING;

Bytes encode_claims(const TokenClaims& claims) {
    WireWriter out;
    out.number(token_format).number(claims.expires);
    for (const std::string* text : {&claims.player_id, &claims.match, &claims.loadout}) {
        out.number(static_cast<std::uint8_t>(text->size())).bytes(as_bytes(*text));
    }
    return out.take();
}

/// The prefix keeps anything else that the same key signs from passing as a token.
Bytes signed_message(const TokenClaims& claims) {
    return WireWriter{}.bytes(as_bytes("sortie token")).bytes(encode_claims(claims)).take();
}

std::string to_base64(ByteView bytes) {
    std::string text(sodium_base64_encoded_len(bytes.size(), base64_url), '\0');
    sodium_bin2base64(text.data(), text.size(), bytes.data(), bytes.size(), base64_url);
    text.pop_back();  // This drops the terminator.
    return text;
}

/// Returns no bytes if the text is not base64.
Bytes from_base64(std::string_view text) {
    if (text.empty()) return {};
    Bytes bytes(text.size());
    std::size_t size = 0;
    const int failed = sodium_base642bin(bytes.data(), bytes.size(), text.data(), text.size(),
                                         nullptr, &size, nullptr, base64_url);
    bytes.resize(failed == 0 ? size : 0);
    return bytes;
}

}  // namespace

std::int64_t unix_time() {
    const auto elapsed = std::chrono::system_clock::now().time_since_epoch();
    return std::chrono::duration_cast<std::chrono::seconds>(elapsed).count();
}

std::string issue_token(const TokenClaims& claims, const KeyPair& signer) {
    require_plain_text("player id", claims.player_id, max_player_id_bytes);
    require_plain_text("match name", claims.match, max_match_name_bytes);
    require_plain_text("loadout", claims.loadout, max_loadout_bytes);

    const Bytes message = signed_message(claims);
    std::array<std::uint8_t, crypto_sign_BYTES> signature{};
    crypto_sign_detached(signature.data(), nullptr, message.data(), message.size(),
                         SigningKey{signer.seed}.secret.data());
    return to_base64(WireWriter{}.bytes(encode_claims(claims)).bytes(signature).take());
}

std::optional<Token> Token::parse(std::string_view text) {
    // Some builds of libsodium take a byte outside ASCII for a digit.
    const auto ascii = [](char c) { return static_cast<unsigned char>(c) < 0x80; };
    if (text.size() > max_token_bytes || !std::ranges::all_of(text, ascii)) return {};
    const Bytes bytes = from_base64(text);
    WireReader in{bytes};
    if (in.number<std::uint8_t>() != token_format) return {};

    Token token;
    TokenClaims& claims = token.claims;
    claims.expires = in.number<std::int64_t>();
    for (std::string* field : {&claims.player_id, &claims.match, &claims.loadout}) {
        *field = as_text(in.bytes(in.number<std::uint8_t>()));
    }
    token.signature = in.array<crypto_sign_BYTES>();

    const bool sound = in.ok() && in.at_end() &&
                       is_plain_text(claims.player_id, max_player_id_bytes) &&
                       is_plain_text(claims.match, max_match_name_bytes) &&
                       is_plain_text(claims.loadout, max_loadout_bytes);
    if (!sound) return {};
    return token;
}

bool Token::signed_by(const PublicKey& signer) const {
    start_sodium();
    const Bytes message = signed_message(claims);
    return crypto_sign_verify_detached(signature.data(), message.data(), message.size(),
                                       signer.data()) == 0;
}

}  // namespace sortie
