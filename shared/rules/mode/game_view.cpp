#include "shared/rules/mode/game_view.hpp"

#include <algorithm>

#include "shared/core/error.hpp"
#include "shared/core/text.hpp"

namespace sortie {
namespace {

constexpr std::uint8_t removal_bit = 0x80;
/// Sums and differences of ticks within this cannot overflow.
constexpr Tick latest_deadline = Tick{1} << 60U;

/// Appends each number in the value, whole and in order.
template <class T>
void put_fields(Bytes& out, const T& value) {
    if constexpr (Scalar<T>) {
        const auto number = to_number(value);
        const auto* first = reinterpret_cast<const std::uint8_t*>(&number);
        out.resize(out.size() + sizeof number);
        std::copy_n(first, sizeof number, out.end() - sizeof number);
    } else {
        for_each_field<T>(
            [&](std::string_view /*name*/, auto member) { put_fields(out, value.*member); });
    }
}

/// Returns false if the bytes run out, or hold a number that its field cannot.
template <class T>
bool take_fields(ByteView& in, T& value) {
    if constexpr (Scalar<T>) {
        NumberOf<T> number{};
        if (in.size() < sizeof number) return false;
        std::copy_n(in.begin(), sizeof number, reinterpret_cast<std::uint8_t*>(&number));
        in = in.subspan(sizeof number);
        return from_number(number, value);
    } else {
        bool whole = true;
        for_each_field<T>([&](std::string_view /*name*/, auto member) {
            whole = whole && take_fields(in, value.*member);
        });
        return whole;
    }
}

EntryKind entry_kind_of(Scope scope) {
    if (scope == Scope::match) return EntryKind::match_variable;
    return scope == Scope::player ? EntryKind::player_variable : EntryKind::entity_variable;
}

}  // namespace

void encode_player(Bytes& out, const PlayerView& player, std::string_view name) {
    const ByteView clipped = as_bytes(name.substr(0, max_shown_name_bytes));
    put_fields(out, player);
    out.push_back(static_cast<std::uint8_t>(clipped.size()));
    std::ranges::copy(clipped, std::back_inserter(out));
}

void encode_objective(Bytes& out, const ObjectiveView& objective, std::uint8_t rank) {
    put_fields(out, objective);
    out.push_back(rank);
}

void encode_countdown(Bytes& out, const Countdown& countdown) {
    put_fields(out, countdown);
}

void encode_change(Bytes& update, EntryKey key, std::optional<ByteView> value) {
    update.push_back(static_cast<std::uint8_t>(to_number(key.kind) | (value ? 0U : removal_bit)));
    put_fields(update, key.subject);
    put_fields(update, key.def);
    if (value) std::ranges::copy(*value, std::back_inserter(update));
}

const RosterEntry* GameView::player_in(std::uint8_t seat) const {
    const auto found = std::ranges::find_if(
        players_, [&](const RosterEntry& player) { return player.present && player.seat == seat; });
    return found == players_.end() ? nullptr : &*found;
}

const Countdown* GameView::countdown(const RosterEntry& player, CountdownKind kind) const {
    const auto found = held_.find({EntryKind::countdown, player.index, to_number(kind)});
    return found == held_.end() ? nullptr : &found->second.countdown;
}

const ObjectiveView* GameView::objective(std::string_view name) const {
    const auto found = std::ranges::find(
        objectives_, content_->objective.require(name, "objective"), &ObjectiveView::def);
    return found == objectives_.end() ? nullptr : &*found;
}

DefId<VariableDef> GameView::require_variable(std::string_view name, Scope scope) const {
    const DefId<VariableDef> id = content_->variable.require(name, "variable");
    if (const Scope declared = content_->variable[id].scope; declared != scope)
        throw InputError{"the variable '{}' has the scope '{}', not '{}'", name, name_of(declared),
                         name_of(scope)};
    return id;
}

const ScriptValue& GameView::variable(std::string_view name) const {
    return variable(require_variable(name, Scope::match));
}

const ScriptValue& GameView::variable(std::string_view name, const RosterEntry& player) const {
    return variable(require_variable(name, Scope::player), player.index);
}

const ScriptValue& GameView::variable(std::string_view name, EntityId entity) const {
    return variable(require_variable(name, Scope::entity), entity.raw);
}

const ScriptValue& GameView::variable(DefId<VariableDef> id, std::uint32_t subject) const {
    const VariableDef& def = content_->variable.definitions.at(id.raw);
    const auto found = held_.find({entry_kind_of(def.scope), subject, id.raw});
    return found == held_.end() ? def.initial.value : found->second.value;
}

std::vector<EntityId> GameView::entities_with(std::string_view name) const {
    const DefId<VariableDef> id = require_variable(name, Scope::entity);
    std::vector<EntityId> entities;
    for (const auto& [key, held] : held_) {
        if (key.kind == EntryKind::entity_variable && key.def == id.raw)
            entities.push_back({key.subject});
    }
    return entities;
}

bool GameView::apply(ByteView update) {
    ++revision_;
    while (!update.empty()) {
        const std::uint8_t first = update.front();
        update = update.subspan(1);
        EntryKey key;
        if (!from_number(static_cast<std::uint8_t>(first % removal_bit), key.kind) ||
            !take_fields(update, key.subject) || !take_fields(update, key.def) || !is_valid(key))
            return false;
        remove(key);
        if (first < removal_bit && !read_entry(key, update)) return false;
    }
    return true;
}

bool GameView::is_valid(EntryKey key) const {
    if (key.kind == EntryKind::player) return key.subject < max_roster_players && key.def == 0;
    if (key.kind == EntryKind::countdown)
        return key.subject < max_roster_players && key.def < enum_names<CountdownKind>.size();
    if (key.kind == EntryKind::objective)
        return key.subject == 0 && content_->objective.contains({key.def});
    if (!content_->variable.contains({key.def})) return false;
    const VariableDef& def = content_->variable[DefId<VariableDef>{key.def}];
    if (key.kind != entry_kind_of(def.scope) || !def.is_shown(true)) return false;
    if (def.scope == Scope::entity) return key.subject != 0;
    return key.subject < (def.scope == Scope::player ? max_roster_players : 1);
}

void GameView::remove(EntryKey key) {
    const auto held = held_.extract(key);
    if (!held) return;
    held_bytes_ -= held.mapped().bytes;
    if (key.kind == EntryKind::player)
        std::erase_if(players_, [&](const RosterEntry& one) { return one.index == key.subject; });
    if (key.kind == EntryKind::objective)
        std::erase_if(objectives_,
                      [&](const ObjectiveView& one) { return one.def.raw == key.def; });
}

bool GameView::read_player(EntryKey key, ByteView& in) {
    PlayerView player;
    std::uint8_t length = 0;
    if (!take_fields(in, player) || !take_fields(in, length) ||
        length > std::min(in.size(), max_shown_name_bytes) ||
        std::cmp_greater_equal(player.seat, max_seats) ||
        (player.loadout && !content_->loadout.contains(*player.loadout)))
        return false;
    players_.insert(std::ranges::lower_bound(players_, key.subject, {}, &RosterEntry::index),
                    {player, key.subject, printable(as_text(in.first(length)))});
    in = in.subspan(length);
    return true;
}

bool GameView::read_objective(EntryKey key, ByteView& in, Held& held) {
    ObjectiveView objective;
    if (!take_fields(in, objective) || !take_fields(in, held.rank) ||
        objective.def.raw != key.def || objective.deadline < 0 ||
        objective.deadline > latest_deadline)
        return false;
    const auto rank = [&](const ObjectiveView& other) {
        return held_.at({EntryKind::objective, 0, other.def.raw}).rank;
    };
    objectives_.insert(std::ranges::upper_bound(objectives_, held.rank, {}, rank), objective);
    return true;
}

bool GameView::read_entry(EntryKey key, ByteView& in) {
    const std::size_t before = in.size();
    Held held;
    if (key.kind == EntryKind::player) {
        if (!read_player(key, in)) return false;
    } else if (key.kind == EntryKind::objective) {
        if (!read_objective(key, in, held)) return false;
    } else if (key.kind == EntryKind::countdown) {
        if (!take_fields(in, held.countdown)) return false;
    } else {
        auto value = decode_value(in, content_->variable[DefId<VariableDef>{key.def}].holds.value);
        if (!value) return false;
        held.value = *std::move(value);
    }
    held.bytes = EntryKey::wire_bytes + before - in.size();
    held_bytes_ += held.bytes;
    held_.emplace(key, std::move(held));
    return held_bytes_ <= max_game_view_bytes;
}

}  // namespace sortie
