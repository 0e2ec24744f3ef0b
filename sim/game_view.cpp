#include "sim/game_view.hpp"

#include <algorithm>

#include "sim/world.hpp"

namespace sortie {
namespace {

static_assert(Roster::most_players == max_roster_players);

PlayerView player_view_of(std::size_t index, const World& world) {
    const PlayerRecord& record = world.roster.players[index];
    PlayerView player{.seat = record.seat,
                      .human = record.human,
                      .loadout = record.loadout,
                      .kills = static_cast<std::uint32_t>(record.kills),
                      .deaths = static_cast<std::uint32_t>(record.deaths),
                      .revives = static_cast<std::uint32_t>(record.revives)};
    if (record.seat >= world.seats.list.size()) return player;
    const Seat& seat = world.seats.list[record.seat];
    if (seat.control == Control::empty || seat.record != index) return player;
    player.present = true;
    player.autoplay = seat.control == Control::autoplay;
    player.loadout = seat.loadout;
    player.agent = seat.agent;
    return player;
}

std::optional<Countdown> task_of(EntityId agent, const World& world, const Content& content) {
    const Hands* hands = world.hands.find(agent);
    if (hands == nullptr || !hands->task) return std::nullopt;
    Ticks length = 0;
    if (const Usable* usable = world.usables.find(hands->task)) {
        length = content.usable[usable->def].hold.ticks;
    } else if (const Identity* patient = world.agents.find(hands->task)) {
        length = content.agent[patient->def].health.revive_time.ticks;
    }
    if (hands->progress >= length) return std::nullopt;
    return Countdown{world.now + length - hands->progress, length, hands->task};
}

}  // namespace

RecordKey owner_of_entity(EntityId entity, const World& world) {
    const Identity* agent = world.agents.find(entity);
    if (agent == nullptr || agent->seat >= world.seats.list.size()) return 0;
    const Seat& seat = world.seats.list[agent->seat];
    return seat.agent == entity && seat.control != Control::empty ? world.roster.key_of(seat.record)
                                                                  : 0;
}

void GameEntries::refresh(const World& world, const Content& content) {
    std::swap(present_, previous_);
    present_.entries.clear();
    present_.values.clear();
    present_.closed = 0;

    add_players(world, content);
    std::uint8_t rank = 0;
    for (const ObjectiveView& objective : world.scripts.objectives) {
        encode_objective(present_.values, objective, rank++);
        close_entry({EntryKind::objective, 0, objective.def.raw});
    }
    add_variables(world.scripts.variables, {EntryKind::match_variable}, 0, content);
    for (std::uint32_t index = 0; index < world.roster.players.size(); ++index) {
        add_variables(world.roster.players[index].variables, {EntryKind::player_variable, index},
                      world.roster.key_of(index), content);
    }
    // The entities' entries may be thousands, and come in order already.
    std::ranges::sort(present_.entries, {}, &Entry::key);
    for (const auto& [entity, variables] : world.variables) {
        add_variables(variables, {EntryKind::entity_variable, entity.raw},
                      owner_of_entity(entity, world), content);
    }
    add_countdowns(world, content);
    compare();
}

std::optional<ByteView> GameEntries::value(EntryKey key, RecordKey viewer) const {
    const auto found = std::ranges::lower_bound(present_.entries, key, {}, &Entry::key);
    if (found == present_.entries.end() || found->key != key ||
        (found->only_for != 0 && found->only_for != viewer))
        return std::nullopt;
    return present_.value_of(*found);
}

void GameEntries::close_entry(EntryKey key, RecordKey only_for) {
    const std::size_t offset = std::exchange(present_.closed, present_.values.size());
    present_.entries.push_back({key, only_for, offset, present_.closed - offset});
}

void GameEntries::add_players(const World& world, const Content& content) {
    // Damage changes with every hit, and would cost a match more than all the rest.
    constexpr Tick players_per_second = 8;
    const Tick seconds = 1 + (std::ssize(world.roster.players) - 1) / players_per_second;
    const Tick second = world.now / (seconds * content.match.tick_rate);
    if (std::exchange(damage_second_, second) != second) damage_.clear();
    for (std::uint32_t index = 0; index < world.roster.players.size(); ++index) {
        const PlayerRecord& record = world.roster.players[index];
        if (index == damage_.size()) damage_.emplace_back(record.damage_dealt, record.damage_taken);
        PlayerView player = player_view_of(index, world);
        std::tie(player.damage_dealt, player.damage_taken) = damage_[index];
        encode_player(present_.values, player, record.shown_name());
        close_entry({EntryKind::player, index});
    }
}

void GameEntries::add_countdowns(const World& world, const Content& content) {
    for (std::uint32_t index = 0; index < world.roster.players.size(); ++index) {
        const PlayerView player = player_view_of(index, world);
        if (!player.present) continue;
        const auto add = [&](CountdownKind kind, const Countdown& countdown) {
            encode_countdown(present_.values, countdown);
            close_entry({EntryKind::countdown, index, to_number(kind)});
        };
        if (const auto task = task_of(player.agent, world, content))
            add(CountdownKind::task, *task);
        if (const Health* health = world.health.find(player.agent); health && health->downed())
            add(CountdownKind::bleed_out, {world.now + health->bleeding});
        const Seat& seat = world.seats.list[player.seat];
        if (!seat.agent && !seat.out && seat.respawn_in > 0)
            add(CountdownKind::respawn, {world.now + seat.respawn_in});
    }
}

void GameEntries::add_variables(const Variables& variables, EntryKey key, RecordKey owner,
                                const Content& content) {
    for (const Variable& variable : variables.list) {
        const VariableDef& def = content.variable[variable.def];
        if (!def.is_shown(owner != 0) || variable.value == def.initial.value) continue;
        key.def = variable.def.raw;
        encode_value(present_.values, variable.value, def.holds.value);
        close_entry(key, def.is_shown(false) ? 0 : owner);
    }
}

void GameEntries::compare() {
    changed_.clear();
    auto old = previous_.entries.begin();
    const auto end = previous_.entries.end();
    for (const Entry& entry : present_.entries) {
        for (; old != end && old->key < entry.key; ++old) changed_.push_back(old->key);
        const Entry* before = old != end && old->key == entry.key ? &*old++ : nullptr;
        if (before == nullptr || before->only_for != entry.only_for ||
            !std::ranges::equal(previous_.value_of(*before), present_.value_of(entry)))
            changed_.push_back(entry.key);
    }
    for (; old != end; ++old) changed_.push_back(old->key);
}

}  // namespace sortie
