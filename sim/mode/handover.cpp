#include "sim/mode/handover.hpp"

#include <tuple>
#include <utility>

#include "sim/mode/enrolment.hpp"
#include "sim/mode/loadouts.hpp"

namespace sortie {
namespace {

bool has_human(const Seat& seat, const Roster& roster) {
    return seat.control != Control::empty && roster.players.at(seat.record).human;
}

bool has_id(RecordKey key, Roster& roster) {
    const PlayerRecord* player = roster.find(key);
    return player != nullptr && !player->id.empty();
}

bool is_dismissed(const Seat& seat) {
    return seat.agent && (seat.control == Control::empty || seat.loadout != seat.equipped);
}

/// Orders what players left from the worst: out, dead, downed, and then by health and ammunition.
auto worth_of(const Seat& seat, const World& world) {
    const ParkedAgent* parked = seat.parked.empty() ? nullptr : seat.parked.data();
    const Health* health = parked ? &parked->health : world.health.find(seat.agent);
    const Arsenal* arsenal = parked ? &parked->arsenal : world.arsenals.find(seat.agent);
    const bool dead = health == nullptr && seat.respawn_in > 0;
    const float carried = seat.kit.health > 0 ? seat.kit.health : Box::huge;
    std::int64_t rounds = 0;
    for (const Gear& gear : arsenal ? arsenal->slots : seat.kit.weapons)
        rounds += std::int64_t{gear.loaded} + gear.reserve;
    return std::tuple{!seat.out, !dead, health ? health->points : carried, rounds};
}

/// Moves what the player must take up into the seat that they are joining.
void inherit(Seat& joined, RecordKey player, World& world) {
    // An id cannot be made up, so two players who each have one are not the same person.
    const auto is_someone_elses = [&](const Seat& seat) {
        return seat.left_by != player && has_id(player, world.roster) &&
               has_id(seat.left_by, world.roster);
    };
    const auto is_due = [&](const Seat& seat) {
        return seat.left_by != 0 && !is_someone_elses(seat);
    };
    const auto rank = [&](const Seat& seat) {
        return std::tuple{!is_due(seat), seat.left_by != player, worth_of(seat, world)};
    };
    std::vector<Seat>& seats = world.seats.list;
    auto taken = std::ranges::min_element(seats, {}, rank);
    if (!is_due(*taken)) {
        if (!is_someone_elses(joined)) return;
        taken = std::ranges::find_if(seats, [&](const Seat& seat) {
            return seat.left_by == 0 && !has_human(seat, world.roster);
        });
    }
    if (taken == seats.end() || &*taken == &joined) return;
    std::swap(joined, *taken);
    std::swap(joined.control, taken->control);
    std::swap(joined.record, taken->record);
    std::swap(joined.in_combat, taken->in_combat);
}

bool has_bled_out(const Seat& seat, Tick now) {
    return !seat.parked.empty() && seat.parked.front().health.downed() &&
           seat.parked.front().bleeding_left(now) <= 0;
}

/// The death goes on the record of whoever left the agent, even if they never come back.
void count_death_while_away(const Seat& seat, World& world) {
    const bool dies_now = has_bled_out(seat, world.now) && !has_bled_out(seat, world.now - 1);
    if (!dies_now || world.score.outcome != Outcome::running) return;
    ++world.score.deaths;
    const RecordKey owner =
        has_human(seat, world.roster) ? world.roster.key_of(seat.record) : seat.left_by;
    if (PlayerRecord* player = world.roster.find(owner)) ++player->deaths;
}

/// Such a death uses one of the team's lives only once someone needs an agent in its place.
void pay_for_death_while_away(Seat& seat, World& world, const MatchRules& rules) {
    if (seat.control == Control::empty || !has_bled_out(seat, world.now)) return;
    seat.parked.clear();
    seat.out = world.seats.respawns_left == 0;
    seat.respawn_in = rules.respawn_delay.ticks + 1;
    if (!seat.out) --world.seats.respawns_left;
}

void vacate(Seat& seat, const Roster& roster) {
    if (has_human(seat, roster)) seat.left_by = roster.key_of(seat.record);
    seat.control = Control::empty;
    seat.in_combat = false;
}

/// Calls `visit(table, field)` for each field of a parked agent that is a row of the world.
template <class Visit>
void for_each_parked_row(World& world, ParkedAgent& parked, const Visit& visit) {
    for_each_field<ParkedAgent>(
        [&]<class Row>(std::string_view /*name*/, Row ParkedAgent::* field) {
            constexpr auto table = field_of_type<Table<Row>, World>();
            if constexpr (table != nullptr) visit(world.*table, parked.*field);
        });
}

ParkedAgent parked_copy_of(EntityId id, World& world) {
    ParkedAgent parked{.since = world.now};
    for_each_parked_row(world, parked, [&](const auto& table, auto& row) {
        if (const auto* found = table.find(id)) row = *found;
    });
    if (const Fire* fire = world.fires.find(id)) parked.fire.push_back(*fire);
    return parked;
}

/// A seat that is kept for a player who has dropped goes only to their reconnect key. One who comes
/// back under its name without the key starts as that seat stands, so that dropping mends nothing.
void start_as_namesake(Seat& joined, World& world) {
    const PlayerRecord& player = world.roster.players.at(joined.record);
    if (joined.agent || joined.left_by != 0) return;
    for (const Seat& kept : world.seats.list) {
        if (kept.control != Control::autoplay || !has_human(kept, world.roster)) continue;
        const PlayerRecord& absent = world.roster.players.at(kept.record);
        if (absent.id != player.id || absent.name != player.name) continue;
        joined.out = kept.out;
        joined.respawn_in = kept.respawn_in;
        if (!kept.agent) return;
        joined.equipped = kept.equipped;
        joined.ammunition_share = kept.ammunition_share;
        joined.parked = {parked_copy_of(kept.agent, world)};
        return;
    }
}

void occupy(const Command& command, World& world, const Content& content) {
    Seat& seat = world.seats.list[command.seat];
    const bool joins = command.kind == CommandKind::join;
    const bool was_free = !has_human(seat, world.roster);
    const bool arrives = joins || seat.control == Control::empty;
    if (arrives) seat.record = enrol(command, world.seats, world.roster);
    if (joins) {
        if (was_free) inherit(seat, world.roster.key_of(seat.record), world);
        if (was_free) start_as_namesake(seat, world);
        seat.left_by = 0;
    }
    const MaybeId<LoadoutDef> loadout{command.choice};
    if ((joins || (arrives && loadout)) && validate_ids(content, loadout)) seat.loadout = loadout;
    seat.control = joins ? Control::player : Control::autoplay;
    seat.input = {.aim = seat.input.aim, .weapon = seat.input.weapon};
    seat.silence = 0;
}

/// Makes up for the time away, so that a fire has as long to run as it had.
void resume_timers(ParkedAgent& parked, Tick now) {
    const Tick away = now - parked.since;
    for (Fire& fire : parked.fire) {
        fire.lit += away;
        fire.next_pulse += away;
        if (fire.expires != never) fire.expires += away;
    }
    if (parked.health.downed())
        parked.health.bleeding = static_cast<Ticks>(std::max<Tick>(parked.bleeding_left(now), 1));
}

void unpark(ParkedAgent parked, Seat& seat, World& world, const Content& content) {
    const EntityId id = seat.agent;
    // A kit leaves out what statuses add, since they add that again.
    if (seat.loadout != seat.equipped && parked.health.bonus != 0) {
        const HealthDef& def = content.agent[agent_for(seat.equipped, content)].health;
        parked.health.points = parked.health.share(def) * def.points;
        parked.health.bonus = 0;
    }
    const Kit kit{true, parked.arsenal.slots, parked.health.points, seat.equipped};
    parked.arsenal.slots = world.arsenals.at(id).slots;
    pass_on_kit(kit, seat, parked.health, parked.arsenal, content);
    resume_timers(parked, world.now);
    for_each_parked_row(world, parked,
                        [&](auto& table, const auto& row) { table.insert(id, row); });
    for (const Fire& fire : parked.fire) world.fires.insert(id, fire);
}

}  // namespace

void change_seats(World& world, Events& events, std::span<const Command> commands,
                  const Content& content) {
    std::vector<Seat>& seats = world.seats.list;
    for (const Seat& seat : seats) count_death_while_away(seat, world);
    for (const Command& command : commands) {
        if (command.seat >= seats.size()) continue;
        if (command.kind == CommandKind::join || command.kind == CommandKind::autoplay) {
            occupy(command, world, content);
        } else if (command.kind == CommandKind::leave || command.kind == CommandKind::kick) {
            vacate(seats[command.seat], world.roster);
            world.roster.by_operator |= command.kind == CommandKind::kick;
        }
    }
    for (std::size_t index = 0; index < seats.size(); ++index) {
        Seat& seat = seats[index];
        pay_for_death_while_away(seat, world, content.match);
        if (seat.control != Control::empty && world.roster.players.at(seat.record).loadout)
            seat.loadout = world.roster.players[seat.record].loadout;
        if (!seat.agent) continue;
        Identity& agent = world.agents.at(seat.agent);
        agent.seat = static_cast<std::uint8_t>(index);
        if (seat.control == Control::empty) {
            Intent& intent = world.intents.at(seat.agent);
            intent = {.aim = intent.aim, .weapon = intent.weapon};
        } else {
            agent.record = world.roster.key_of(seat.record);
        }
        if (is_dismissed(seat)) events.removal.push_back(seat.agent);
    }
}

void park_agents(World& world, const Content& content) {
    for (Seat& seat : world.seats.list) {
        if (!is_dismissed(seat)) continue;
        // One that was killed in its last tick is a death like any other.
        if (const Health& health = world.health.at(seat.agent);
            health.points <= 0 && !health.downed())
            continue;
        const EntityId id = std::exchange(seat.agent, {});
        seat.parked = {parked_copy_of(id, world)};
        // Without this wait, leaving for a moment would be a way to dodge.
        if (seat.control == Control::empty && world.combat.on)
            seat.respawn_in = content.match.respawn_delay.ticks + 1;
    }
}

void take_up_seat(World& world, Seat& seat, const Content& content) {
    if (seat.parked.empty()) {
        Kit kit = seat.kit;
        kit.packed = std::exchange(seat.takes_kit, false);
        seat.kit.health = 0;
        if (!kit.packed) seat.ammunition_share = 1;
        pass_on_kit(kit, seat, world.health.at(seat.agent), world.arsenals.at(seat.agent), content);
        seat.patience_debt = -content.match.input_patience.ticks * inputs_per_wait;
    } else {
        unpark(std::move(seat.parked.front()), seat, world, content);
        seat.parked.clear();
    }
    seat.equipped = seat.loadout;
}

}  // namespace sortie
