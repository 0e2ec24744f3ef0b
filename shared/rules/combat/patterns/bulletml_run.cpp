#include "shared/rules/combat/patterns/bulletml_run.hpp"

namespace sortie {
namespace {

constexpr int script_frames_per_second = 60;

/// A bullet that strays this many metres from the muzzle vanishes.
constexpr double script_range = 2000;

const BulletmlDef& bulletml_def_of(const BulletmlStart& start, const Content& content) {
    const std::optional<BulletmlDef>& def = content.pattern[start.pattern].bulletml;
    if (!def) throw std::logic_error{"the pattern has no script"};
    return *def;
}

/// Lays the document so that the side where its player would be is the side aimed at.
class BulletmlSpace {
public:
    BulletmlSpace(const Launch& muzzle, const BulletmlDef& def)
        : scale_(def.scale), horizontal_(def.script.value->horizontal) {
        double pitch = muzzle.aim.pitch.degrees();
        if (def.plane != BulletmlPlane::aimed) pitch = def.plane == BulletmlPlane::level ? 0 : -90;
        pose_ = Pose::of(Vec3d::of(muzzle.origin.value()), muzzle.aim.yaw.degrees(), pitch);
    }

    Vec3d offset(bulletml::Vec2d v) const {
        return pose_.turn(horizontal_ ? Vec3d{v.y, 0, -v.x} : Vec3d{v.x, 0, v.y}) * scale_;
    }
    Vec3 place(bulletml::Vec2d v) const { return (pose_.origin + offset(v)).rounded(); }

    bulletml::Vec2d project(Vec3 point) const {
        const Vec3d v = pose_.turn_back(Vec3d::of(point) - pose_.origin) * (1 / scale_);
        return horizontal_ ? bulletml::Vec2d{-v.z, v.x} : bulletml::Vec2d{v.x, v.z};
    }

private:
    Pose pose_;
    double scale_;
    bool horizontal_;
};

void age_bullets(bulletml::Swarm& swarm, const BulletmlDef& def, Ticks life, Ticks age) {
    // Bullets may go on firing bullets, so the whole run has an end too.
    const bool over = age >= def.duration.ticks + life;
    const bool spent = age >= def.duration.ticks || swarm.is_idle(*def.script.value);
    for (bulletml::Bullet& bullet : swarm.bullets) {
        bullet.mark = bullet.position;
        if (over || (bullet.serial == 0 ? spent : ++bullet.ticks >= life)) bullet.vanished = true;
    }
}

/// A launch from where the bullet was last swept to, with the velocity that it has now.
Launch launch_of_bullet(const bulletml::Bullet& bullet, Launch muzzle, const BulletmlSpace& space) {
    const Vec3d velocity = space.offset(bullet.velocity()) * script_frames_per_second;
    muzzle.origin = Point::of(space.place(bullet.mark));
    muzzle.aim = {Angle::of(velocity.yaw()), Angle::of(velocity.pitch())};
    muzzle.speed = Fixed<16>::of(
        static_cast<float>(std::min<double>(velocity.length(), max_projectile_speed)));
    return muzzle;
}

}  // namespace

Sweep BulletmlBullet::sweep(const Content& content) const {
    return Flight::chord(from, to, content.projectile[projectile.launch.def].radius);
}

BulletmlRun BulletmlRun::of(const BulletmlStart& start, const Content& content) {
    return {
        start,
        bulletml::Swarm::start(*bulletml_def_of(start, content).script.value, Random{start.seed}),
        start.goal};
}

void BulletmlRun::apply(const BulletmlUpdate& news) {
    if (news.lost) {
        lose(news.id);
    } else {
        goal = news.goal;
    }
}

Vec3 BulletmlRun::position_of(const bulletml::Bullet& bullet, const Content& content) const {
    return BulletmlSpace{start.muzzle, bulletml_def_of(start, content)}.place(bullet.position);
}

void BulletmlRun::lose(std::uint32_t id) {
    const std::uint32_t serial = id - start.first_id;
    const auto bullet =
        std::ranges::lower_bound(swarm.bullets, serial, {}, &bulletml::Bullet::serial);
    if (bullet != swarm.bullets.end() && bullet->serial == serial) bullet->vanished = true;
}

void BulletmlRun::run_tick(BulletmlTick& result, const Content& content, const Collision& level) {
    const BulletmlDef& def = bulletml_def_of(start, content);
    const bulletml::Document& script = *def.script.value;
    const BulletmlSpace space{start.muzzle, def};
    const Ticks life = content.projectile[start.muzzle.def].life.ticks;
    const Tick now = next_tick();
    const std::uint32_t fired_before = swarm.fired;
    result.released.clear();
    result.moved.clear();
    result.vanished.clear();
    result.took_aim = false;
    swarm.sweep_out();

    age_bullets(swarm, def, life, age);

    const bulletml::Surroundings surroundings{space.project(goal.value()), def.rank};
    const auto frames_by = [&](Tick ticks) {
        return ticks * script_frames_per_second / content.match.tick_rate;
    };
    ++age;
    for (Tick due = frames_by(age) - frames_by(age - 1); due > 0; --due) {
        const bulletml::FrameResult frame = swarm.run_frame(script, surroundings);
        result.took_aim = result.took_aim || frame.took_aim;
    }

    for (bulletml::Bullet& bullet : swarm.bullets) {
        if (space.offset(bullet.position).length() > script_range) bullet.vanished = true;
        if (bullet.serial == 0) {
            // The emitter is no projectile, but it must not carry its bullets through a wall.
            if (level.cast(
                    Flight::chord(space.place(bullet.mark), space.place(bullet.position), 0)))
                bullet.vanished = true;
            continue;
        }

        const BulletmlBullet move{{now - bullet.ticks, start.first_id + bullet.serial,
                                   launch_of_bullet(bullet, start.muzzle, space)},
                                  space.place(bullet.mark),
                                  space.place(bullet.position)};
        const bool newborn = bullet.serial > fired_before;

        if (bullet.vanished) {
            if (!newborn) result.vanished.push_back(move);
        } else if (bullet.threads.empty()) {
            // A new bullet first moves in the frame after it is fired.
            if (is_clear_start(move.from, move.projectile.launch.origin, level))
                result.released.push_back({now + 1, move.projectile.id, move.projectile.launch});
            bullet.vanished = true;
        } else {
            result.moved.push_back(move);
        }
    }
    swarm.sweep_out();
}

}  // namespace sortie
