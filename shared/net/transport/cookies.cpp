#include "shared/net/transport/cookies.hpp"

#include "shared/net/transport/sodium.hpp"

namespace sortie {
namespace {

constexpr Time period = Cookies::longest_life / 2;

}  // namespace

Cookie Cookies::issue(Time now, const Address& client, const PublicKey& ephemeral) const {
    WireWriter out;
    out.number(now / period).bytes(client.ip).number(client.port).bytes(ephemeral);
    const Bytes message = out.take();
    Cookie cookie{};
    crypto_generichash(cookie.data(), cookie.size(), message.data(), message.size(),
                       key_.bytes.data(), key_.bytes.size());
    return cookie;
}

bool Cookies::proves(Time now, const Address& client, const Hello& hello) const {
    const auto issued_at = [&](Time time) {
        const Cookie expected = issue(time, client, hello.ephemeral);
        return crypto_verify_16(expected.data(), hello.cookie.data()) == 0;
    };
    return issued_at(now) || issued_at(now - period);
}

}  // namespace sortie
