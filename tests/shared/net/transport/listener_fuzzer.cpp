#include "fuzz_script.hpp"
#include "raw_client.hpp"
#include "shared/core/text.hpp"
#include "shared/net/transport/virtual_network.hpp"

namespace sortie::testing {
namespace {

void perform(RawClient& client, const Step& step) {
    switch (step.action) {
        case Action::send_raw: client.send(step.bytes); break;
        case Action::send_handshake: {
            const Join with_token{.token = std::string{as_text(step.bytes)}};
            const Bytes body = step.number % 2 == 0 ? to_bytes(step.bytes) : with_token.encode();
            client.send(client.seal(DatagramType::join, 0, body));
            break;
        }
        case Action::send_packet:
        case Action::send_fragment:
            client.last_counter = step.counter_after(client.last_counter);
            client.send(client.seal(DatagramType::packet, client.last_counter, step.packet_body()));
            break;
        case Action::wait: client.listener.update(client.now += step.duration()); break;
        case Action::use_connection:
            if (Connection* connection = client.listener.find(client.reply.session)) {
                use(*connection, client.now, step);
            }
            break;
        case Action::special: client.address.port = step.number; break;
    }
    for (const Bytes& answer : client.answers) require(answer.size() <= max_datagram_bytes);
}

void run(WireReader script) {
    static const KeyPair key = KeyPair::from_seed({});
    const auto mode = script.number<std::uint8_t>() % 3;
    ListenerOptions options{.key = key, .random = VirtualNetwork{1}.seeded_random()};
    if (mode == 2) options.token_key = key.public_key;

    const auto admit = [mode](SessionId /*id*/, const JoinRequest& request) {
        require(mode != 2);  // No script can sign a token.
        require(request.name.size() <= max_player_name_bytes);
        require(printable(request.name) == request.name);
        return std::nullopt;
    };
    RawClient client{std::move(options), {admit}};
    if (mode == 0) {
        client.connect();
    } else {
        client.exchange_keys();
    }
    while (!script.at_end()) perform(client, Step::read(script));
}

}  // namespace
}  // namespace sortie::testing

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer chose the name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    sortie::testing::run(sortie::WireReader{{data, size}});
    return 0;
}
