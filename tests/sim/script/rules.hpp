#pragma once

#include "shared/bake/bake.hpp"
#include "sim/match.hpp"
#include "tests/harness/stages.hpp"

namespace sortie::testing {

/// A small floor with a zone, and a variable of each type, under the given rules.
inline std::shared_ptr<const Stage> stage_with_rules(std::string_view rules,
                                                     std::string_view library = "") {
    constexpr std::string_view toml = R"(
        match = { player = "soldier", rules = ["rules.lua"], win_when_cleared = false }
        agent.soldier.weapons = ["gun"]
        agent.dummy.senses.sight_range = 0
        weapon.gun.projectile = "bullet"
        projectile.bullet = {}
        prop.crate = { health = 5, carriable = true }
        usable.lever = {}
        item.coin = {}
        status.slow.speed = 0.5
        blast.bang = {}
        loadout.heavy = {}
        objective.goal.text = "Win"
        encounter.horde = { tickets = [{ agent = "dummy", count = 2 }], scripted = true }
        message.news.fields = { text = "text", list = { type = "integer", list = 2 } }
        message.buy = { from = "client", fields = { offer = "integer" }, bots = [{}], bot_interval = 0.1 }
        [variable]
        flag.type = "bool"
        count.type = "integer"
        number.type = "number"
        text.type = "text"
        entity.type = "entity"
        place.type = "position"
        list = { type = "integer", list = 3 }
        own = { type = "integer", scope = "player" }
        mark = { type = "text", scope = "entity" }
    )";
    static const Bytes level = encode_level(
        bake_mesh(
            square_floor(20, {-10, 0, -10}), {},
            {{.kind = "player_spawn"},
             {.kind = "trigger", .name = "pad", .radius = 4},
             {.kind = "door", .name = "gate", .position = {8, 0, 8}},
             {.kind = "encounter", .name = "horde", .definition = "horde", .position = {5, 0, 0}},
             {.kind = "enemy", .name = "target", .definition = "dummy", .position = {-5, 0, 0}}})
            .level);
    return std::make_shared<Stage>(encode_pack({{"pack.toml", to_bytes(as_bytes(toml))},
                                                {"rules.lua", to_bytes(as_bytes(rules))},
                                                {"lib/more.lua", to_bytes(as_bytes(library))}}),
                                   level);
}

}  // namespace sortie::testing
