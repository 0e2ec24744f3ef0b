#include "sim/ai/brains/facts.hpp"
#include "sim/mode/script_actions.hpp"
#include "sim/script/call.hpp"

namespace sortie::script {

namespace {

SORTIE_ENUM(Group, players, enemies, allies, agents, props, pickups, usables, areas, walls, movers);

bool is_in_group(const Identity& agent, Group group) {
    switch (group) {
        case Group::players: return agent.seat != no_seat;
        case Group::enemies: return agent.team == Team::enemies;
        case Group::allies: return agent.team == Team::players && agent.seat == no_seat;
        default: return group == Group::agents;
    }
}

std::vector<EntityId> entities_in(Group group, const World& world) {
    const auto all_of = [](const TableIndex& table) {
        return std::vector<EntityId>{table.ids().begin(), table.ids().end()};
    };
    if (group == Group::props) return all_of(world.props);
    if (group == Group::pickups) return all_of(world.pickups);
    if (group == Group::areas) return all_of(world.areas);
    if (group == Group::walls) return all_of(world.walls);
    if (group == Group::movers) return all_of(world.movers);
    if (group == Group::usables) return all_of(world.usables);
    std::vector<EntityId> found;
    for (const Identity& agent : world.agents.rows()) {
        if (is_in_group(agent, group)) found.push_back(agent.entity);
    }
    return found;
}

Group group_with_definition(std::string_view name, const Content& content) {
    if (content.agent.find(name) || content.faction.find(name)) return Group::agents;
    if (content.prop.find(name)) return Group::props;
    if (content.usable.find(name)) return Group::usables;
    if (content.item.find(name) || content.weapon.find(name)) return Group::pickups;
    if (content.area.find(name)) return Group::areas;
    if (name == "wall" || name == "mover") return name == "wall" ? Group::walls : Group::movers;
    std::vector<std::string_view> names{enum_names<Group>.begin(), enum_names<Group>.end()};
    std::ranges::copy(entity_definitions(content), std::back_inserter(names));
    names.insert(names.end(), content.faction.names.begin(), content.faction.names.end());
    index_of_name("group, faction or definition", name, names);
    throw InputError{"'{}' is scenery, which cannot be searched for", name};
}

void find_near(Call& call) {
    std::vector<EntityId> found = find_entities(call, call.text(1));
    if (call.has(2)) {
        const Vec3 centre = call.position(2);
        const float within = call.has(3) ? call.number(3, 0, 1e9F) : Box::huge;
        std::vector<std::pair<float, EntityId>> near;
        for (const EntityId id : found) {
            const float away = distance(centre, position_of(id, call.world()).value_or(centre));
            if (away <= within) near.emplace_back(away, id);
        }
        std::ranges::sort(near);
        found.clear();
        for (const auto& [away, id] : near) found.push_back(id);
    }
    call.charge(4 * std::ssize(found));
    call.push_table();
    for (const EntityId id : found) call.append(id);
}

/// Pushes what `read` gives of the entity's row in a table, or nil if it has none.
template <auto Rows, auto Read>
void read_row(Call& call) {
    if (const auto* row = (call.world().*Rows).find(call.entity(1)))
        call.push(std::invoke(Read, *row));
}

void read_kind(Call& call) {
    const World& world = call.world();
    const EntityId id = call.entity(1);
    const std::array<std::pair<const TableIndex*, const char*>, 9> kinds{
        {{&world.agents, "agent"},
         {&world.props, "prop"},
         {&world.usables, "usable"},
         {&world.pickups, "pickup"},
         {&world.scenery, "scenery"},
         {&world.areas, "area"},
         {&world.walls, "wall"},
         {&world.movers, "mover"},
         {&world.fires, "fire"}}};
    call.push(std::ranges::find_if(kinds, [&](const auto& kind) {
                  return kind.first->contains(id);
              })->second);
}

void read_marker(Call& call) {
    const auto placed = std::span{call.world().story.placed}.first(call.stage().markers.size());
    call.charge(std::ssize(placed) / 8);
    const auto found = std::ranges::find(placed, call.entity(1), &MarkerInstance::entity);
    if (found != placed.end())
        call.push(Handle{Class::Marker, static_cast<std::uint32_t>(found - placed.begin())});
}

void read_health(Call& call) {
    read_row<&World::health, &Health::points>(call);
    read_row<&World::props, &Prop::health>(call);
    read_row<&World::walls, &Wall::health>(call);
}

void read_full_health(Call& call) {
    read_row<&World::walls, &Wall::full_health>(call);
    const World& world = call.world();
    const EntityId id = call.entity(1);
    if (const Identity* agent = world.agents.find(id))
        call.push(world.health.at(id).full(call.content.agent[agent->def].health));
    if (const Prop* prop = world.props.find(id))
        call.push(call.content.prop[prop->def].health.value);
}

void read_ride(Call& call) {
    const Ride* ride = call.world().rides.find(call.entity(1));
    const Collision& level = call.stage().collision;
    if (ride != nullptr && level.moves(ride->mover))
        call.push(call.world().story.placed.at(level.fixtures()[ride->mover].marker).entity);
}

void read_progress(Call& call) {
    const Mover* mover = call.world().movers.find(call.entity(1));
    if (mover == nullptr) return;
    const float track = call.stage().collision.fixtures()[mover->fixture].track_length();
    call.push(mover->motion.along(static_cast<double>(call.world().now), track) / track);
}

void read_tag(Call& call) {
    const EntityId id = call.entity(1);
    const std::size_t tag = index_of_name("status", call.text(2), tag_names(call.content.status));
    call.push(has_tag(id, static_cast<AgentTag>(tag), call.world(), call.content));
}

void read_stat(Call& call) {
    const Identity& agent = call.agent(1);
    const HealthDef& def = call.content.agent[agent.def].health;
    const auto stat = call.choice<Stat>(2, "stat");
    const std::array<float, 4> bases{def.points, def.shield.points, def.armour, def.regeneration};
    const float base =
        stat < Stat::health ? 1 : bases.at(to_number(stat) - to_number(Stat::health));
    call.push(statuses_of(agent.entity, call.world(), call.content).stat(stat, base));
}

Vec3 eye_of(const Call& call, const Identity& agent) {
    return call.content.agent[agent.def].body.eye(call.world().bodies.at(agent.entity));
}

void can_see(Call& call) {
    constexpr Steps cost = 100;
    call.charge(cost);
    Vec3 sight = call.position(2);
    const std::optional<Handle> other = call.handle(2);
    if (other && (other->type == Class::Entity || other->type == Class::Player)) {
        if (const Identity* agent = call.world().agents.find(call.entity(2)))
            sight = eye_of(call, *agent);
    }
    call.push(!call.stage().collision.blocked(eye_of(call, call.agent(1)), sight));
}

}  // namespace

std::string_view definition_of(EntityId entity, const World& world, const Content& content) {
    if (const Identity* agent = world.agents.find(entity)) return content.agent.name(agent->def);
    if (const Prop* prop = world.props.find(entity)) return content.prop.name(prop->def);
    if (const Usable* usable = world.usables.find(entity)) return content.usable.name(usable->def);
    if (const Pickup* pickup = world.pickups.find(entity)) {
        if (pickup->gear.weapon) return content.weapon.name(*pickup->gear.weapon);
        if (pickup->item) return content.item.name(*pickup->item);
    }
    if (const Scenery* thing = world.scenery.find(entity)) return content.scenery.name(thing->def);
    if (const Area* area = world.areas.find(entity)) return content.area.name(area->def);
    if (world.walls.contains(entity)) return "wall";
    if (world.movers.contains(entity)) return "mover";
    if (const Fire* fire = world.fires.find(entity)) return content.fire.name(fire->def);
    return {};
}

bool is_alive(EntityId entity, const World& world, const Events& events) {
    if (const Health* health = world.health.find(entity); health && health->points <= 0)
        return health->downed();
    return position_of(entity, world) && std::ranges::count(events.removal.so_far(), entity) == 0;
}

std::vector<EntityId> find_entities(const Call& call, std::string_view what) {
    const World& world = call.world();
    const auto& groups = enum_names<Group>;
    const auto group = std::ranges::find(groups, what);
    const bool by_definition = group == groups.end();
    std::vector<EntityId> found =
        entities_in(by_definition ? group_with_definition(what, call.content)
                                  : static_cast<Group>(group - groups.begin()),
                    world);
    call.charge(std::ssize(world.agents) / 4 +
                std::ssize(found) * (1 + std::ssize(call.events().removal) / 64));
    const std::optional<DefId<FactionDef>> faction =
        by_definition ? call.content.faction.find(what) : std::nullopt;
    const auto fits = [&](EntityId id) {
        if (faction)
            return world.agents.at(id).faction.raw == Faction::first_of_pack + faction->raw;
        return !by_definition || definition_of(id, world, call.content) == what;
    };
    std::erase_if(found,
                  [&](EntityId id) { return !fits(id) || !is_alive(id, world, call.events()); });
    return found;
}

std::span<const Binding> entity_bindings() {
    using enum Access;
    static const std::vector<Binding> bindings{
        {"find", "(what: string, near?: Place, within?: number): Entity[]", reading,
         "Lists the `players` (their agents), `enemies`, `allies`, `agents`, `props`, `pickups`, "
         "`usables`, `areas`, `walls` or `movers`, or the members of one of the pack's factions, "
         "or the entities of "
         "one definition. Given `near`, the nearest come first.",
         &find_near},
        {"Entity.alive", "boolean", reading,
         "This is false once it has died or gone. One that is gone has nothing else to read but "
         "its `id`.",
         [](Call& call) {
             call.push(is_alive({call.handle(1, Class::Entity).id}, call.world(), call.events()));
         }},
        {"Entity.id", "integer", always,
         "Clients and replays know it by this, and no other entity ever has it.",
         [](Call& call) { call.push(call.handle(1, Class::Entity).id); }},
        {"Entity.vars", "EntityVariables", reading, "These go when it does.",
         [](Call& call) {
             call.push(Handle{Class::Variables, call.entity(1).raw, to_number(Scope::entity)});
         }},
        {"Entity.kind", "'agent'|'prop'|'usable'|'pickup'|'scenery'|'area'|'wall'|'mover'|'fire'",
         reading, "This is what it is.", &read_kind},
        {"Entity.def", "string", reading,
         "This is the name of its definition, or else `wall` or `mover`.",
         [](Call& call) { call.push(definition_of(call.entity(1), call.world(), call.content)); }},
        {"Entity.marker", "Marker?", reading, "This marker placed it.", &read_marker},
        {"Entity.position", "Position", reading, "This is an agent's feet, or a prop's centre.",
         [](Call& call) { call.push(call.position(1)); }},
        {"Entity.velocity", "Position?", reading, "An agent or a prop has one, in metres a second.",
         [](Call& call) {
             read_row<&World::bodies, &Body::velocity>(call);
             read_row<&World::props, &Prop::velocity>(call);
         }},
        {"Entity.eye", "Position", reading, "An agent sees and shoots from here.",
         [](Call& call) { call.push(eye_of(call, call.agent(1))); }},
        {"Entity.aim", "Position", reading, "An agent looks in this direction.",
         [](Call& call) {
             call.push(call.world().sights.at(call.agent(1).entity).aim.direction());
         }},
        {"Entity.health", "number?", reading, "An agent, a prop or a wall has this many points.",
         &read_health},
        {"Entity.max_health", "number?", reading,
         "It can have this many, with what its statuses add.", &read_full_health},
        {"Entity.downed", "boolean?", reading, "An agent is waiting to be revived.",
         &read_row<&World::health, &Health::downed>},
        {"Entity.team", "'players'|'enemies'|nil", reading, "An agent scores for this side.",
         [](Call& call) {
             if (const Identity* agent = call.world().agents.find(call.entity(1)))
                 call.push(name_of(agent->team));
         }},
        {"Entity.player", "Player?", reading,
         "It is this player's agent, or one that they deployed.",
         [](Call& call) {
             if (const Identity* agent = call.world().agents.find(call.entity(1)))
                 call.push_player(agent->record);
         }},
        {"Entity.faction", "string", reading, "An agent fights for this faction.",
         [](Call& call) {
             call.push(faction_names(call.content).at(faction_of(call.agent(1)).raw));
         }},
        {"Entity:is_hostile_to", "(other: Entity|Player): boolean", reading,
         "Tells whether the two agents' factions fight each other.",
         [](Call& call) {
             call.push(call.content.match.are_hostile(call.agent(1), call.agent(2)));
         }},
        {"Entity.shield", "number?", reading, "An agent has this many points of shield.",
         &read_row<&World::health, &Health::shield>},
        {"Entity:stacks", "(status: string): integer", reading,
         "Counts an agent's stacks of a status.",
         [](Call& call) {
             const StatusBit status =
                 bit_of(call.def(2, call.content.status, "status"), call.content.status);
             call.push(
                 statuses_of(call.agent(1).entity, call.world(), call.content).stacks(status));
         }},
        {"Entity:stat", "(stat: string): number", reading,
         "Gives one of an agent's stats, as its statuses make it.", &read_stat},
        {"Entity:charges", "(ability: string): integer", reading,
         "Counts the charges that an agent has of an ability.",
         [](Call& call) {
             call.push(
                 call.world()
                     .casters.at(call.agent(1).entity)
                     .charges_left(call.def(2, call.content.ability, "ability"), call.content));
         }},
        {"Entity.ammunition", "integer?", reading, "An agent's weapon has this many rounds loaded.",
         [](Call& call) {
             if (const Arsenal* arsenal = call.world().arsenals.find(call.entity(1)))
                 call.push(arsenal->in_hand().loaded);
         }},
        {"Entity.heat", "number", reading, "The heat of an agent's weapon runs from 0 to 1.",
         [](Call& call) {
             const EntityId id = call.agent(1).entity;
             const Handling* handling = call.world().handling.find(id);
             call.push(handling ? handling->heat.at(call.world().arsenals.at(id).held % max_slots)
                                : 0);
         }},
        {"Entity.weapon", "string?", reading, "An agent has this in hand.",
         [](Call& call) {
             const Arsenal* arsenal = call.world().arsenals.find(call.entity(1));
             if (const auto weapon = arsenal ? arsenal->in_hand().weapon : MaybeId<WeaponDef>{})
                 call.push(call.content.weapon.name(*weapon));
         }},
        {"Entity.target", "Entity?", reading, "An agent with a brain is after this one.",
         &read_row<&World::awareness, &Awareness::target>},
        {"Entity.carrying", "Entity?", reading, "An agent holds this prop.",
         &read_row<&World::hands, &Hands::prop>},
        {"Entity.carrier", "Entity?", reading, "This agent holds the prop.",
         &read_row<&World::props, &Prop::carrier>},
        {"Entity.riding", "Entity?", reading, "This mover carries the agent.", &read_ride},
        {"Entity.progress", "number?", reading,
         "A mover or a sliding door has gone this share of its track, from 0 to 1.",
         &read_progress},
        {"Entity:has", "(status: string): boolean", reading,
         "Tells whether an agent has that status, or is `airborne`, `crouching` or `blocking`.",
         &read_tag},
        {"Entity:sees", "(target: Place): boolean", reading,
         "Tells whether the level leaves a clear line from an agent's eye to the target.",
         &can_see},
    };
    return bindings;
}

}  // namespace sortie::script
