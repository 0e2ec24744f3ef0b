#include "tools/viewer/host/frames.hpp"

#include "shared/client/drawing.hpp"
#include "sim/reliable_events.hpp"

namespace sortie::viewer {
namespace {

Vec3 stride_in_flight(const Projectile& shot, const Match& match) {
    if (const auto own = match.world().projectiles.own_stride(shot.id)) return *own;
    const auto age = static_cast<Ticks>(match.world().now + 1 - shot.tick);
    return stride_of(shot.launch, age, match.content());
}

std::vector<DrawnShot> shots_of(const Match& match) {
    const Content& content = match.content();
    const ProjectilePool& pool = match.world().projectiles;
    std::vector<DrawnShot> shots;
    shots.reserve(pool.live.size());
    for (const Projectile& shot : pool.live)
        shots.push_back(DrawnShot::of(pool.position_of(shot, match.world().now, content),
                                      stride_in_flight(shot, match), shot.launch));
    for (const auto& [run, news] : pool.scripts) {
        for (const bulletml::Bullet& bullet : run.swarm.bullets) {
            if (bullet.serial != 0 && !bullet.vanished)
                shots.push_back(
                    DrawnShot::of(run.position_of(bullet, content), {}, run.start.muzzle));
        }
    }
    return shots;
}

}  // namespace

void News::add(const ReliableEvents& reliable_events) {
    const auto keep = [&](auto member) {
        auto& kept = reliable_events_.*member;
        std::ranges::copy(reliable_events.*member, std::back_inserter(kept));
        if (kept.size() > most_of_a_kind) kept.erase(kept.begin(), kept.end() - most_of_a_kind);
    };
    keep(&ReliableEvents::hits);
    keep(&ReliableEvents::deaths);
    keep(&ReliableEvents::waves);
    keep(&ReliableEvents::endings);
    keep(&ReliableEvents::tells);
    keep(&ReliableEvents::cues);
    keep(&ReliableEvents::hints);
}

void News::add(const Match& match) {
    ReliableEvents reliable_events;
    add_reliable_events(reliable_events, match.events(), match.world().now);
    add(reliable_events);
}

void FrameTeller::tell(Reply& reply, const ViewFrame& frame,
                       const ReliableEvents& reliable_events) const {
    reply["view"] = json_(view_columns({&frame, 1}, reliable_events));
}

void FrameTeller::tell(Reply& reply, const Match& match,
                       const ReliableEvents& reliable_events) const {
    tell(reply, ViewFrame::of(match, 0), reliable_events);
    reply.attach("shots", shots_of(match));
}

}  // namespace sortie::viewer
