#include "sim/scene/props/props.hpp"

#include "sim/scene/props/breaking.hpp"
#include "sim/scene/props/bumping.hpp"
#include "sim/scene/props/carrying.hpp"
#include "sim/scene/props/tumbling.hpp"

namespace sortie {
namespace {

/// Leaves the grid alone unless a prop has come, gone or moved.
void index_props(PropCache& cache, const Table<Prop>& props, const Content& content, Tick now) {
    std::size_t count = 0;
    bool changed = false;
    for (const auto& [id, prop] : props) {
        if (prop.breaks_at <= now) continue;
        const std::pair entry{id, prop.position};
        if (count == cache.indexed.size()) cache.indexed.emplace_back();
        changed = changed || cache.indexed[count] != entry;
        cache.indexed[count++] = entry;
    }
    if (!changed && count == cache.indexed.size()) return;
    cache.indexed.resize(count);
    cache.grid.clear();
    for (const auto& [id, centre] : cache.indexed) {
        const float radius = solid_of(props.at(id), content).outer_radius();
        cache.grid.add({id, {centre - up(radius), radius, 2 * radius}});
    }
    cache.grid.build();
}

}  // namespace

Prop make_prop(DefId<PropDef> def, Vec3 foot, float yaw, const Content& content) {
    const PropDef& kind = content.prop[def];
    return {.def = def,
            .position = foot + up(kind.at({}).half.y),
            .orientation = Orientation::upright(yaw),
            .health = kind.health,
            .fuel = kind.fuel.ticks};
}

void move_props(Table<Prop>& props, PropCache& cache, Events& events, const Table<Identity>& agents,
                const Table<Body>& bodies, const Table<Intent>& intents, const Crowd& crowd,
                const Stage& stage, Tick now) {
    const Content& content = stage.content;
    const bool any_gone = break_props(props, events, stage, now);
    index_props(cache, props, content, now);
    if (any_gone) wake_round_broken_props(props, cache.grid, content, now);
    nudge_props(props, cache.grid, agents, bodies, crowd, content);
    if (std::ranges::all_of(props.rows(), &Prop::asleep)) return;

    carry_props(props, agents, bodies, intents, stage);
    strike_agents_with_props(props, events, crowd, stage, now);
    tumble_props(props, events, cache.grid, stage, now);
    index_props(cache, props, content, now);
}

}  // namespace sortie
