#include "sim/script/dispatcher.hpp"

namespace sortie::script {

namespace {

constexpr std::size_t most_watched_zones = 1024;
constexpr std::size_t most_occupants = 65'536;

std::vector<std::uint32_t> watched_zones(const Dispatcher& dispatcher) {
    const Level& level = dispatcher.scene().stage.map;
    std::vector<std::uint32_t> zones;
    bool all = false;
    for (const Event event : {Event::enter, Event::exit}) {
        for (const std::size_t index : dispatcher.handlers_of(event)) {
            const std::string& name = dispatcher.handler(index).filter;
            all = all || name.empty();
            if (const auto zone = level.find_marker("trigger", name)) zones.push_back(*zone);
        }
    }
    for (std::uint32_t index = 0; all && index < level.markers.size(); ++index) {
        if (level.markers[index].kind == "trigger") zones.push_back(index);
    }
    std::ranges::sort(zones);
    zones.erase(std::ranges::unique(zones).begin(), zones.end());
    zones.resize(std::min(zones.size(), most_watched_zones));
    return zones;
}

std::vector<Occupant> occupants_now(const Dispatcher& dispatcher) {
    const World& world = dispatcher.scene().world;
    std::vector<Occupant> occupants;
    for (const std::uint32_t marker : watched_zones(dispatcher)) {
        const Zone zone = Zone::of(dispatcher.scene().stage.markers[marker]);
        const auto add_those_inside = [&](const auto& table) {
            for (const auto& [id, row] : table) {
                if (zone.holds(row.position) && occupants.size() < most_occupants)
                    occupants.push_back({marker, id});
            }
        };
        add_those_inside(world.bodies);
        add_those_inside(world.props);
    }
    std::ranges::sort(occupants);
    return occupants;
}

}  // namespace

void raise_zone_events(Dispatcher& dispatcher) {
    if (!dispatcher.wants(Event::enter) && !dispatcher.wants(Event::exit)) return;
    std::vector<Occupant>& occupants = dispatcher.scene().world.scripts.occupants;
    const std::vector<Occupant> before = std::exchange(occupants, occupants_now(dispatcher));
    const auto raise_missing = [&](Event event, const auto& some, const auto& from) {
        for (const Occupant& occupant : some) {
            if (std::ranges::binary_search(from, occupant)) continue;
            const std::string& name = dispatcher.scene().stage.markers[occupant.marker].name;
            dispatcher.emit(event, name, [&](Call& call) {
                call.push(Handle{Class::Entity, occupant.entity.raw});
                call.push(Handle{Class::Zone, call.runtime.intern(name)});
            });
        }
    };
    raise_missing(Event::exit, before, occupants);
    raise_missing(Event::enter, occupants, before);
}

}  // namespace sortie::script
