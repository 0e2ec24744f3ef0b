#pragma once

#include <memory>

#include "shared/content/definitions.hpp"
#include "shared/rules/combat/projectiles/projectile.hpp"

namespace sortie {

namespace bulletml {
struct Document;
}
struct SalvoDef;

SORTIE_ENUM(ShapeKind, single, ring, arc, line, grid, sphere, spiral);

inline constexpr std::size_t max_salvo_size = 4096;

/// Some places, each with a direction. Each holds one projectile, or another wave.
struct ShapeDef {
    /// How the positions are laid out.
    ShapeKind shape = ShapeKind::single;
    /// How many positions there are, or for a `grid` how many in each row.
    Whole<1, max_salvo_size> count = 1;
    /// How many rows a `grid` has.
    Whole<1, max_salvo_size> rows = 1;
    /// How far out a `ring`, an `arc` or a `sphere` starts, or a `spiral` ends, in metres.
    Real<0, 100> radius = 0;
    /// The degrees from one end of an `arc` to the other.
    Real<0, 360> angle = 90;
    /// The width of a `line` or a `grid`, in metres.
    Real<0, 200> width = 1;
    /// The height of a `grid`, in metres.
    Real<0, 200> height = 1;
    /// How many times a `spiral` goes round.
    Real<-100, 100> turns = 1;
    /// Moves the whole shape, in metres from the muzzle: +X is left, +Y up and +Z along the aim.
    Vec3 position;
    /// Turns the whole shape to the left, in degrees.
    Real<-360, 360> yaw = 0;
    /// Turns the whole shape upwards, in degrees.
    Real<-360, 360> pitch = 0;
    /// Rolls the whole shape about the aim, in degrees. Above 0, its left side rises.
    Real<-360, 360> roll = 0;
    /// Multiplies the speed of its projectiles.
    Real<0.01, 100> speed = 1;
    /// The projectile for this shape, in place of the weapon's or the ability's.
    std::optional<Ref<ProjectileDef>> projectile;
    /// A salvo to put at each position, in place of one projectile.
    std::optional<Ref<SalvoDef>> each;

    std::string fault() const {
        if (shape == ShapeKind::single && count != 1) return "'count' needs a 'shape'";
        if (shape != ShapeKind::grid && rows != 1) return "only a grid has 'rows'";
        return length(position) > 1000 ? "'position' must be within 1000 of the muzzle" : "";
    }
};
SORTIE_FIELDS(ShapeDef, shape, count, rows, radius, angle, width, height, turns, position, yaw,
              pitch, roll, speed, projectile, each);

/// One projectile of a wave, in the muzzle's space.
struct SalvoMember {
    Pose pose;
    float speed = 1;
    std::optional<DefId<ProjectileDef>> projectile;  ///< Without it, the weapon's.
};

/// Projectiles that are fired together.
struct SalvoDef {
    /// The shapes in which its projectiles are laid out. There must be at least one.
    std::vector<ShapeDef> shapes;
    /// Whether it takes only the aim's yaw, and not its pitch.
    bool level = false;
    Derived<std::vector<SalvoMember>> members;

    std::string fault() const { return shapes.empty() ? "a wave needs 'shapes'" : ""; }
};
SORTIE_FIELDS(SalvoDef, shapes, level, members);

struct PatternStep {
    /// The time since the step before.
    Seconds<0, 60> delay = 0;
    /// The salvo that the step fires. Without this, it fires one projectile.
    std::optional<Ref<SalvoDef>> wave;
    /// The projectile for this step, in place of the weapon's or the ability's.
    std::optional<Ref<ProjectileDef>> projectile;
    /// Turns the step to the left of the aim, in degrees.
    Real<-360, 360> yaw = 0;
    /// Turns the step above the aim, in degrees.
    Real<-180, 180> pitch = 0;
};
SORTIE_FIELDS(PatternStep, delay, wave, projectile, yaw, pitch);

SORTIE_ENUM(BulletmlPlane, aimed, level, upright);

/// A BulletML file, laid on a plane through the muzzle.
struct BulletmlDef {
    /// The file's path from the pack's root. It must be given.
    std::string file;
    /// The plane through the muzzle that the bullets fly in: along the aim (`aimed`), `level`, or
    /// `upright` and facing the aim.
    BulletmlPlane plane = BulletmlPlane::aimed;
    /// The metres in one of the file's units. A speed of 1 is 60 × `scale` m/s, at any tick rate.
    Real<0.001, 10> scale = 0.05F;
    /// The value of `$rank`, which is BulletML's difficulty.
    Real<0, 1> rank = 0.5F;
    /// The emitter stops after this long.
    Seconds<0.01, 60> duration = 10;
    Derived<std::shared_ptr<const bulletml::Document>> script;
};
SORTIE_FIELDS(BulletmlDef, file, plane, scale, rank, duration, script);

/// Waves with delays between them, or a BulletML file.
struct PatternDef {
    /// What is fired in each round, in order. Give either this or `bulletml`.
    std::vector<PatternStep> steps;
    /// How many times it goes through the steps.
    Whole<1, 1000> rounds = 1;
    /// The time between rounds.
    Seconds<0.01, 60> rest = 0.25F;
    /// The degrees that each round adds to the yaw.
    Real<-360, 360> turn = 0;
    /// Whether each step takes the shooter's aim at that moment. Otherwise all take the aim of the
    /// first.
    bool follow_aim = true;
    /// A BulletML file to run, in place of `steps`.
    std::optional<BulletmlDef> bulletml;

    std::string fault() const {
        return steps.empty() == bulletml.has_value()
                   ? ""
                   : "a pattern needs either 'steps' or 'bulletml'";
    }
};
SORTIE_FIELDS(PatternDef, steps, rounds, rest, turn, follow_aim, bulletml);

}  // namespace sortie
