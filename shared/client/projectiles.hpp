#pragma once

#include <map>

#include "shared/client/report.hpp"
#include "shared/rules/projectiles/flight.hpp"

namespace sortie {

struct SeenProjectile {
    Launch launch;
    Vec3 position;
    Ticks age = 0;
    bool predicted = false;  ///< This client's own shot, shown before the server knew of it.
};

/// A projectile that the client flies, with the server's functions.
struct FlownProjectile {
    FlownProjectile(const Launch& from, const Content& content)
        : launch(from),
          flight(Flight::of(from, content.projectile[from.def], content.match)),
          life(content.projectile[from.def].life.ticks) {}

    /// One tick against the level. `strike` is what it has found among the agents. Gives the
    /// agent that it ended at, if any.
    EntityId advance(Strike strike, const Collision& level, const ClientCallbacks& callbacks);
    void end_at(EntityId agent, Vec3 position, const ClientCallbacks& callbacks);
    SeenProjectile seen(bool predicted) const {
        return {launch, flight.at(static_cast<float>(age)), age, predicted};
    }

    Launch launch;
    Flight flight;
    Ticks life;
    Ticks age = 0;
    Ticks clear_until = 0;
    bool ended = false;
};

/// Other agents' projectiles. They are shown at the tick that the client's own agent has reached,
/// so one that is dodged on screen is dodged on the server.
class RemoteProjectiles {
public:
    RemoteProjectiles(const Content& content, const Collision& level, ClientReport& report)
        : content_(content), level_(level), report_(report) {}

    /// Beyond the pack's limit on projectiles, it is ignored.
    void add(const Projectile& projectile);
    void note_hit(const Timed<ProjectileHit>& hit);
    void advance_through(Tick tick);
    void list(std::vector<SeenProjectile>& seen) const;

private:
    struct Entry {
        Tick launched = 0;
        FlownProjectile flown;
    };

    const Content& content_;
    const Collision& level_;
    ClientReport& report_;
    std::map<std::uint32_t, Entry> by_id_;
};

}  // namespace sortie
