#include "shared/client/bulletml_shots.hpp"

#include <algorithm>
#include <iterator>

namespace sortie {

void BulletmlShots::meet_level(BulletmlRun& run, bool tell) {
    std::erase_if(result_.moved, [&](const BulletmlBullet& bullet) {
        const Sweep sweep = bullet.sweep(air_.content);
        const std::optional<Hit> wall = air_.level.cast(sweep);
        if (!wall) return false;
        run.lose(bullet.projectile.id);
        if (tell) air_.tell_impact(bullet.projectile.launch, sweep.at(wall->fraction));
        return true;
    });
}

void BulletmlShots::run_sure(Entry& entry, const ReliableEvents& reliable_events, Tick tick,
                             std::vector<Projectile>& released) {
    BulletmlRun& run = entry.sure;
    std::vector<BulletmlUpdate> news;
    std::ranges::copy_if(reliable_events.script_news, std::back_inserter(news),
                         [&](const BulletmlUpdate& item) { return run.start.owns(item.id); });

    for (auto next = news.begin(); !run.finished() && run.next_tick() <= tick;) {
        const Tick now = run.next_tick();
        // The server tells of a tick's goal before its losses.
        for (; next != news.end() && next->tick <= now && !next->lost; ++next) run.apply(*next);
        run.run_tick(result_, air_.content, air_.level);
        for (; next != news.end() && next->tick <= now; ++next) {
            run.apply(*next);
            const std::uint32_t id = next->id;
            std::erase_if(result_.released,
                          [&](const Projectile& bullet) { return bullet.id == id; });
            const auto bullet = std::ranges::find(
                result_.moved, id, [](const BulletmlBullet& moved) { return moved.projectile.id; });
            if (bullet == result_.moved.end()) continue;
            const auto hit =
                std::ranges::find_if(reliable_events.hits, [&](const Timed<ProjectileHit>& told) {
                    return told.event.projectile == id && !told.event.pierced;
                });
            if (hit != reliable_events.hits.end())
                air_.tell_impact(bullet->projectile.launch, hit->event.position.value(),
                                 hit->event.target);
            result_.moved.erase(bullet);
        }
        const bool heard = now >= entry.heard_from;
        meet_level(run, heard);
        if (heard) std::ranges::copy(result_.released, std::back_inserter(released));
        entry.shown.moved = result_.moved;
    }
    entry.shown.run = run;
    entry.shown.released.clear();
}

std::vector<Projectile> BulletmlShots::read(const ReliableEvents& reliable_events, Tick tick) {
    for (const auto& [heard_from, start] : reliable_events.scripts) {
        // Some runs that are kept here may have ended on the server before this one began.
        if (entries_.size() < 2 * max_bulletml_runs)
            entries_.push_back({BulletmlRun::of(start, air_.content), heard_from});
    }
    std::vector<Projectile> released;
    for (Entry& entry : entries_) run_sure(entry, reliable_events, tick, released);
    std::erase_if(entries_, [](const Entry& entry) { return entry.sure.finished(); });
    advance_through(shown_tick_);
    return released;
}

void BulletmlShots::advance_through(Tick tick) {
    shown_tick_ = std::max(shown_tick_, tick);
    for (Entry& entry : entries_) {
        auto& [run, moved, released] = entry.shown;
        while (run.next_tick() <=
               std::min(shown_tick_, entry.sure.next_tick() + longest_forecast)) {
            run.run_tick(result_, air_.content, air_.level);
            meet_level(run, false);
            moved = result_.moved;
            std::ranges::copy(result_.released, std::back_inserter(released));
        }
    }
}

void BulletmlShots::list(std::vector<SeenProjectile>& seen) const {
    for (const Entry& entry : entries_) {
        const auto age_of = [&](const Projectile& bullet) {
            return static_cast<Ticks>(entry.shown.run.next_tick() - bullet.tick);
        };
        for (const auto& [bullet, from, to] : entry.shown.moved)
            seen.push_back({bullet.launch, to, age_of(bullet), false, bullet.id});
        for (const Projectile& bullet : entry.shown.released) {
            const Vec3 position = position_at(bullet.launch, age_of(bullet), air_.content);
            if (!air_.level.blocked(bullet.launch.origin.value(), position))
                seen.push_back({bullet.launch, position, age_of(bullet), false, bullet.id});
        }
    }
}

}  // namespace sortie
