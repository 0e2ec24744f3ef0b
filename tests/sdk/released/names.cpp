// Uses names that release 1 had, through every header that it installed. It exits 0 if they work.
#include <atomic>

#include "every_header.hpp"

using namespace sortie;

static_assert(std::same_as<decltype(World::sights), Table<Sights>>);
static_assert(std::same_as<decltype(World::history), History>);
static_assert(std::same_as<decltype(World::rotas), Rotas>);
static_assert(std::same_as<decltype(World::story), Story>);
static_assert(std::same_as<decltype(OwnState::shove), Shove>);
static_assert(std::same_as<decltype(Briefing::standing), Standing>);
static_assert(std::same_as<decltype(Waypoint::errand), Errand>);
static_assert(std::same_as<decltype(Content::wave), Catalogue<WaveDef>>);
static_assert(std::same_as<decltype(JoinRequest::ticket), std::optional<ReclaimTicket>>);
static_assert(std::same_as<decltype(ClientOptions::dial), DialOptions>);

int main() {
    ClientOptions options;
    options.callbacks.notices = [](const Notices& /*notices*/) {};
    Client client{options, [](const Address& /*to*/, ByteView /*datagram*/) {}};
    Dialer& dialer = client.dialer();
    const Figure figure = SeenAgent{.id = {7}}.figure();

    Match match{open_game({}), MatchSetup{}};
    match.step(std::vector<Command>{{CommandKind::autoplay, 0}});
    const std::vector<Identity>& spawned = match.events().spawn;
    Events events;
    events.spawn = spawned;
    const Briefing briefing = briefing_of(match.world(), *match.stage());
    std::atomic<std::size_t> sum = 0;
    run_in_parallel(4, 2, [&](std::size_t index) { sum += index; });

    const Level& level = match.stage()->place;
    const std::size_t gate = level.door_number("gate");
    Collision collision = level.collision;
    collision.shut(static_cast<DoorMask>(1U << gate));
    const Door& door = level.doors.at(gate);
    const bool knows_doors = door.is_near(door.foot, 0) && !level.collision.any_door_is_shut() &&
                             collision.any_door_is_shut();

    const bool right = dialer.state() == DialState::connecting && figure.id.raw == 7 &&
                       events.spawn.size() == 1 && briefing.standing.outcome == Outcome::running &&
                       !level.markers.empty() && knows_doors &&
                       names_only(match.content(), match.world()) && sum == 6;
    return right ? 0 : 1;
}
