#pragma once

#include <optional>

#include "shared/content/definitions.hpp"
#include "shared/core/fields.hpp"

namespace sortie {

SORTIE_ENUM(Alertness, idle, suspicious, alert, searching);

/// How an enemy comes to notice a player, on a meter from 0 to 1.
struct AlertDef {
    Real<0, 180> view = 70;  ///< Until it is alert, it sees this many degrees to either side.
    /// A close and wholly exposed player adds this much each second.
    Real<0, 1000> sight_rate = 2;
    Real<0, 1> sound_step = 0.35F;
    Real<0, 100> drain = 0.05F;  ///< The meter loses this much in each second without sight.
    Real<0.01, 1> suspicious_at = 0.3F;
    Real<0, 1> hearing = 1;        ///< This multiplies the distance that a sound carries.
    Real<0, 200> shout = 15;       ///< On becoming alert, it alerts allies within this many metres.
    Seconds<0, 3600> memory = 6;   ///< How long it stays alert with no one in sight.
    Seconds<0, 3600> search = 12;  ///< How long it then searches.
};
SORTIE_FIELDS(AlertDef, view, sight_rate, sound_step, drain, suspicious_at, hearing, shout, memory,
              search);

struct SensesDef {
    Real<0, 1000> sight_range = 40;
    Seconds<0.01, 10> interval = 0.1F;
    bool hunts = false;  ///< While alert, it knows where the nearest opponent is, seen or not.
    std::optional<Ref<AlertDef>> alert;  ///< Without it, whoever is in sight is noticed at once.
};
SORTIE_FIELDS(SensesDef, sight_range, interval, hunts, alert);

/// Each is a share of the hearing radius. An explosion's is 1.
struct Loudness {
    Real<0, 1> gunfire = 0.6F;
    Real<0, 1> prop = 0.4F;
    Real<0, 1> death = 0.3F;
    Real<0, 1> sprint = 0.2F;
    Real<0, 1> impact = 0.15F;
    Real<0, 1> walk = 0.08F;
};
SORTIE_FIELDS(Loudness, gunfire, prop, death, sprint, impact, walk);

struct StealthRules {
    Real<0, 1000> hearing_radius = 50;
    Loudness loudness;
    Real<0, 1e9> ambient = 3;  ///< This is in lux. A level that has no lights is bright instead.
    Real<0, 1e9> dark = 1;     ///< With no more lux than this, a player is wholly concealed.
    Real<0, 1e9> bright = 20;
    Real<0, 1> crouching = 0.5F;  ///< This multiplies a crouching player's exposure.

    std::string fault() const { return dark < bright ? "" : "'dark' must be less than 'bright'"; }
};
SORTIE_FIELDS(StealthRules, hearing_radius, loudness, ambient, dark, bright, crouching);

}  // namespace sortie
