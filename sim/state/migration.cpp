#include "sim/state/migration.hpp"

#include <algorithm>
#include <array>

#include "shared/rules/version.hpp"
#include "sim/state/world_check.hpp"

namespace sortie {
namespace {

// Loading goes by column name, and a field that a save lacks keeps its default. So a step has only
// to fill in the new fields for which the default would be wrong.

/// Gives each identity within `part` of the world the record of its seat's holder.
void credit_seat_holders(AnyValue part, const World& world) {
    if (const auto* identity = part.as<Identity>()) {
        const std::vector<Seat>& seats = world.seats.list;
        if (identity->seat >= seats.size() || seats[identity->seat].control == Control::empty)
            return;
        // NOLINTNEXTLINE(cppcoreguidelines-pro-type-const-cast): only the walker is read-only.
        const_cast<Identity*>(identity)->record = world.roster.key_of(seats[identity->seat].record);
        return;
    }
    for (const FieldDescriptor& field : part.type->fields)
        credit_seat_holders(part.field(field), world);
    for (std::size_t index = 0; index < part.count(); ++index)
        credit_seat_holders(part[index], world);
}

/// Version 1 gave credit by seat, and a seat's agent and kit were always of its present loadout.
/// Statuses and casts were timed by the match's clock, and only a brain had a caster.
void from_version_1(World& world, const Content& content) {
    credit_seat_holders({&world_descriptor(), &world}, world);
    for (Seat& seat : world.seats.list) seat.equipped = seat.kit.loadout = seat.loadout;
    for (LevelScriptProgress* plot : {&world.story.plot, &world.run.checkpoint.plot}) {
        if (plot->shut_doors != 0) plot->shut.words = {plot->shut_doors};
    }
    for (TimedStatuses& statuses : world.afflictions.rows()) statuses.clock = world.now;
    for (auto [id, condition] : world.conditions) {
        const Health* health = world.health.find(id);
        condition.imposed =
            (health && health->downed() ? 1U << to_number(StandardStatus::downed) : 0) |
            (world.fires.contains(id) ? 1U << to_number(StandardStatus::burning) : 0);
    }
    for (const EntityId id : world.agents.ids()) {
        Caster& caster =
            world.casters.contains(id) ? world.casters.at(id) : world.casters.insert(id, {});
        caster.clock = world.now + 1;
        if (caster.ability && validate_ids(content, caster.ability))
            caster.period = content.ability[*caster.ability].cooldown.ticks;
    }
}

constexpr std::array migration_steps{&from_version_1};
static_assert(migration_steps.size() + 1 == rules_version, "add a step from the last version");

/// Trees are compiled by the present rules, and the standard one is part of them. A brain whose
/// tree has changed shape starts it again, and keeps all else that it knows.
void restart_changed_trees(World& world, const Content& content) {
    for (auto [id, brain] : world.brains) {
        const Identity* agent = world.agents.find(id);
        if (agent == nullptr || !validate_ids(content, *agent)) continue;
        const Tree& tree = *content.agent[agent->def].brain.compiled.value;
        if (fits_tree(brain, tree)) continue;
        brain.nodes.assign(tree.nodes.size(), {});
        brain.board = tree.board;
        brain.casting_node = 0;
    }
}

}  // namespace

void migrate_world(World& world, std::uint32_t saved_version, const Content& content) {
    if (saved_version >= rules_version) return;
    for (std::uint32_t from = std::max(saved_version, 1U); from < rules_version; ++from)
        migration_steps.at(from - 1)(world, content);
    restart_changed_trees(world, content);
}

}  // namespace sortie
