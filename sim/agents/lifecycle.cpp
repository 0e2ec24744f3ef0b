#include "sim/agents/lifecycle.hpp"

#include "sim/movement/locomotion.hpp"

namespace sortie {
namespace {

void add_brain(World& world, EntityId id) {
    // Agents made together look around on different ticks.
    world.awareness.insert(id, {.next_look = world.now + 1 + id.slot() % 6});
    world.brains.insert(id, {});
    world.routes.insert(id, {});
}

}  // namespace

EntityId spawn_agent(World& world, const SpawnRequest& request, const NavQuery& nav,
                     const Content& content) {
    const bool seated = request.seat != no_seat;
    if (!seated && std::cmp_greater_equal(world.agents.size(), content.match.max_agents.value)) {
        return {};
    }
    const EntityId id = world.entities.create();
    if (!id) return {};
    world.agents.insert(id, {id, request.def, request.team, request.seat});
    world.intents.insert(id, {});
    world.health.insert(id, {content.agent[request.def].health.points});
    world.traversals.insert(id, {});
    world.agilities.insert(id, {});
    world.sights.insert(id, {});
    world.guards.insert(id, {});
    world.swings.insert(id, {});
    world.conditions.insert(id, {});
    equip(world.arsenals.insert(id, {}), world.pockets.insert(id, {}), world.serials,
          world.random.loot, content.agent[request.def], content);
    Body& body = world.bodies.insert(id, {.position = request.position});
    if (seated) {
        world.seats.list.at(request.seat).agent = id;
        return id;
    }
    land_on_navmesh(body, world.footings.insert(id, {}), nav);
    add_brain(world, id);
    if (request.encounter) world.encounter_members.insert(id, {request.encounter});
    return id;
}

void spawn_agents(World& world, Events& events, const NavQuery& nav, const Content& content) {
    for (const SpawnRequest& request : events.spawn_request) {
        if (const EntityId id = spawn_agent(world, request, nav, content)) {
            events.spawn.push_back(world.agents.at(id));
        }
    }
}

void assign_brains(World& world) {
    for (const Seat& seat : world.seats.list) {
        const bool wanted = seat.control == Control::autoplay;
        if (!seat.agent || wanted == world.brains.contains(seat.agent)) continue;
        if (wanted) {
            add_brain(world, seat.agent);
        } else {
            world.awareness.erase(seat.agent);
            world.brains.erase(seat.agent);
            world.routes.erase(seat.agent);
        }
    }
}

void remove_entities(World& world, Events& events) {
    std::vector<EntityId>& doomed = events.removal;
    if (doomed.empty()) return;
    std::ranges::sort(doomed);
    doomed.erase(std::ranges::unique(doomed).begin(), doomed.end());
    for_each_field<World>([&]<class Field>(std::string_view /*name*/, Field World::* table) {
        if constexpr (EntityTable<Field>) {
            (world.*table).erase_if([&](EntityId id, const auto& /*row*/) {
                return std::ranges::binary_search(doomed, id);
            });
        }
    });
    for (const EntityId id : doomed) world.entities.release(id);
}

}  // namespace sortie
