// What a client may send from inside its session, against the real server.

#include "fuzzed_game.hpp"
#include "shared/net/replication/delta.hpp"

namespace sortie::testing {
namespace {

Bytes next_from_client(FuzzInput& input) {
    switch (input.number<std::uint8_t>() % 10) {
        case 0: return input.piece();
        case 1: return encode(message::Fetch{static_cast<AssetKind>(input.number<std::uint8_t>())});
        case 2: return encode(message::Ready{input.number<std::uint8_t>()});
        case 8:
            return encode(ClientMessage{message::GameMessage{
                0, static_cast<std::uint16_t>(input.number<std::uint8_t>() % 3), input.piece()}});
        case 9: return encode(message::Say{std::string{as_text(input.piece())}});
        default: break;
    }
    message::Inputs inputs{.acks = {input.number<std::uint8_t>(), input.number<std::uint32_t>()}};
    const Bytes packed = input.piece();
    BitReader bits{packed};
    read_list(bits, inputs.inputs, max_inputs_per_message);
    Bytes message = encode(inputs);
    // A well-formed message with one byte changed gets further than random bytes do.
    if (const auto at = input.number<std::uint8_t>(); at > 0 && at < message.size()) {
        message[at] = input.number<std::uint8_t>();
    }
    return message;
}

}  // namespace
}  // namespace sortie::testing

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace sortie;
    testing::FuzzedGame fuzzed;
    testing::FuzzInput input{{data, size}};
    Client& client = fuzzed.player.client;
    for (int turn = 0; turn < 32 && !input.empty() && client.round(); ++turn) {
        const Bytes message = testing::next_from_client(input);
        if (message.size() > max_unreliable_bytes) continue;
        client.connector().connection().flush(fuzzed.game.network().now(), message,
                                              max_datagram_bytes);
        fuzzed.game.run(std::chrono::milliseconds{34});
    }
    for (Room& room : fuzzed.game.server().rooms()) {
        for (const Body& body : room.match().world().bodies.rows()) {
            if (!is_finite(body.position) || !is_finite(body.velocity)) std::abort();
        }
    }
    return 0;
}
