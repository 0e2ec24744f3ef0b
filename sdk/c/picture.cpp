#include "sdk/c/picture.hpp"

namespace sortie::c_api {
namespace {

// The C API's numbers are fixed for ever, so none is taken from an enum that may be reordered.
std::int32_t to_c(Action action) {
    switch (action) {
        case Action::none: break;
        case Action::firing: return SORTIE_ACTION_FIRING;
        case Action::switching: return SORTIE_ACTION_SWITCHING;
        case Action::reloading: return SORTIE_ACTION_RELOADING;
        case Action::melee: return SORTIE_ACTION_MELEE;
        case Action::blocking: return SORTIE_ACTION_BLOCKING;
        case Action::dashing: return SORTIE_ACTION_DASHING;
        case Action::climbing: return SORTIE_ACTION_CLIMBING;
        case Action::takedown: return SORTIE_ACTION_TAKEDOWN;
        case Action::carrying: return SORTIE_ACTION_CARRYING;
        case Action::telling: return SORTIE_ACTION_TELLING;
        case Action::casting: return SORTIE_ACTION_CASTING;
    }
    return SORTIE_ACTION_NONE;
}

std::int32_t to_c(Team team) {
    if (team == Team::world) return SORTIE_TEAM_WORLD;
    return team == Team::players ? SORTIE_TEAM_PLAYERS : SORTIE_TEAM_ENEMIES;
}

sortie_quat to_c(Orientation turn) {
    return {turn.x, turn.y, turn.z, turn.w};
}

std::uint32_t flag_if(bool condition, std::uint32_t flag) {
    return condition ? flag : 0;
}

std::uint32_t flags_of(const AgentStatus& status) {
    const AgentLooks& looks = status.looks;
    const Condition condition{looks.statuses};
    return flag_if(status.airborne, SORTIE_FLAG_AIRBORNE) |
           flag_if(looks.stance == Stance::crouching, SORTIE_FLAG_CROUCHING) |
           flag_if(looks.stance == Stance::sprinting, SORTIE_FLAG_SPRINTING) |
           flag_if(looks.scoped, SORTIE_FLAG_SCOPED) | flag_if(looks.lit, SORTIE_FLAG_LIT) |
           flag_if(condition.has(StandardStatus::downed), SORTIE_FLAG_DOWNED) |
           flag_if(condition.has(StandardStatus::trapped), SORTIE_FLAG_TRAPPED) |
           flag_if(condition.has(StandardStatus::stunned), SORTIE_FLAG_STUNNED) |
           flag_if(condition.has(StandardStatus::burning), SORTIE_FLAG_BURNING) |
           flag_if(looks.alertness == Alertness::suspicious, SORTIE_FLAG_SUSPICIOUS) |
           flag_if(looks.alertness == Alertness::alert, SORTIE_FLAG_ALERT) |
           flag_if(looks.alertness == Alertness::searching, SORTIE_FLAG_SEARCHING);
}

sortie_entity entity_of(const SeenAgent& agent, const Scene& scene) {
    const AgentStatus& status = agent.status;
    const bool own = agent.id == scene.self.identity.entity;
    return {.definition = scene.content->agent.name(status.def).c_str(),
            .weapon = name_or_empty(scene.content->weapon, status.looks.weapon),
            .kind = SORTIE_ENTITY_AGENT,
            .id = agent.id.raw,
            .position = c_api::to_c(agent.body.foot),
            .rotation = to_c(Orientation::upright(agent.yaw)),
            .size = {2 * agent.body.radius, agent.body.height, 2 * agent.body.radius},
            .velocity = c_api::to_c(agent.velocity),
            .yaw = agent.yaw,
            .pitch = agent.pitch,
            .flags = flags_of(status) | flag_if(own, SORTIE_FLAG_OWN),
            .team = to_c(status.team),
            .seat = seat_number(status.seat),
            .action = to_c(status.action),
            .phase = static_cast<float>(status.phase) / 4,
            .health = static_cast<float>(status.health_percent) / 100,
            .suspicion = static_cast<float>(status.looks.suspicion) / 10,
            .broken_parts = status.broken_parts,
            .faction = faction_name(faction_of(status), *scene.content),
            .shield = static_cast<float>(status.shield_percent) / 100};
}

/// An own shot has no id until it is confirmed, so it goes by what it is matched by.
std::uint64_t key_of(const SeenProjectile& seen, bool own) {
    const Launch& launch = seen.launch;
    if (seen.id && (!own || launch.pellet == Shot::unpredicted)) return *seen.id;
    return std::uint64_t{1} << 63U | std::uint64_t{launch.sequence} << 8U | launch.pellet;
}

}  // namespace

Picture::Picture(const Scene& scene) {
    entities_.reserve(scene.agents.size());
    for (const SeenAgent& agent : scene.agents) entities_.push_back(entity_of(agent, scene));
    take_things(scene);
    take_fixtures(scene);
    take_projectiles(scene);
}

std::optional<FixtureId> Picture::fixture_of(std::int32_t kind, std::uint32_t id) const {
    const auto found = fixtures_.find({kind, id});
    return found == fixtures_.end() ? std::nullopt : std::optional{found->second};
}

sortie_entity& Picture::add(std::int32_t kind, EntityId id, const char* definition, Vec3 position,
                            Vec3 size) {
    return entities_.emplace_back(sortie_entity{.definition = definition,
                                                .weapon = "",
                                                .kind = kind,
                                                .id = id.raw,
                                                .position = c_api::to_c(position),
                                                .rotation = {0, 0, 0, 1},
                                                .size = c_api::to_c(size),
                                                .seat = -1,
                                                .faction = ""});
}

void Picture::take_things(const Scene& scene) {
    const Content& content = *scene.content;
    const View& view = scene.view;
    const auto ball = [](float radius) { return Vec3{2, 2, 2} * radius; };
    for (const auto& [id, prop] : view.props) {
        sortie_entity& entity = add(SORTIE_ENTITY_PROP, id, content.prop.name(prop.def).c_str(),
                                    prop.position.value(), size_of(content.prop[prop.def]));
        entity.rotation = to_c(prop.orientation.value());
        entity.carrier = prop.carrier.raw;
    }
    for (const auto& [id, fire] : view.fires)
        add(SORTIE_ENTITY_FIRE, id, content.fire.name(fire.def).c_str(), fire.position.value(),
            ball(fire.radius.value()));
    for (const auto& [id, thing] : view.scenery)
        add(SORTIE_ENTITY_SCENERY, id, content.scenery.name(thing.def).c_str(),
            thing.position.value(), ball(content.scenery[thing.def].radius));
    for (const auto& [id, pickup] : view.pickups) {
        const char* weapon = name_or_empty(content.weapon, pickup.weapon);
        add(SORTIE_ENTITY_PICKUP, id,
            pickup.item ? name_or_empty(content.item, pickup.item) : weapon,
            pickup.position.value())
            .weapon = weapon;
    }
    for (const auto& [id, usable] : view.usables)
        add(SORTIE_ENTITY_USABLE, id, content.usable.name(usable.def).c_str(),
            usable.position.value())
            .flags = flag_if(usable.ready, SORTIE_FLAG_READY);
    for (const auto& [id, area] : view.areas) {
        sortie_entity& entity = add(SORTIE_ENTITY_AREA, id, content.area.name(area.def).c_str(),
                                    area.position.value(), ball(content.area[area.def].radius));
        entity.faction = faction_name(area.faction, content);
        entity.owner = area.owner.raw;
    }
}

void Picture::take_fixtures(const Scene& scene) {
    const std::span<const Fixture> fixtures = scene.level->collision.fixtures();
    const auto add_fixture = [&](std::int32_t kind, EntityId id,
                                 FixtureId number) -> sortie_entity& {
        const Volume box = fixtures[number].box_at(scene.offset_of(number));
        const Marker& marker = scene.level->baked.markers[fixtures[number].marker];
        sortie_entity& entity = add(kind, id, marker.name.c_str(), box.foot, box.size);
        entity.rotation = to_c(Orientation::upright(marker.yaw));
        fixtures_[{kind, id.raw}] = number;
        return entity;
    };
    const auto is_a = [&](FixtureKind kind, FixtureId number) {
        return number < fixtures.size() && fixtures[number].kind == kind;
    };
    for (FixtureId number = 0; is_a(FixtureKind::door, number); ++number) {
        const bool shut = fixtures[number].moves() ? scene.offset_of(number) == Vec3{}
                                                   : scene.briefing.standing.shut.has(number);
        add_fixture(SORTIE_ENTITY_DOOR, {number}, number).flags = flag_if(shut, SORTIE_FLAG_SHUT);
    }
    for (const auto& [id, wall] : scene.view.walls) {
        if (is_a(FixtureKind::wall, wall.fixture))
            add_fixture(SORTIE_ENTITY_WALL, id, wall.fixture).health =
                static_cast<float>(wall.health_percent) / 100;
    }
    for (const auto& [id, mover] : scene.view.movers) {
        if (is_a(FixtureKind::mover, mover.fixture))
            add_fixture(SORTIE_ENTITY_MOVER, id, mover.fixture);
    }
}

void Picture::take_projectiles(const Scene& scene) {
    const Content& content = *scene.content;
    const float tick_seconds = content.match.tick_seconds();
    for (const SeenProjectile& seen : scene.projectiles) {
        const Launch& launch = seen.launch;
        const bool own = scene.seat != no_seat && launch.owner.seat == scene.seat;
        projectiles_.push_back({.key = key_of(seen, own),
                                .definition = content.projectile.name(launch.def).c_str(),
                                .position = c_api::to_c(seen.position),
                                .velocity = c_api::to_c(stride_of(seen, content) / tick_seconds),
                                .radius = content.projectile[launch.def].radius,
                                .age = static_cast<float>(seen.age) * tick_seconds,
                                .owner = launch.owner.entity.raw,
                                .team = to_c(launch.owner.team),
                                .flags = flag_if(own, SORTIE_FLAG_OWN)});
    }
}

}  // namespace sortie::c_api
