#include "tools/viewer/host/firing_range.hpp"

#include "shared/bake/bake.hpp"
#include "shared/core/error.hpp"
#include "shared/core/text.hpp"

namespace sortie::viewer {
namespace {

constexpr Vec3 subject_position{0, 0, -7};

constexpr std::string_view target_definition = R"(
[agent.preview_target]
health.points = 1e9
body.speed = 7
)";

constexpr std::string_view turret_definition = R"(
[agent.preview_turret]
weapons = ["preview_gun"]
capabilities = ["look", "fire"]
health.points = 1e9
aim.least_spread = 0
senses = {{ hunts = true, sight_range = 200 }}
brain.reaction = 0

[weapon.preview_gun]
range = 200
interval = {:.3f}
projectile = "{}"
{}

[projectile.preview_shot]
speed = 9
radius = 0.15
life = 4
{}
)";

struct Subject {
    std::string kind;
    std::string name;
};

Subject find_subject(const Content& content, const std::string& wanted) {
    const std::array<std::pair<std::string, const std::vector<std::string>*>, 4> kinds{
        {{"pattern", &content.pattern.names},
         {"wave", &content.wave.names},
         {"path", &content.path.names},
         {"agent", &content.agent.names}}};
    std::vector<Subject> found;
    std::vector<std::string_view> known;
    for (const auto& [kind, names] : kinds) {
        for (const std::string& name : *names) {
            known.emplace_back(name);
            if (wanted == name || wanted == fmt::format("{}.{}", kind, name))
                found.push_back({kind, name});
        }
    }
    if (found.empty())
        throw InputError{"there is no pattern, wave, path or enemy '{}'; {}", wanted,
                         suggest(wanted, known)};
    if (found.size() > 1)
        throw InputError{"'{0}' names several things; write '{1}.{0}' or '{2}.{0}'", wanted,
                         found[0].kind, found[1].kind};
    return found[0];
}

float seconds_of(const PatternDef& pattern) {
    if (pattern.bulletml) return pattern.bulletml->duration.seconds;
    float round = pattern.rest.seconds;
    for (const PatternStep& step : pattern.steps) round += step.delay.seconds;
    return round * static_cast<float>(pattern.rounds.value);
}

/// Tells whether a weapon or an ability fires it, alone or as a step of a pattern.
bool fires(const auto& def, const Subject& subject, const Content& content) {
    const auto is_subject = [&](const auto& ref, std::string_view kind) {
        return subject.kind == kind && ref && ref->name == subject.name;
    };
    if (is_subject(def.wave, "wave") || is_subject(def.pattern, "pattern")) return true;
    return def.pattern &&
           std::ranges::any_of(content.pattern[*def.pattern].steps, [&](const PatternStep& step) {
               return is_subject(step.wave, "wave") && !step.projectile;
           });
}

/// Gives the projectile that the pack fires it with, and a sentence that says so.
std::pair<std::string, std::string> projectile_for(const Subject& subject, const Content& content) {
    const auto found = [](const std::string& projectile, const char* kind,
                          const std::string& user) {
        return std::pair{projectile,
                         fmt::format("It is fired with {}, as by {}.{}.", projectile, kind, user)};
    };
    for (std::size_t i = 0; i < content.weapon.names.size(); ++i) {
        const WeaponDef& def = content.weapon.definitions[i];
        if (fires(def, subject, content))
            return found(def.projectile.name, "weapon", content.weapon.names[i]);
    }
    for (std::size_t i = 0; i < content.ability.names.size(); ++i) {
        const AbilityDef& def = content.ability.definitions[i];
        if (def.projectile && fires(def, subject, content))
            return found(def.projectile->name, "ability", content.ability.names[i]);
    }
    for (std::size_t i = 0; subject.kind == "path" && i < content.projectile.names.size(); ++i) {
        const auto& path = content.projectile.definitions[i].path;
        const std::string& name = content.projectile.names[i];
        if (path && path->name == subject.name)
            return {name, fmt::format("It is flown by {}.", name)};
    }
    return {"preview_shot",
            "No weapon or ability fires it, so a shot that names no projectile is a stand-in, at 9 "
            "m/s."};
}

std::string turret_for(const Subject& subject, const std::string& projectile,
                       const Content& content) {
    const std::string line = fmt::format("{} = \"{}\"", subject.kind, subject.name);
    const bool is_path = subject.kind == "path";
    float interval = is_path ? 0.2F : 1.5F;
    if (subject.kind == "pattern")
        interval += seconds_of(content.pattern[content.pattern.require(subject.name, "pattern")]);
    return fmt::format(turret_definition, std::min(interval, 600.0F), projectile,
                       is_path ? "" : line, is_path ? line : "");
}

Vec3 on_the_floor(Vec3 position) {
    constexpr float edge = FiringRange::half_width - 1;
    return {std::clamp(position.x, -edge, edge), 0, std::clamp(position.z, -edge, edge)};
}

}  // namespace

const BakedLevel& FiringRange::floor() {
    constexpr float w = half_width;
    static const BakedLevel level =
        bake_mesh({{{-w, 0, -w}, {-w, 0, w}, {w, 0, w}, {w, 0, -w}}, {{0, 1, 2}, {0, 2, 3}}},
                  {.threads = 1})
            .level;
    return level;
}

Match FiringRange::begin(Pack pack, const std::string& name) {
    const Content content = read_content(pack);
    const Subject subject = find_subject(content, name);
    subject_ = fmt::format("{}.{}", subject.kind, subject.name);
    const bool is_agent = subject.kind == "agent";
    agent_ = is_agent ? subject.name : "preview_turret";
    std::string added{target_definition};
    if (!is_agent) {
        const auto [projectile, note] = projectile_for(subject, content);
        added += turret_for(subject, projectile, content);
        note_ = note;
    }
    pack["(preview).toml"] = to_bytes(as_bytes(added));
    return {std::make_shared<Stage>(encode_pack(pack), encode_level(floor())),
            MatchSetup{.seats = 1}};
}

FiringRange::FiringRange(Pack pack, const std::string& name, Vec3 target)
    : match_(begin(std::move(pack), name)) {
    // A level with no markers is furnished, and none of that is wanted here.
    World& world = match_.edit();
    world.encounters.clear();
    world.scenery.clear();
    world.props.clear();

    target_ = match_.spawn({.def = match_.content().agent.require("preview_target", "agent"),
                            .team = Team::players,
                            .position = on_the_floor(target),
                            .seat = 0});
    play({CommandKind::join, 0});
    spawn_subject();
}

std::shared_ptr<const Content> FiringRange::content() const {
    return {match_.stage(), &match_.content()};
}

void FiringRange::play(const Command& command) {
    match_.step(std::array{command});
    for (const ScriptError& error : match_.events().script_error) script_error_ = error.message;
}

void FiringRange::spawn_subject() {
    const EntityId id = match_.spawn(
        {.def = match_.content().agent.require(agent_, "agent"), .position = subject_position});
    if (!id) throw InputError{"a preview needs a max_agents of 2 or more"};
    match_.edit().awareness.at(id).turn_to(target_, target_position(), match_.world().now);
}

Vec3 FiringRange::target_position() const {
    const Body* body = match_.world().bodies.find(target_);
    return body ? body->position : first_target;
}

void FiringRange::put_target(Vec3 position) {
    if (Body* body = match_.edit().bodies.find(target_)) *body = {on_the_floor(position)};
}

void FiringRange::step(Vec3 target_move) {
    World& world = match_.edit();
    // A script may deal the player a class, which would take the target's place.
    for (PlayerRecord& player : world.roster.players) player.loadout = {};
    if (Health* health = world.health.find(target_)) health->points = 1e9F;
    const Vec3 at = target_position();
    if (on_the_floor(at) != flat(at)) put_target(at);

    const auto yaw = static_cast<float>(Aim::along(subject_position - at).yaw.degrees());
    Input input = to_input({.move = target_move, .yaw = yaw});
    input.view_tick = world.now + 1;
    play({CommandKind::input, 0, input});
    if (std::ranges::count(world.agents.rows(), Team::enemies, &Identity::team) == 0)
        spawn_subject();
}

}  // namespace sortie::viewer
