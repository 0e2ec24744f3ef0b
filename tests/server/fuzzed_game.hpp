#pragma once

#include "tests/harness/stages.hpp"
#include "tools/bots/virtual_game.hpp"

namespace sortie::testing {

/// Hands out a fuzzer's input a piece at a time, and zeros once it is spent.
class FuzzInput {
public:
    explicit FuzzInput(ByteView bytes) : rest_(bytes) {}

    bool empty() const { return rest_.empty(); }

    template <class Number>
    Number number() {
        Number value{};
        const Bytes taken = take(sizeof value);
        std::ranges::copy(taken, reinterpret_cast<std::uint8_t*>(&value));
        return value;
    }

    Bytes piece() { return take(number<std::uint8_t>()); }

private:
    Bytes take(std::size_t most) {
        const std::size_t size = std::min(most, rest_.size());
        return to_bytes(std::exchange(rest_, rest_.subspan(size)).first(size));
    }

    ByteView rest_;
};

/// One player, already in a small match, on a clean link.
struct FuzzedGame {
    FuzzedGame() : game(stage(), {}, 1), player(game.join({}, {.assets = library()})) {
        if (!game.run_until([&] { return player.client.round() != nullptr; },
                            std::chrono::seconds{1}))
            std::abort();
    }

    static std::shared_ptr<const Stage> stage() {
        static const auto stage = stage_of(R"(
            furnish = { encounters = ["raid"], scenery = "crate" }
            encounter.raid.tickets = [{ agent = "soldier", count = 9 }]
            agent.soldier = { weapons = ["gun", "sling"], burns_as = "flame", brain.reaction = 0 }
            weapon.gun = { projectile = "dart", pellets = 3, spread = 9, interval = 0.02 }
            weapon.sling = { projectile = "bomb", draw_time = 0 }
            projectile.dart.life = 0.2
            projectile.bomb = { gravity = 20, radius = 0.2, life = 0.5, fire = "flame" }
            scenery.crate.burns_as = "flame"
            fire.flame = {}
            loadout.scout = {}
            objective.hold.text = "Hold"
            variable.a = { type = "text", list = 3, seen_by = "all" }
            variable.b = { type = "number", scope = "player", seen_by = "owner" }
            variable.c = { type = "position", scope = "entity", seen_by = "all" }
            message.buy = { from = "client", fields = { note = "text", offer = "integer" } }
            message.news.fields = { at = "position", who = "entity" }
        )",
                                           square_floor(12));
        return stage;
    }

    static std::shared_ptr<AssetLibrary> library() {
        static const auto library = std::make_shared<AssetLibrary>();
        library->add_pack(stage()->pack.bytes);
        library->add_level(stage()->level.bytes);
        return library;
    }

    VirtualGame game;
    VirtualGame::Player& player;
};

}  // namespace sortie::testing
