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
    ShapeKind shape = ShapeKind::single;
    Whole<1, max_salvo_size> count = 1;
    Whole<1, max_salvo_size> rows = 1;
    Real<0, 100> radius = 0;
    Real<0, 360> angle = 90;
    Real<0, 200> width = 1;
    Real<0, 200> height = 1;
    Real<-100, 100> turns = 1;
    Vec3 position;
    Real<-360, 360> yaw = 0;
    Real<-360, 360> pitch = 0;
    Real<-360, 360> roll = 0;
    Real<0.01, 100> speed = 1;  ///< Multiplies the projectile's.
    std::optional<Ref<ProjectileDef>> projectile;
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
    std::vector<ShapeDef> shapes;
    bool level = false;  ///< It takes the aim's yaw, but not its pitch.
    Derived<std::vector<SalvoMember>> members;

    std::string fault() const { return shapes.empty() ? "a wave needs 'shapes'" : ""; }
};
SORTIE_FIELDS(SalvoDef, shapes, level, members);

struct PatternStep {
    Seconds<0, 60> delay = 0;           ///< Since the step before.
    std::optional<Ref<SalvoDef>> wave;  ///< Without it, one projectile.
    std::optional<Ref<ProjectileDef>> projectile;
    Real<-360, 360> yaw = 0;
    Real<-180, 180> pitch = 0;
};
SORTIE_FIELDS(PatternStep, delay, wave, projectile, yaw, pitch);

SORTIE_ENUM(BulletmlPlane, aimed, level, upright);

/// A BulletML file, laid on a plane through the muzzle.
struct BulletmlDef {
    std::string file;
    BulletmlPlane plane = BulletmlPlane::aimed;
    Real<0.001, 10> scale = 0.05F;  ///< Metres to one of its units.
    Real<0, 1> rank = 0.5F;
    Seconds<0.01, 60> duration = 10;  ///< The emitter is stopped after this long.
    Derived<std::shared_ptr<const bulletml::Document>> script;
};
SORTIE_FIELDS(BulletmlDef, file, plane, scale, rank, duration, script);

/// Waves with delays between them, or a BulletML file.
struct PatternDef {
    std::vector<PatternStep> steps;
    Whole<1, 1000> rounds = 1;
    Seconds<0.01, 60> rest = 0.25F;  ///< Between rounds.
    Real<-360, 360> turn = 0;        ///< Added to the yaw with each round.
    bool follow_aim = true;
    std::optional<BulletmlDef> bulletml;

    std::string fault() const {
        return steps.empty() == bulletml.has_value()
                   ? ""
                   : "a pattern needs either 'steps' or 'bulletml'";
    }
};
SORTIE_FIELDS(PatternDef, steps, rounds, rest, turn, follow_aim, bulletml);

}  // namespace sortie
