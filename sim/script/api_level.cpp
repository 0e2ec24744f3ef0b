#include "shared/nav/scatter.hpp"
#include "sim/mode/judge.hpp"
#include "sim/mode/level_actions.hpp"
#include "sim/mode/script_actions.hpp"
#include "sim/script/call.hpp"

namespace sortie::script {

namespace {

constexpr Steps ray_cost = 100;
constexpr Steps path_cost = 20'000;

/// An empty kind finds a marker of any.
std::uint32_t find_named(const Call& call, std::string_view kind, std::string_view name) {
    const Level& level = call.stage().map;
    if (const auto found = level.find_marker(kind, name)) return *found;
    call.charge(std::ssize(level.markers));
    std::vector<std::string_view> names;
    names.reserve(level.markers.size());
    for (const Marker& marker : level.markers)
        names.push_back(kind.empty() || marker.kind == kind ? std::string_view{marker.name} : "");
    const std::string_view called = kind == "trigger" ? "zone" : kind;
    return static_cast<std::uint32_t>(index_of_name(kind.empty() ? "marker" : called, name, names));
}

const Marker& marker_at(const Call& call, Class type) {
    return call.stage().markers[marker_of(call, call.handle(1, type))];
}

/// Before there is a match, the name cannot be checked, and holds for whichever level is played.
template <Class Type>
void make_named(Call& call) {
    const Handle handle{Type, call.runtime.intern(call.text(1))};
    if (call.runtime.scene) marker_of(call, handle);
    call.push(handle);
}

template <Class Type, auto Field>
void read_marker_field(Call& call) {
    call.push(marker_at(call, Type).*Field);
}

Zone zone_at(const Call& call) {
    return Zone::of(marker_at(call, Class::Zone));
}

std::vector<EntityId> entities_in_zone(const Call& call) {
    const Zone zone = zone_at(call);
    std::vector<EntityId> found = find_entities(call, call.text(2));
    std::erase_if(found, [&](EntityId id) {
        return !zone.holds(position_of(id, call.world()).value_or(Vec3{}));
    });
    return found;
}

void list_markers(Call& call) {
    const std::string_view kind = call.text(1);
    std::vector<std::string_view> kinds{call.content.marker.names.begin(),
                                        call.content.marker.names.end()};
    for (const MarkerKind& known : marker_kinds) kinds.push_back(known.name);
    index_of_name("marker kind", kind, kinds);
    const std::vector<Marker>& markers = call.stage().markers;
    call.charge(std::ssize(markers));
    call.push_table();
    for (std::uint32_t index = 0; index < markers.size(); ++index) {
        if (markers[index].kind == kind) call.append(Handle{Class::Marker, index});
    }
}

void read_marker_keys(Call& call) {
    const Marker& marker = marker_at(call, Class::Marker);
    call.push_table();
    const std::optional<DefId<MarkerDef>> def = call.content.marker.find(marker.kind);
    if (!def) return;
    for (const auto& [name, type] : call.content.marker[*def].layout.value) {
        call.push(name);
        const auto key = std::ranges::find(marker.keys, name, &MarkerKey::name);
        if (key == marker.keys.end()) {
            call.push(type.zero(), type);
        } else if (const double* number = std::get_if<double>(&key->value);
                   number && type.type == DatumType::integer && std::abs(*number) < 1e18) {
            call.push(static_cast<std::int64_t>(*number));
        } else {
            std::visit([&](const auto& value) { call.push(value); }, key->value);
        }
        lua_rawset(call.lua, -3);
    }
}

EntityId placed_by(const Call& call, Class type) {
    return call.world().story.placed.at(marker_of(call, call.handle(1, type))).entity;
}

Encounter& encounter_at(const Call& call) {
    Encounter* encounter = call.world().encounters.find(placed_by(call, Class::Encounter));
    if (encounter == nullptr) throw InputError{"this encounter could not be placed"};
    return *encounter;
}

void start_encounter(Call& call) {
    const World& world = call.world();
    Encounter& encounter = encounter_at(call);
    const float size = call.has(2) ? call.number(2, 0.01F, 10'000) : 1;
    run_again(encounter, call.content, size * encounter_size(world.run, world.seats, call.content),
              world.now);
}

void count_members(Call& call) {
    const auto members = call.world().encounter_members.rows();
    call.charge(std::ssize(members) / 8);
    call.push(std::ranges::count(members, placed_by(call, Class::Encounter),
                                 &EncounterMember::encounter));
}

LevelActions actions_of(const Call& call) {
    return {call.world(), call.events(), call.nav(), call.stage()};
}

template <bool Shut>
void move_door(Call& call) {
    find_named(call, "door", call.text(1));
    call.charge(std::ssize(call.world().agents) + std::ssize(call.world().props) + ray_cost);
    actions_of(call).set_door(call.text(1), Shut);
}

void send_to_end(Call& call) {
    const Mover* mover = call.world().movers.find(call.entity(1));
    if (mover == nullptr) throw InputError{"only a mover can be sent; order an agent instead"};
    constexpr std::array<std::string_view, 2> ends{"start", "end"};
    actions_of(call).send(mover->fixture, index_of_name("end", call.text(2), ends) == 1);
}

void cast_ray(Call& call) {
    const World& world = call.world();
    call.charge(ray_cost + std::ssize(world.agents) + std::ssize(world.props));
    const Vec3 from = call.position(1);
    const Sweep ray{from, call.position(2)};
    const std::optional<Hit> wall = call.stage().collision.cast(ray);
    float nearest = wall ? wall->fraction : 2;
    EntityId struck;
    if (wall && wall->fixture != no_fixture)
        struck =
            world.story.placed.at(call.stage().collision.fixtures()[wall->fixture].marker).entity;
    const auto consider = [&](EntityId id, std::optional<float> fraction) {
        // A ray leaves whatever it starts in.
        if (!fraction || *fraction <= 0 || *fraction >= nearest) return;
        nearest = *fraction;
        struck = id;
    };
    for (const auto& [id, agent] : world.agents)
        consider(id, cast_at(call.content.agent[agent.def].body.at(world.bodies.at(id)), ray));
    for (const auto& [id, prop] : world.props) consider(id, cast_at(prop, call.content, ray));
    if (nearest > 1) return;
    call.push_table();
    call.set("position", ray.at(nearest));
    call.set("entity", struck);
}

void find_route(Call& call) {
    call.charge(path_cost);
    const Vec3 from = call.position(1);
    const Path path = call.nav().find_path(from, call.position(2));
    if (path.status != PathStatus::complete) return;
    call.push_table();
    for (const Vec3 point : path.points) call.append(point);
    call.set("length", path.length());
}

bool is_seen_by_a_player(const Call& call, Vec3 feet) {
    const World& world = call.world();
    return std::ranges::any_of(world.seats.list, [&](const Seat& seat) {
        if (!seat.agent) return false;
        call.charge(2 * ray_cost);
        const Vec3 eye = call.content.agent[world.agents.at(seat.agent).def].body.eye(
            world.bodies.at(seat.agent));
        return !call.stage().collision.blocked(eye, feet + up(0.5F)) ||
               !call.stage().collision.blocked(eye, feet + up(1.8F));
    });
}

void draw_position(Call& call) {
    constexpr int tries = 32;
    const Vec3 centre = call.position(1);
    const int options = call.options(2, std::array<std::string_view, 3>{"least", "most", "hidden"});
    const float least = call.has(options) ? call.number(options, 0, 10'000) : 0;
    const float most = call.has(options + 1) ? call.number(options + 1, least, 10'000) : least + 10;
    const bool hidden = call.flag(options + 2);
    const NavMesh& mesh = call.stage().nav;
    const std::optional<NavPoint> home = call.nav().nearest(centre);
    Random& random = call.world().random.scripts;
    for (int attempt = 0; home && attempt < tries; ++attempt) {
        call.charge(ray_cost);
        const float away = random.between(least, most);
        const std::optional<NavPoint> point =
            call.nav().nearest(centre + random_heading(random) * away);
        if (!point || mesh.island_of(point->polygon) != mesh.island_of(home->polygon)) continue;
        const float found_away = distance(centre, point->position);
        if (found_away < least || found_away > most ||
            (hidden && is_seen_by_a_player(call, point->position)))
            continue;
        if (!call.world().story.plot.shut.words.empty()) {
            call.charge(path_cost / 4);
            const LinkLimits any_marked;
            if (call.nav().plan(*point, *home, {.links = &any_marked}).partial) continue;
        }
        call.push(point->position);
        return;
    }
    lua_pushnil(call.lua);
}

}  // namespace

std::uint32_t marker_of(const Call& call, Handle handle) {
    if (handle.type != Class::Marker)
        return find_named(call, handle.type == Class::Zone ? "trigger" : "encounter",
                          call.runtime.name_of(handle.id));
    if (handle.id >= call.stage().markers.size())
        throw InputError{"this marker belongs to another level"};
    return handle.id;
}

std::span<const Binding> level_bindings() {
    using enum Access;
    static const std::vector<Binding> bindings{
        {"zone", "(name: string): Zone", always,
         "Gives the sphere or the box of a `trigger` marker.", &make_named<Class::Zone>},
        {"Zone.name", "string", reading, "This is its marker's name.",
         &read_marker_field<Class::Zone, &Marker::name>},
        {"Zone.position", "Position", reading, "This is its centre.",
         &read_marker_field<Class::Zone, &Marker::position>},
        {"Zone.radius", "number", reading,
         "This is in metres. A box has that of the widest circle within it.",
         [](Call& call) { call.push(zone_at(call).radius); }},
        {"Zone:holds", "(what: Place): boolean", reading, "Tells whether that is inside it.",
         [](Call& call) { call.push(zone_at(call).holds(call.position(2))); }},
        {"Zone:find", "(what: string): Entity[]", reading,
         "Lists what `find` would, if it is inside.",
         [](Call& call) {
             call.push_table();
             for (const EntityId id : entities_in_zone(call)) call.append(id);
         }},
        {"Zone:count", "(what: string): integer", reading, "Counts the same.",
         [](Call& call) { call.push(entities_in_zone(call).size()); }},

        {"marker", "(name: string, kind?: string): Marker", reading,
         "Gives the first marker of that name.",
         [](Call& call) {
             const std::string_view name = call.text(1);
             call.push(
                 Handle{Class::Marker, find_named(call, call.has(2) ? call.text(2) : "", name)});
         }},
        {"markers", "(kind: string): Marker[]", reading,
         "Lists the markers of a kind, as they were written.", &list_markers},
        {"Marker.kind", "string", reading, "This is one of Sortie's kinds, or one of the pack's.",
         &read_marker_field<Class::Marker, &Marker::kind>},
        {"Marker.name", "string", reading, "This may be empty.",
         &read_marker_field<Class::Marker, &Marker::name>},
        {"Marker.def", "string", reading, "This is its `definition`, which may be empty.",
         &read_marker_field<Class::Marker, &Marker::definition>},
        {"Marker.position", "Position", reading, "This is its foot.",
         &read_marker_field<Class::Marker, &Marker::position>},
        {"Marker.yaw", "number", reading, "This is in degrees.",
         &read_marker_field<Class::Marker, &Marker::yaw>},
        {"Marker.radius", "number", reading, "This is 0 if it was not given.",
         &read_marker_field<Class::Marker, &Marker::radius>},
        {"Marker.keys", "table<string, any>", reading,
         "These are the keys that `[marker.KIND]` declares. One that was not given is zero or "
         "empty.",
         &read_marker_keys},
        {"Marker.entity", "Entity?", reading, "This is what it placed, until that is gone.",
         [](Call& call) { call.push(placed_by(call, Class::Marker)); }},

        {"encounter", "(name: string): Encounter", always, "Gives the encounter of that marker.",
         &make_named<Class::Encounter>},
        {"Encounter:start", "(size?: number)", acting,
         "Starts it, or starts it anew with full quotas. The size multiplies its counts, as the "
         "difficulty and the number of players do.",
         &start_encounter},
        {"Encounter:stop", "()", acting,
         "Sends no more. It is cleared once those who are alive have died.",
         [](Call& call) { std::ranges::fill(encounter_at(call).tickets, 0); }},
        {"Encounter.name", "string", reading, "This is its marker's name.",
         &read_marker_field<Class::Encounter, &Marker::name>},
        {"Encounter.phase", "'waiting'|'lurking'|'running'|'cleared'", reading,
         "This is how it stands.",
         [](Call& call) { call.push(name_of(encounter_at(call).phase)); }},
        {"Encounter.enemies", "integer", reading, "This many of its enemies are alive.",
         &count_members},

        {"open_door", "(name: string)", acting,
         "Opens a door. In a pack with scripts, doors begin shut.", &move_door<false>},
        {"close_door", "(name: string)", acting,
         "Shuts a door, and puts whoever is in the way aside. A sliding one waits for them.",
         &move_door<true>},
        {"Entity:send", "(to: 'start'|'end')", acting,
         "Sends a mover to that end of its track, at once. Its `arrival` follows.", &send_to_end},
        {"gather", "(at: Place)", acting, "Brings there the players who are not near.",
         [](Call& call) {
             call.charge(path_cost);
             actions_of(call).gather({.position = call.position(1)});
         }},
        {"narrate", "(name: string)", acting, "Plays one of the pack's narrations.",
         [](Call& call) {
             call.charge(path_cost);
             actions_of(call).narrate(call.def(1, call.content.narration, "narration"), no_seat);
         }},

        {"ray", "(from: Place, to: Place): { position: Position, entity: Entity? }?", reading,
         "Finds the first wall, agent or prop on a line, or gives nil if it is clear.", &cast_ray},
        {"path", "(from: Place, to: Place): { [integer]: Position, length: number }?", reading,
         "Lists the corners of a route on the navmesh, or gives nil if there is none.",
         &find_route},
        {"random_position",
         "(near: Place, options?: { least?: number, most?: number, hidden?: boolean }): Position?",
         acting,
         "Draws a place from which a route leads to `near`, `least` to `most` metres away and, if "
         "`hidden`, out of every player's sight. It gives nil if 32 tries find none.",
         &draw_position},
    };
    return bindings;
}

}  // namespace sortie::script
