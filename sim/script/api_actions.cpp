#include "sim/mode/spawning.hpp"
#include "sim/script/call.hpp"

namespace sortie::script {

namespace {

constexpr Steps spawn_cost = 500;
constexpr Steps sight_cost = 100;
/// Scripts may add to each table of things until it has this many.
constexpr std::size_t most_things = 4096;

template <class Row>
EntityId add_thing(World& world, Table<Row>& table, Row row) {
    const EntityId id = table.size() < most_things ? world.entities.create() : EntityId{};
    if (id) table.insert(id, std::move(row));
    return id;
}

EntityId spawn_npc(const Call& call, const SpawnRequest& request, float yaw) {
    World& world = call.world();
    // A new row would move those of the brain that is thinking.
    if (call.runtime.in_brain) {
        if (call.events().spawn_request.size() < most_things)
            call.events().spawn_request.push_back(request);
        return {};
    }
    const EntityId id = spawn_agent(world, request, call.nav(), call.stage());
    if (!id) return id;
    world.intents.at(id).aim.yaw = world.sights.at(id).aim.yaw = Angle::of(yaw);
    defer(call, {.kind = PendingKind::announce, .subject = id});
    return id;
}

EntityId spawn_thing(const Call& call, std::string_view name, Vec3 position, float yaw) {
    World& world = call.world();
    const Content& content = call.content;
    if (const auto def = content.prop.find(name)) {
        Prop prop = make_prop(*def, position, yaw, content);
        prop.wake();
        return add_thing(world, world.props, prop);
    }
    if (const auto def = content.usable.find(name))
        return add_thing(world, world.usables, Usable{*def, position});
    if (const auto def = content.scenery.find(name))
        return add_thing(world, world.scenery,
                         Scenery{*def, position, content.scenery[*def].fuel.ticks});
    if ((name == "wall" || name == "mover") && !content.item.find(name) &&
        !content.weapon.find(name))
        throw InputError{"only a marker can place a {}", name};
    Pickup pickup{{position + up(DroppedBody::radius)}};
    if (const auto item = content.item.find(name)) {
        pickup.item = MaybeId<ItemDef>::of(*item);
    } else {
        index_of_name("definition", name, entity_definitions(content));
        pickup.gear = Gear::fresh(content.weapon.require(name, "weapon"), ++world.serials, content);
    }
    return add_thing(world, world.pickups, pickup);
}

/// Takes an optional agent or player, who is to have the credit.
Identity source_at(const Call& call, int index) {
    return call.has(index) ? call.agent(index) : Identity{};
}

void spawn_entity(Call& call) {
    call.charge(spawn_cost);
    const std::string_view name = call.text(1);
    const Vec3 position = call.position(2);
    const int options = call.options(3, std::array<std::string_view, 3>{"faction", "yaw", "owner"});
    const Faction faction{static_cast<std::uint16_t>(
        call.has(options)
            ? index_of_name("faction", call.text(options), faction_names(call.content))
            : 0)};
    const float yaw = call.has(options + 1) ? call.number(options + 1, -360, 360) : 0;
    const Identity owner = source_at(call, options + 2);
    const std::optional<DefId<AgentDef>> agent = call.content.agent.find(name);
    if (!agent) {
        if (owner.entity) throw InputError{"only an agent can have an owner"};
        call.push(spawn_thing(call, name, position, yaw));
        return;
    }
    if (owner.entity && call.has(options))
        throw InputError{"an agent takes its owner's faction, so give only one of the two"};
    call.push(spawn_npc(call,
                        {.def = *agent,
                         .team = owner.entity ? owner.team : Team::enemies,
                         .position = position,
                         .master = owner.entity,
                         .faction = faction},
                        yaw));
}

void remove_entity(Call& call) {
    const EntityId id = call.entity(1);
    if (const Identity* agent = call.world().agents.find(id); agent && agent->seat != no_seat)
        throw InputError{"a player's agent cannot be removed; hurt it instead"};
    if (call.world().movers.contains(id)) throw InputError{"a mover cannot be removed"};
    defer(call, {.kind = PendingKind::remove, .subject = id});
}

void teleport_entity(Call& call) {
    call.charge(spawn_cost);
    const Vec3 position = call.position(2);
    const EntityId id = call.entity(1);
    World& world = call.world();
    if (world.agents.contains(id)) {
        relocate(world, id, position, call.nav(), call.stage());
        if (Flyer* flyer = world.flyers.find(id)) *flyer = {};
    } else if (Prop* prop = world.props.find(id)) {
        const Prop placed = make_prop(prop->def, position, 0, call.content);
        prop->position = placed.position;
        prop->orientation = placed.orientation;
        prop->spin = {};
        throw_prop(*prop, {}, {});
    } else if (Usable* usable = world.usables.find(id)) {
        usable->position = position;
    } else {
        throw InputError{"only an agent, a prop or a usable can be teleported"};
    }
}

void heal_agent(Call& call) {
    const Identity& agent = call.agent(1);
    Health& health = call.world().health.at(agent.entity);
    const float amount = call.number(2, 0, 1e9F) *
                         statuses_of(agent.entity, call.world(), call.content).stat(Stat::healing);
    if (health.points > 0)
        health.points =
            std::min(health.points + amount, health.full(call.content.agent[agent.def].health));
}

void revive_agent(Call& call) {
    const Identity& agent = call.agent(1);
    Health& health = call.world().health.at(agent.entity);
    if (!health.downed()) return;
    const HealthDef& def = call.content.agent[agent.def].health;
    health = {.points = def.points * def.revive_share, .hardiness = health.hardiness};
    call.events().mark(CueKind::revived, agent.entity, call.position(1));
}

void give_to_agent(Call& call) {
    const EntityId id = call.agent(1).entity;
    const std::string_view name = call.text(2);
    if (const auto weapon = call.content.weapon.find(name);
        weapon && !call.content.item.find(name)) {
        World& world = call.world();
        Arsenal& arsenal = world.arsenals.at(id);
        const auto slots =
            std::span{arsenal.slots}.first(call.content.agent[call.agent(1).def].slots);
        if (slots.empty()) throw InputError{"this agent has no slot for a weapon"};
        auto slot = std::ranges::find(slots, MaybeId<WeaponDef>::of(*weapon), &Gear::weapon);
        if (slot == slots.end())
            slot = std::ranges::find(slots, MaybeId<WeaponDef>{}, &Gear::weapon);
        Gear& gear = slot == slots.end() ? arsenal.in_hand() : *slot;
        gear = Gear::fresh(*weapon, ++world.serials, call.content);
        if (&gear == &arsenal.in_hand()) arsenal.draw(arsenal.held, call.content);
        return;
    }
    std::vector<std::string_view> names{call.content.item.names.begin(),
                                        call.content.item.names.end()};
    names.insert(names.end(), call.content.weapon.names.begin(), call.content.weapon.names.end());
    const auto item = static_cast<std::uint16_t>(index_of_name("item or weapon", name, names));
    defer(call, {.kind = PendingKind::give, .subject = id, .item = MaybeId<ItemDef>::of({item})});
}

void apply_status(Call& call) {
    const EntityId id = call.agent(1).entity;
    const DefId<StatusDef> status = call.def(2, call.content.status, "status");
    defer(call, {.kind = PendingKind::apply,
                 .subject = id,
                 .source = source_at(call, 4),
                 .amount = call.has(3) ? call.number(3, 0, 3600)
                                       : call.content.status[status].duration.seconds,
                 .status = MaybeId<StatusDef>::of(status)});
}

void apply_perk(Call& call) {
    const Catalogue<StatusDef>& catalogue = call.content.status;
    const DefId<StatusDef> status = call.def(2, catalogue, "status");
    if (catalogue[status].lasts != StatusLife::run)
        throw InputError{"'{}' does not last for the run, so give it to the player's agent",
                         call.text(2)};
    World& world = call.world();
    call.player(1).perks.give(bit_of(status, catalogue), 0, {}, catalogue);
    const Seat* seat = seat_of(call.handle(1, Class::Player).id, world);
    if (seat == nullptr || !world.agents.contains(seat->agent)) return;
    if (!world.afflictions.contains(seat->agent)) world.afflictions.insert(seat->agent, {});
    world.afflictions.at(seat->agent)
        .give(bit_of(status, catalogue), 0, world.agents.at(seat->agent), catalogue);
}

/// Gives the agent that the argument is, or null if it is some other place.
EntityId agent_if_any(const Call& call, int index) {
    const std::optional<Handle> handle = call.handle(index);
    if (!handle || (handle->type != Class::Entity && handle->type != Class::Player)) return {};
    const EntityId id = call.entity(index);
    return call.world().agents.contains(id) ? id : EntityId{};
}

EntityId thinker_at(const Call& call) {
    const EntityId id = call.agent(1).entity;
    if (!call.world().brains.contains(id))
        throw InputError{"{} needs an agent with a brain, and a person plays this one",
                         call.binding};
    return id;
}

void order_agent(Call& call) {
    const Order order{call.position(2), agent_if_any(call, 2),
                      call.has(3) ? call.number(3, 0, 1000) : 1};
    const EntityId id = thinker_at(call);
    call.world().brains.at(id).home = order.place;
    call.world().orders.insert(id, order);
}

void halt_agent(Call& call) {
    const EntityId id = thinker_at(call);
    call.world().brains.at(id).home = call.position(1);
    call.world().orders.erase(id);
}

void alert_agent(Call& call) {
    const EntityId id = thinker_at(call);
    const Identity& opponent = call.agent(2);
    if (!call.content.match.are_hostile(opponent, call.agent(1)))
        throw InputError{"an agent can be alerted only to an opponent"};
    call.charge(sight_cost);
    World& world = call.world();
    const AgentDef& def = call.content.agent[call.agent(1).def];
    const Vec3 eye = def.body.eye(world.bodies.at(id));
    const Vec3 centre =
        call.content.agent[opponent.def].body.at(world.bodies.at(opponent.entity)).centre();
    Awareness& mind = world.awareness.at(id);
    // Its next look would take the nearest opponent, so it must see this one now to attack them.
    if (distance(eye, centre) <= def.senses.sight_range &&
        !call.stage().collision.blocked(eye, centre)) {
        if (!mind.visible) mind.seen_since = world.now;
        mind.target = opponent.entity;
        mind.visible = true;
    }
    mind.turn_to(opponent.entity, call.position(2), world.now);
}

void shoot_from_agent(Call& call) {
    const Content& content = call.content;
    defer(call,
          {.kind = PendingKind::shoot,
           .subject = call.agent(1).entity,
           .source = {agent_if_any(call, 3)},
           .position = agent_if_any(call, 3) ? call.position(3) + up(1) : call.position(3),
           .projectile = MaybeId<ProjectileDef>::of(call.def(2, content.projectile, "projectile")),
           .pattern = call.has(4) ? MaybeId<PatternDef>::of(call.def(4, content.pattern, "pattern"))
                                  : MaybeId<PatternDef>{}});
}

void enable_usable(Call& call) {
    Usable* usable = call.world().usables.find(call.entity(1));
    if (usable == nullptr) throw InputError{"only a usable can be enabled"};
    usable->barred = call.has(2) && !call.flag(2);
}

}  // namespace

std::span<const Binding> action_bindings() {
    using enum Access;
    static const std::vector<Binding> bindings{
        {"spawn",
         "(def: string, at: Place, options?: { faction?: string, yaw?: number, "
         "owner?: Entity|Player }): Entity?",
         acting,
         "Makes an agent, a prop, a usable, scenery, or a pickup of an item or a weapon. An agent "
         "with an `owner` is as if that one had summoned it, so a player has its kills. It gives "
         "nil if the match is full. In a brain function, an agent comes at the end of the tick, "
         "and it gives nil.",
         &spawn_entity},
        {"blast", "(def: string, at: Place, by?: Entity|Player)", acting,
         "Sets off a blast in the next tick.",
         [](Call& call) {
             defer(call,
                   {.kind = PendingKind::blast,
                    .source = source_at(call, 3),
                    .position = call.position(2),
                    .blast = MaybeId<BlastDef>::of(call.def(1, call.content.blast, "blast"))});
         }},
        {"area", "(def: string, at: Place, by?: Entity|Player)", acting,
         "Makes an area in the next tick.",
         [](Call& call) {
             defer(call, {.kind = PendingKind::area,
                          .source = source_at(call, 3),
                          .position = call.position(2) + up(0.5F),
                          .area = MaybeId<AreaDef>::of(call.def(1, call.content.area, "area"))});
         }},
        {"Entity:remove", "()", acting,
         "Takes it out of the world in the next tick, with no death.", &remove_entity},
        {"Entity:teleport", "(to: Place)", acting, "Puts it there, at rest.", &teleport_entity},
        {"Entity:hurt", "(amount: number, by?: Entity|Player)", acting,
         "Deals damage of the type `script` in the next tick. Armour, the difficulty and `damage` "
         "handlers apply.",
         [](Call& call) {
             defer(call, {.kind = PendingKind::hurt,
                          .subject = call.entity(1),
                          .source = source_at(call, 3),
                          .amount = call.number(2, 0, 1e9F)});
         }},
        {"Entity:heal", "(amount: number)", acting,
         "Gives points back to an agent that is on its feet.", &heal_agent},
        {"Entity:revive", "()", acting, "Gets a downed agent up.", &revive_agent},
        {"Entity:give", "(name: string)", acting,
         "Gives an agent an item in the next tick, or a weapon at once. With no free slot, that "
         "replaces the one in hand.",
         &give_to_agent},
        {"Entity:apply", "(status: string, seconds?: number, by?: Entity|Player)", acting,
         "Gives an agent a status in the next tick.", &apply_status},
        {"Entity:cure", "(status: string, stacks?: integer)", acting,
         "Takes a status away, or so many of its stacks.",
         [](Call& call) {
             const StatusBit status =
                 bit_of(call.def(2, call.content.status, "status"), call.content.status);
             if (TimedStatuses* statuses = call.world().afflictions.find(call.agent(1).entity))
                 statuses->take(status,
                                call.has(3) ? static_cast<int>(call.number(3, 0, 255)) : 255);
         }},
        {"Player:apply", "(status: string)", acting,
         "Gives a player a status that lasts for the run, at once, whether or not they have an "
         "agent.",
         &apply_perk},
        {"Entity:shoot", "(projectile: string, at: Place, pattern?: string)", acting,
         "Has an agent fire one projectile, or a pattern of them, in the next tick.",
         &shoot_from_agent},
        {"Entity:order", "(to: Place, within?: number)", acting,
         "Sends an agent there, or after another. Its tree waits until the `arrival`.",
         &order_agent},
        {"Entity:halt", "()", acting, "Ends an agent's order, with no `arrival`.", &halt_agent},
        {"Entity:alert", "(to: Entity|Player)", acting,
         "Tells an agent where an opponent is, and makes them its target until its next look. To "
         "keep it on them, call this in every tick, as from a `LuaCondition` before `Shoot`.",
         &alert_agent},
        {"Entity:enable", "(enabled?: boolean)", acting,
         "Lets a usable be used or, given false, bars it.", &enable_usable},
    };
    return bindings;
}

}  // namespace sortie::script
