#include "sim/world.hpp"

namespace sortie {

void remove_entities(World& world, Events& events) {
    EventList<EntityId>& doomed = events.removal;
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
