#include "shared/rules/ai/trees/keys.hpp"

#include <boost/algorithm/string/predicate.hpp>
#include <fmt/core.h>

#include "shared/core/number_within.hpp"

namespace sortie {
namespace {

std::optional<float> parse_number(std::string_view text, float largest) {
    while (text.starts_with(' ')) text.remove_prefix(1);
    while (text.ends_with(' ')) text.remove_suffix(1);
    return number_within(text, -largest, largest);
}

}  // namespace

std::optional<Value> parse_value(std::string_view text) {
    if (boost::iequals(text, "true")) return Value::of(1.0F);
    if (boost::iequals(text, "false")) return Value::of(0.0F);
    if (const auto number = parse_number(text, 1e9F)) return Value::of(*number);
    const std::size_t first = text.find(';');
    const std::size_t last = text.rfind(';');
    if (first == last) return std::nullopt;
    constexpr float farthest = 65'536;
    const auto x = parse_number(text.substr(0, first), farthest);
    const auto y = parse_number(text.substr(first + 1, last - first - 1), farthest);
    const auto z = parse_number(text.substr(last + 1), farthest);
    return x && y && z ? std::optional{Value::of(Vec3{*x, *y, *z})} : std::nullopt;
}

bool accepts(PortType type, ValueKind kind) {
    if (type == PortType::number) return kind == ValueKind::number;
    if (type == PortType::agent) return kind == ValueKind::agent;
    return type == PortType::any || kind == ValueKind::place || kind == ValueKind::agent;
}

KeyBinder::KeyBinder(Tree& tree) : tree_(tree) {
    for (std::uint16_t index = 0; const std::string_view key : enum_names<GameKey>) {
        Entry& entry = find(root_, key);
        entry.kind = index < to_number(GameKey::last_known) ? ValueKind::agent : ValueKind::place;
        entry.argument = {Source::game, index++};
    }
}

KeyBinder::Entry& KeyBinder::find(Scope& scope, std::string_view key) {
    Scope* owner = &scope;
    if (key.starts_with('@')) {
        owner = &root_;
        key.remove_prefix(1);
    }
    while (!owner->entries.contains(key) && owner->shares_with && !key.starts_with('_'))
        owner = owner->shares_with;
    const auto [entry, added] = owner->entries.try_emplace(std::string{key});
    if (added) entry->second = &entries_.emplace_back(Entry{entry->first});
    return *entry->second;
}

Argument KeyBinder::allocate(Entry& entry, const Site& site) {
    if (entry.argument) return *entry.argument;
    if (tree_.board.size() == max_tree_keys)
        site.refuse(
            fmt::format("a tree and its subtrees may have {} blackboard entries", max_tree_keys));
    const std::optional<Value> initial = entry.literal ? parse_value(*entry.literal) : Value{};
    if (!initial)
        site.refuse(fmt::format("'{}' is set to '{}', which is no number or place", entry.name,
                                entry.literal.value_or("")));
    const Argument argument{Source::board, static_cast<std::uint16_t>(tree_.board.size())};
    entry.kind = initial->kind;
    entry.argument = argument;
    tree_.board.push_back(*initial);
    tree_.keys.push_back(entry.name);
    return argument;
}

Argument KeyBinder::read(Entry& entry, PortType type, const Site& site) {
    reads_.push_back({&entry, type, site});
    return allocate(entry, site);
}

Argument KeyBinder::write(Entry& entry, ValueKind kind, const Site& site) {
    const Argument argument = allocate(entry, site);
    if (argument.source == Source::game)
        site.refuse(fmt::format("'{}' is kept by the game, and can only be read", entry.name));
    if (kind == ValueKind::unset) return argument;
    if (entry.kind != ValueKind::unset && entry.kind != kind) {
        site.refuse(fmt::format("'{}' has the type {}, and cannot be given the type {}", entry.name,
                                name_of(entry.kind), name_of(kind)));
    }
    entry.kind = kind;
    return argument;
}

void KeyBinder::check() {
    // A type passes along a chain of copies by at least one entry in each round.
    for (std::size_t round = 0; round <= tree_.board.size(); ++round) {
        for (const Copy& copy : copies_) write(*copy.to, copy.from->kind, copy.site);
    }
    for (const auto& [entry, type, site] : reads_) {
        if (entry->kind == ValueKind::unset) {
            const bool games = std::ranges::count(enum_names<GameKey>, entry->name) > 0;
            site.refuse(fmt::format(
                "nothing writes '{}'{}", entry->name,
                games ? fmt::format("; in a subtree, the game's is {{@{}}}", entry->name) : ""));
        }
        if (!accepts(type, entry->kind)) {
            site.refuse(fmt::format("'{}' has the type {}, and this port takes the type {}",
                                    entry->name, name_of(entry->kind), name_of_type(type)));
        }
    }
}

}  // namespace sortie
