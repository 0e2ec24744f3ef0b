#pragma once

#include "sdk/c/calls.hpp"
#include "shared/client/drawing.hpp"

namespace sortie::c_api {

/// One moment of a match, whether that is live or replayed.
struct Scene {
    std::shared_ptr<const Content> content;
    std::shared_ptr<const ClientLevel> level;
    const View& view;
    const MatchStatus& briefing;
    const GameView& game;
    const OwnState& self;
    std::vector<SeenAgent> agents;  ///< The own one is among them.
    std::vector<SeenProjectile> projectiles;
    std::function<Vec3(FixtureId)> offset_of;
    Vec3 eye;
    EntityId aimed_at;
    std::uint8_t seat = no_seat;
    std::uint32_t round = 0;
    Tick tick = 0;
    double clock = 0;  ///< Countdowns are measured from this tick.
    double seconds = 0;

    float seconds_of(double ticks) const {
        return static_cast<float>(ticks / content->match.tick_rate);
    }
    float seconds_until(Tick end) const {
        return seconds_of(std::max(static_cast<double>(end) - clock, 0.0));
    }
};

inline sortie_vec3 to_c(Vec3 v) {
    return {v.x, v.y, v.z};
}

inline std::int32_t seat_number(std::uint8_t seat) {
    return seat == no_seat ? -1 : seat;
}

template <class Def>
const char* name_or_empty(const Catalogue<Def>& catalogue, MaybeId<Def> id) {
    return id ? catalogue.name(*id).c_str() : "";
}

/// An enum's names are views with no zero after them, so this keeps copies.
template <class Enum>
const char* c_name_of(Enum value) {
    static const std::vector<std::string> names(enum_names<Enum>.begin(), enum_names<Enum>.end());
    return names.at(to_number(value)).c_str();
}

inline const char* faction_name(Faction faction, const Content& content) {
    if (faction.raw >= Faction::first_of_pack)
        return content.faction.names.at(faction.raw - Faction::first_of_pack).c_str();
    return faction ? c_name_of(static_cast<Team>(faction.raw - 1)) : "";
}

}  // namespace sortie::c_api
