#pragma once

#include <span>

#include "shared/rules/content.hpp"

namespace sortie::script {

/// What a handler can be for. The last two are not events, and `on` does not take them.
SORTIE_ENUM(Event, start, level, tick, finish, join, leave, message, timer, spawn, damage, hit,
            down, revive, death, broken, launch, impact, expiry, fire, pickup, use, enter, exit,
            wave, cleared, arrival, ability, level_script, cast, heal, shield_broken, brain, test);

/// What the name in `on(event, name, f)` is a name of.
enum class Filter : std::uint8_t {
    none,
    timer,
    marker,
    level,
    message,
    entity,
    projectile,
    ability,
    level_script,
};

struct EventSpec {
    Filter filter;
    std::string_view filter_summary;
    /// These are the handler's parameters, in the Lua language server's terms.
    std::string_view parameters;
    std::string_view summary;
};

/// These are in the order of Event.
std::span<const EventSpec> event_specs();

/// Gives the names of the definitions of every kind of entity.
std::vector<std::string_view> entity_definitions(const Content& content);

}  // namespace sortie::script
