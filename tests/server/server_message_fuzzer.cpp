// What a server may send from inside a session, against the real client.

#include "fuzzed_game.hpp"

namespace sortie::testing {
namespace {

Bytes next_about_the_game(FuzzInput& input) {
    const auto kind = input.number<std::uint8_t>();
    const auto small = static_cast<std::uint8_t>(input.number<std::uint8_t>() % 4);
    switch (kind % 4) {
        case 0: return encode(ServerMessage{message::GameMessage{0, small, input.piece()}});
        case 1: return encode(message::Chat{small, "Ada", std::string{as_text(input.piece())}});
        case 2: return encode(message::GameUpdate{input.piece()});
        default: break;
    }
    // A sound key gets further than random bytes do.
    const EntryKey key{static_cast<EntryKind>(kind / 4 % 5), input.number<std::uint8_t>(), small};
    const Bytes value = input.piece();
    message::GameUpdate update;
    encode_change(update.changes, key,
                  value.empty() ? std::nullopt : std::optional<ByteView>{value});
    return encode(update);
}

bool is_sound(const GameView& game, const Content& content) {
    const auto admits = [&](const char* name, const ScriptValue& value) {
        return content.variable[content.variable.require(name, "")].holds.value.admits(value);
    };
    const auto player = [&](const RosterEntry& one) {
        return admits("b", game.variable("b", one));
    };
    const auto entity = [&](EntityId id) { return admits("c", game.variable("c", id)); };
    return admits("a", game.variable("a")) && std::ranges::all_of(game.players(), player) &&
           std::ranges::all_of(game.entities_with("c"), entity) && game.objectives().size() <= 1;
}

Bytes next_from_server(FuzzInput& input, std::uint32_t& snapshots) {
    const auto kind = input.number<std::uint8_t>();
    const Tick tick = Tick{input.number<std::uint8_t>()} << (kind / 8U % 4 * 15);
    const std::uint32_t applied = input.number<std::uint8_t>();
    const Stage& stage = *FuzzedGame::stage();
    switch (kind % 8) {
        case 0: return input.piece();
        case 1:
            snapshots = 0;
            return encode(message::Welcome{.seat = input.number<std::uint8_t>(),
                                           .snapshot_interval = input.number<std::uint8_t>(),
                                           .pack = applied % 2 == 0 ? stage.pack.digest : Digest{},
                                           .level = stage.level.digest});
        case 2: return encode(message::Download{AssetKind::pack, input.piece(), applied % 2 == 0});
        case 7: return next_about_the_game(input);
        case 3:
        case 4: return encode(message::ReliableEvents{tick, applied, input.piece()});
        default:
            return encode(message::Snapshot{tick, 0, ++snapshots, applied, applied, input.piece(),
                                            input.number<std::int8_t>(), kind >= 128});
    }
}

}  // namespace
}  // namespace sortie::testing

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace sortie;
    testing::FuzzedGame fuzzed;
    testing::FuzzInput input{{data, size}};
    Client& client = fuzzed.player.client;
    Time now = fuzzed.game.network().now();
    std::uint32_t snapshots = 1;
    for (int turn = 0; turn < 32 && !input.empty() && client.state() != ClientState::closed;
         ++turn) {
        client.handle_message(now, testing::next_from_server(input, snapshots));
        now += std::chrono::milliseconds{34};
        client.update(
            now,
            {.move = {1, 0, 0}, .weapon = static_cast<std::uint8_t>(turn / 8 % 2), .fire = true});
        const Round* round = client.round();
        if (!round) continue;
        if (!testing::is_sound(round->game(), round->content())) std::abort();
        for (const SeenAgent& agent : round->agents()) {
            if (!is_finite(agent.body.foot)) std::abort();
        }
        for (const SeenProjectile& shot : round->projectiles()) {
            if (!is_finite(shot.position)) std::abort();
        }
    }
    return 0;
}
