#pragma once

#include <optional>

#include "shared/content/definitions.hpp"
#include "shared/core/fields.hpp"

namespace sortie {

SORTIE_ENUM(Alertness, idle, suspicious, alert, searching);

/// How an enemy comes to notice a player, on a meter from 0 to 1.
struct AlertDef {
    /// Until it is alert, it sees this many degrees to either side.
    Real<0, 180> view = 70;
    /// What a close and wholly exposed player adds to the meter each second.
    Real<0, 1000> sight_rate = 2;
    /// What a sound adds to the meter.
    Real<0, 1> sound_step = 0.35F;
    /// What the meter loses in each second with no one in sight.
    Real<0, 100> drain = 0.05F;
    /// With the meter this high, it goes to look at what it glimpsed or heard.
    Real<0.01, 1> suspicious_at = 0.3F;
    /// Multiplies the distance at which it hears a sound.
    Real<0, 1> hearing = 1;
    /// As it becomes alert, it alerts allies within this many metres. They do not pass that on.
    Real<0, 200> shout = 15;
    /// How long it stays alert with no one in sight, before it searches.
    Seconds<0, 3600> memory = 6;
    /// How long it searches, before it is idle again.
    Seconds<0, 3600> search = 12;
};
SORTIE_FIELDS(AlertDef, view, sight_rate, sound_step, drain, suspicious_at, hearing, shout, memory,
              search);

struct SensesDef {
    /// How far it sees, in metres.
    Real<0, 1000> sight_range = 40;
    /// The time between its looks.
    Seconds<0.01, 10> interval = 0.1F;
    /// Whether, once alert, it always knows where the nearest opponent is, and so stays alert. With
    /// no `alert` profile, it starts so.
    bool hunts = false;
    /// Its alert profile. Without one, it notices at once whoever is in sight, and hears nothing.
    std::optional<Ref<AlertDef>> alert;
};
SORTIE_FIELDS(SensesDef, sight_range, interval, hunts, alert);

/// Each is a share of the hearing radius. An explosion's is 1.
struct Loudness {
    /// The loudness of a shot, unless its weapon has a `loudness`.
    Real<0, 1> gunfire = 0.6F;
    /// The loudness of a prop whose velocity changes by 3 m/s in a tick.
    Real<0, 1> prop = 0.4F;
    /// The loudness of a death, which alerts allies to the killer. A takedown is silent.
    Real<0, 1> death = 0.3F;
    /// The loudness of a sprinting player's steps.
    Real<0, 1> sprint = 0.2F;
    /// The loudness of a shot that meets the level.
    Real<0, 1> impact = 0.15F;
    /// The loudness of a walking player's steps. One who crouches makes none.
    Real<0, 1> walk = 0.08F;
};
SORTIE_FIELDS(Loudness, gunfire, prop, death, sprint, impact, walk);

struct StealthRules {
    /// The metres that a sound of loudness 1 carries. An explosion is that loud.
    Real<0, 1000> hearing_radius = 50;
    /// How far each kind of sound carries, as a share of `hearing_radius`.
    Loudness loudness;
    /// The light that is everywhere, in lux. A level with no light markers is bright instead.
    Real<0, 1e9> ambient = 3;
    /// A player in this many lux or fewer is wholly concealed.
    Real<0, 1e9> dark = 1;
    /// A player in this many lux or more is wholly exposed. It must be more than `dark`.
    Real<0, 1e9> bright = 20;
    /// Multiplies the exposure of a player who crouches.
    Real<0, 1> crouching = 0.5F;

    std::string fault() const { return dark < bright ? "" : "'dark' must be less than 'bright'"; }
};
SORTIE_FIELDS(StealthRules, hearing_radius, loudness, ambient, dark, bright, crouching);

}  // namespace sortie
