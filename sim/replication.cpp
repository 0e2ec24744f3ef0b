#include "sim/replication.hpp"

#include "shared/rules/combat/readiness.hpp"

namespace sortie {
namespace {

template <class Row, class Source, class Make>
void mirror(Table<Row>& view, const Table<Source>& source, const Make& make) {
    if (!std::ranges::equal(view.ids(), source.ids())) {
        view.clear();
        for (const EntityId id : source.ids()) view.insert(id, {});
    }
    Row* next = view.rows().data();
    for (const auto& [id, row] : source) *next++ = make(id, row);
}

struct Doing {
    Action action = Action::none;
    Ticks left = 0;
    Ticks whole = 0;

    std::uint8_t quarters_done() const {
        return static_cast<std::uint8_t>(
            std::min<Tick>(4 * std::max<Tick>(Tick{whole} - left, 0) / std::max(whole, 1), 3));
    }
};

Doing doing_of(EntityId id, const AgentDef& def, const World& world, const Content& content) {
    const Arsenal& arsenal = world.arsenals.at(id);
    const MeleeDef* melee = melee_of(def, arsenal, content);
    const Takedown* takedown = world.takedowns.find(id);
    if (takedown && melee) return {Action::takedown, takedown->left, melee->takedown_time.ticks};
    if (const Caster& caster = world.casters.at(id); caster.ability) {
        // Its clock has already moved on to the next tick.
        const Tick now = caster.clock - 1;
        const auto span = [&](Action action, Tick from, Tick to) {
            return Doing{action, static_cast<Ticks>(to - now), static_cast<Ticks>(to - from)};
        };
        return now < caster.strikes ? span(Action::telling, caster.began, caster.strikes)
                                    : span(Action::casting, caster.strikes, caster.ends);
    }
    if (world.traversals.at(id).kind != TraversalKind::none) return {Action::climbing};
    if (const Ticks left = world.agilities.at(id).dash_left; left > 0)
        return {Action::dashing, left, def.dash.duration.ticks};
    if (world.guards.at(id).held > 0) return {Action::blocking};
    if (const Ticks age = world.swings.at(id).age; age > 0 && melee)
        return {Action::melee, melee->duration() - age, melee->duration()};
    if (const Hands* hands = world.hands.find(id); hands && hands->full())
        return {Action::carrying};

    const WeaponDef* weapon = arsenal.weapon(content);
    if (!weapon) return {};
    if (arsenal.drawing > 0) return {Action::switching, arsenal.drawing, weapon->draw_time.ticks};
    if (arsenal.reloading > 0)
        return {Action::reloading, arsenal.reloading, weapon->reload_time.ticks};
    return arsenal.cooldown > 0 ? Doing{Action::firing, arsenal.cooldown, weapon->interval.ticks}
                                : Doing{};
}

AgentView agent_view(const Identity& agent, const World& world, const Content& content) {
    const EntityId id = agent.entity;
    const AgentDef& def = content.agent[agent.def];
    const Body& body = world.bodies.at(id);
    const Aim aim = world.sights.at(id).aim;
    const Arsenal& arsenal = world.arsenals.at(id);
    const Health& health = world.health.at(id);
    const auto percent = [](float share) {
        return static_cast<std::uint8_t>(std::ceil(100 * std::min(share, 1.0F)));
    };
    const float shield =
        health.shield > 0
            ? health.shield /
                  std::max(
                      statuses_of(id, world, content).stat(Stat::shield, def.health.shield.points),
                      health.shield)
            : 0;
    const PartsState* parts = world.parts.find(id);
    const Teleports* teleports = world.teleports.find(id);
    const Doing doing = doing_of(id, def, world, content);
    const Awareness mind = agent.seat == no_seat ? world.awareness.at(id) : Awareness{};
    return {.position = Point::of(body.position),
            .yaw = CoarseAngle::of(aim.yaw.degrees()),
            .pitch = CoarseAngle::of(aim.pitch.degrees()),
            .status = {.def = agent.def,
                       .team = agent.team,
                       .seat = agent.seat,
                       .health_percent = percent(health.share(def.health)),
                       .broken_parts = parts ? parts->broken : std::uint8_t{0},
                       .airborne = !body.grounded,
                       .action = doing.action,
                       .phase = doing.quarters_done(),
                       .looks = {arsenal.in_hand().weapon, world.conditions.at(id).statuses,
                                 body.stance, arsenal.scoped, arsenal.lit, mind.alertness,
                                 static_cast<std::uint8_t>(mind.unaware() ? 10 * mind.meter : 0),
                                 teleports ? teleports->count : std::uint8_t{0}},
                       .faction = agent.faction,
                       .shield_percent = percent(shield)}};
}

void fill_statuses(Table<StatusView>& view, const World& world) {
    const auto is_beyond_looks = [](const TimedStatus& timed) {
        return timed.status >= 32 || timed.stacks > 1;
    };
    view.clear();
    for (const auto& [id, statuses] : world.afflictions) {
        if (std::ranges::none_of(statuses.list, is_beyond_looks)) continue;
        StatusView& row = view.insert(id, {Point::of(world.bodies.at(id).position)});
        for (const TimedStatus& timed : statuses.list)
            row.list.push_back({timed.status, timed.stacks});
    }
}

}  // namespace

void fill_view(View& view, const World& world, const Content& content) {
    mirror(view.agents, world.agents, [&](EntityId /*id*/, const Identity& agent) {
        return agent_view(agent, world, content);
    });
    mirror(view.fires, world.fires, [&](EntityId /*id*/, const Fire& fire) {
        const float radius = radius_of(fire, content, world.now);
        return FireView{Point::of(fire.position), Fixed<8>::of(radius), fire.def};
    });
    mirror(view.encounters, world.encounters, [](EntityId /*id*/, const Encounter& encounter) {
        return EncounterView{Point::of(encounter.position), encounter.phase};
    });
    mirror(view.props, world.props,
           [](EntityId /*id*/, const Prop& prop) { return view_of(prop); });
    mirror(view.pickups, world.pickups, [](EntityId /*id*/, const Pickup& pickup) {
        return PickupView{Point::of(pickup.body.position), pickup.gear.weapon, pickup.item};
    });
    mirror(view.usables, world.usables, [&](EntityId /*id*/, const Usable& usable) {
        return UsableView{Point::of(usable.position), usable.def,
                          usable.ready(content.usable[usable.def], world.now)};
    });
    mirror(view.areas, world.areas, [](EntityId /*id*/, const Area& area) {
        return AreaView{Point::of(area.position), area.def, area.owner.entity,
                        faction_of(area.owner)};
    });
    fill_statuses(view.statuses, world);
    mirror(view.movers, world.movers, [](EntityId /*id*/, const Mover& mover) {
        return MoverView{Point::of(mover.start), mover.fixture, mover.motion};
    });
    mirror(view.walls, world.walls, [](EntityId /*id*/, const Wall& wall) {
        return WallView{Point::of(wall.position), wall.fixture,
                        static_cast<std::uint8_t>(std::ceil(100 * wall.health / wall.full_health))};
    });
    mirror(view.scenery, world.scenery, [](EntityId /*id*/, const Scenery& thing) {
        return SceneryView{Point::of(thing.position), thing.def};
    });
}

OwnState own_state(const World& world, std::uint8_t seat) {
    const EntityId id = seat < world.seats.list.size() ? world.seats.list[seat].agent : EntityId{};
    if (!id) return {};
    OwnState own{.health = world.health.at(id).points, .shield = world.health.at(id).shield};
    // Each field whose type is a row of the world is that row.
    for_each_field<OwnState>([&]<class Row>(std::string_view /*name*/, Row OwnState::* field) {
        constexpr auto table = field_of_type<Table<Row>, World>();
        if constexpr (table != nullptr) {
            if (const Row* row = (world.*table).find(id)) own.*field = *row;
        }
    });
    if (const RiderLag* lag = world.rider_lags.find(id); lag && own.body.position == lag->present)
        own.body.position = lag->own;
    return own;
}

}  // namespace sortie
