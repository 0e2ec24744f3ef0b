#include "sim/combat/areas.hpp"

namespace sortie {

namespace {

void pulse_area(const Area& area, AreaHarm& harm, Events& events, const AreaInputs& inputs,
                const Stage& stage) {
    const AreaDef& def = stage.content.area[area.def];
    const auto reach = [&](const BroadphaseProxy& thing, HitZone zone) {
        if (thing.shape.distance_to(area.position) > def.radius ||
            stage.collision.blocked(area.position, thing.shape.centre()))
            return;
        harm.hurt(events, {.source = area.owner,
                           .target = thing.id,
                           .amount = def.damage,
                           .type = DamageType::area,
                           .zone = zone,
                           .origin = area.position,
                           .point = thing.shape.centre(),
                           .effects = &def.effects});
    };
    inputs.crowd.near({area.owner, def.affects, stage.content.match}, area.position, def.radius,
                      [&](const BroadphaseProxy& agent) { reach(agent, HitZone::body); });
    if (def.affects.has(Affected::props))
        inputs.props.grid.near(area.position, def.radius,
                               [&](const BroadphaseProxy& prop) { reach(prop, HitZone::prop); });
}

}  // namespace

void run_areas(Table<Area>& areas, Entities& entities, AreaHarm& harm, Events& events,
               const AreaInputs& inputs, const Stage& stage, Tick now) {
    const Content& content = stage.content;
    for (const auto& [owner, position, def] : events.area) {
        const bool has_room = std::cmp_less(areas.size(), content.match.max_areas.value);
        if (const EntityId id = has_room ? entities.create() : EntityId{})
            areas.insert(id, {def, owner, position, now});
    }
    for (auto [id, area] : areas) {
        const AreaDef& def = content.area[area.def];
        const Identity* owner = inputs.agents.find(area.owner.entity);
        if (def.follows && owner) area.position = centre_of(*owner, inputs.bodies, content);
        const Tick age = now - area.began;
        if (age >= def.duration.ticks || (def.follows && area.owner.entity && owner == nullptr)) {
            events.removal.push_back(id);
        } else if (age % def.interval.ticks == 0) {
            pulse_area(area, harm, events, inputs, stage);
        }
    }
}

}  // namespace sortie
