#pragma once

#include "shared/nav/air_query.hpp"
#include "sim/ai/navigation/routes.hpp"

namespace sortie {

/// A flyer's queue of dashes. Its positions are those of the body's centre.
struct Flyer {
    AirPath path;
    Vec3 from;
    Vec3 to;
    Ticks age = 0;  ///< This is the age of the current dash, or zero between dashes.

    /// The way must be clear.
    void dash(Vec3 centre, Vec3 end) {
        from = centre;
        to = end;
        age = 1;
    }
};
SORTIE_FIELDS(Flyer, path, from, to, age);

struct FlyingInputs {
    const Table<Identity>& agents;
    const Table<Condition>& conditions;
    NavQuery* ground = nullptr;  ///< It guides a flight that is too long for the search of the air.
};

/// Plans the flyers' routes whose turn it is, and moves them. A dash, once begun, is flown to its
/// end unless a status stops it.
void fly_agents(Table<Flyer>& flyers, Table<Route>& routes, Table<Body>& bodies,
                Table<Intent>& intents, RoundRobinBudget& budget, AirQuery& air,
                const FlyingInputs& inputs, const Content& content, Tick now);

}  // namespace sortie
