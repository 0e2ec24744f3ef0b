#include "shared/rules/combat/prepare.hpp"

#include "shared/core/error.hpp"
#include "shared/rules/combat/tags.hpp"
#include "shared/rules/names.hpp"

namespace sortie {

namespace {

/// Gives zero after a fault.
std::uint16_t number_of(const Name& name, std::string_view kind,
                        std::span<const std::string_view> names, Faults& faults) {
    try {
        return static_cast<std::uint16_t>(index_of_name(kind, name.text, names));
    } catch (const InputError& error) {
        faults.add(name.place, error.what());
        return 0;
    }
}

void refuse_taken_names(std::string_view kind, std::span<const std::string_view> taken,
                        const Node& document, Faults& faults) {
    const Node* section = document.find(kind);
    for (const std::string_view name : taken) {
        if (const Node* entry = section ? section->find(name) : nullptr)
            faults.add(
                entry->place,
                fmt::format("Sortie has a {} '{}' already; choose another name", kind, name));
    }
}

}  // namespace

void prepare_factions(Content& content, const Node& document, Faults& faults) {
    if (content.faction.names.size() > max_factions) return;
    refuse_taken_names("faction", enum_names<Team>, document, faults);
    const std::vector<std::string_view> names = faction_names(content);
    const auto faction_named = [&](const Name& name) {
        return Faction{number_of(name, "faction", names, faults)};
    };

    Relations& relations = content.match.relations.value = Relations{content.faction.names.size()};
    Faction own{Faction::first_of_pack};
    const auto relate = [&](const Name& name, Relation relation) {
        const Faction other = faction_named(name);
        const Relation before = relations.between(own, other);
        if (other && before != Relation::neutral && before != relation)
            faults.add(name.place,
                       fmt::format("'{}' cannot be both hostile to '{}' and allied with it",
                                   names[own.raw], name.text));
        relations.set(own, other, relation);
    };
    for (const FactionDef& def : content.faction.definitions) {
        for (const Name& name : def.hostile_to) relate(name, Relation::hostile);
        for (const Name& name : def.allied_with) relate(name, Relation::allied);
        ++own.raw;
    }

    const auto enlist = [&](auto& def) {
        if (def.faction) def.own_faction.value = faction_named(*def.faction);
    };
    std::ranges::for_each(content.agent.definitions, enlist);
    std::ranges::for_each(content.loadout.definitions, enlist);
}

void prepare_abilities(Content& content, const Node& document, Faults& faults) {
    refuse_taken_names("button", field_names<Buttons>, document, faults);
    refuse_taken_names("button",
                       std::array<std::string_view, 5>{"fire", "jump", "look", "move", "weapon"},
                       document, faults);
    refuse_taken_names("damage_type", enum_names<DamageType>, document, faults);
    const std::vector<std::string_view> names = tag_names(content.status);
    for (AbilityDef& ability : content.ability.definitions) {
        for (NameList* list : {&ability.needs, &ability.blocked_by, &ability.cancelled_by}) {
            for (const Name& name : list->names)
                list->numbers.push_back(number_of(name, "tag", names, faults));
        }
    }
}

}  // namespace sortie
