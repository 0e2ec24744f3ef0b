#pragma once

#include <vector>

#include "shared/client/projectiles.hpp"
#include "shared/rules/combat/patterns/bulletml_run.hpp"

namespace sortie {

/// BulletML patterns. Each is run exactly as far as the server has told, and a copy is run further
/// on to be shown, as if nothing more were to be told.
class BulletmlShots {
public:
    /// The copy runs at most this far ahead.
    static constexpr Ticks longest_forecast = 60;

    explicit BulletmlShots(const Airspace& air) : air_(air) {}

    /// Reads the events up to `tick`, and gives the bullets that their runs have released.
    std::vector<Projectile> read(const ReliableEvents& reliable_events, Tick tick);
    void advance_through(Tick tick);
    void list(std::vector<SeenProjectile>& seen) const;

private:
    struct Forecast {
        BulletmlRun run;
        std::vector<BulletmlBullet> moved;
        std::vector<Projectile> released;
    };

    struct Entry {
        BulletmlRun sure;
        Tick heard_from = 0;  ///< Bullets that it released before this tick came as launches.
        Forecast shown;
    };

    void run_sure(Entry& entry, const ReliableEvents& reliable_events, Tick tick,
                  std::vector<Projectile>& released);
    /// Stops those of the tick's bullets that met the level, and takes out any that are stopped.
    void meet_level(BulletmlRun& run, bool tell);

    Airspace air_;
    std::vector<Entry> entries_;
    BulletmlTick result_;
    Tick shown_tick_ = 0;
};

}  // namespace sortie
