#include "fuzz_script.hpp"
#include "shared/core/text.hpp"
#include "shared/net/transport/connector.hpp"
#include "shared/net/transport/handshake.hpp"
#include "shared/net/transport/virtual_network.hpp"

namespace sortie::testing {
namespace {

/// A connector, and a server that has answered its hello but not yet sent the answer.
class RawServer {
public:
    RawServer() {
        static const ExchangeKey key = ExchangeKey::from(KeyPair::from_seed({}));
        connector_.update(now_);
        const std::optional<Hello> hello = Hello::decode(last_heard_);
        reply_ = Reply::write(1, hello.value().ephemeral, key, random_).value();
    }

    void send_reply() { connector_.receive(now_, reply_.datagram); }

    void send(DatagramType type, std::uint32_t counter, ByteView body) {
        const Envelope envelope{type, reply_.session, counter};
        connector_.receive(now_, envelope.seal(reply_.keys.sending, body));
    }

    void perform(const Step& step) {
        switch (step.action) {
            case Action::send_raw: connector_.receive(now_, step.bytes); break;
            case Action::send_handshake: send(DatagramType::verdict, 0, step.bytes); break;
            case Action::send_packet:
            case Action::send_fragment:
                counter_ = step.counter_after(counter_);
                send(DatagramType::packet, counter_, step.packet_body());
                break;
            case Action::wait: connector_.update(now_ += step.duration()); break;
            case Action::use_connection:
                if (connector_.state() == ConnectState::connected)
                    use(connector_.connection(), now_, step);
                break;
            case Action::special: {
                const Verdict verdict{Refusal{step.number}, std::string{as_text(step.bytes)}};
                send(DatagramType::verdict, 0, verdict.encode());
                break;
            }
        }
        const std::string why = connector_.why_closed();
        require(printable(why) == why &&
                why.empty() == (connector_.state() != ConnectState::closed));
    }

private:
    RandomBytes random_ = VirtualNetwork{1}.seeded_random();
    Time now_{};
    Bytes last_heard_;
    Reply reply_;
    std::uint32_t counter_ = 0;
    Connector connector_{{.random = random_}, [this](const Address& /*to*/, ByteView datagram) {
                             require(datagram.size() <= max_datagram_bytes);
                             last_heard_ = to_bytes(datagram);
                         }};
};

void run(WireReader script) {
    RawServer server;
    const auto stage = script.number<std::uint8_t>() % 3;
    if (stage >= 1) server.send_reply();
    if (stage == 2) server.send(DatagramType::verdict, 0, Verdict{}.encode());
    while (!script.at_end()) server.perform(Step::read(script));
}

}  // namespace
}  // namespace sortie::testing

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer chose the name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    sortie::testing::run(sortie::WireReader{{data, size}});
    return 0;
}
