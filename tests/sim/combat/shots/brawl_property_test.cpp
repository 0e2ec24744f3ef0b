#include <set>

#include <fmt/core.h>
#include <rapidcheck.h>

#include "range.hpp"

namespace sortie::testing {
namespace {

constexpr std::string_view everything = R"(
    match = { friendly_fire = 0.5, respawn_delay = 0.2, respawns = 1000 }
    pickups.life = 3600
    blast.boom = { radius = 3, damage = 20, effects = { knockback = 900, poise = 30 }, ignites = true }
    fire.flame = { radius = 1 }
    prop.keg = { shape = "cylinder", width = 0.4, height = 0.6, mass = 10, carriable = true, health = 30, blast = "boom" }
    path.loop = { points = [[0, 0, 2], [1, 1, 3], [3, 0, 3]], repeat = "turn", scale = 1.2 }
    wave.burst.shapes = [{ shape = "sphere", count = 12, radius = 2 }]
    pattern.roll = { steps = [{ wave = "burst" }, { delay = 0.2, projectile = "snake" }], rounds = 2 }
    pattern.spell.bulletml = { file = "spell.xml", scale = 0.1, duration = 1 }
    [agent.soldier]
    weapons = ["rifle", "mortar", "staff"]
    burns_as = "flame"
    melee.effects.knockback = 600
    dash.speed = 60
    health = { last_stand = true, bleed_out = 1 }
    [agent.guard]
    weapons = ["launcher", "book", "laser"]
    melee = {}
    parts = [{ response = ["reflect"] }]
    senses.hunts = true
    brain = { fighting_distance = 3, dash_chance = 0.5, block_chance = 0.2 }
    [weapon]
    rifle = { projectile = "slug", other_projectiles = ["snake"], magazine = 5, muzzle = [0.5, 0, 0.7], spread = 5 }
    mortar = { projectile = "shell", interval = 0.6 }
    staff = { projectile = "orb", pattern = "roll", interval = 1 }
    launcher = { projectile = "missile", interval = 0.7, range = 20 }
    book = { projectile = "orb", pattern = "spell", interval = 2, range = 9 }
    laser = { projectile = "beam", range = 4 }
    [projectile]
    slug = { speed = 2000, pierce = 2, effects.knockback = 400 }
    snake = { speed = 30, path = "loop" }
    shell = { gravity = 20, arc = {}, blast = "boom", fire = "flame" }
    orb = { speed = 9, radius = 0.2, catchable = true }
    missile = { speed = 12, homing.turn_rate = 400, blast = "boom" }
    beam = { hitscan = true, damage = 3 }
)";

/// An emitter that wanders, and bullets that speed up and split.
constexpr std::string_view wandering_spell = R"(<bulletml><action label="top">
    <changeSpeed><speed>3</speed><term>5</term></changeSpeed>
    <repeat><times>6</times><action><fire><direction>$rand * 360</direction><bullet><action>
        <changeSpeed><speed>9</speed><term>20</term></changeSpeed>
        <wait>$rand * 30</wait><fire><bullet/></fire><wait>60</wait>
    </action></bullet></fire><wait>8</wait></action></repeat>
</action></bulletml>)";

constexpr Box room{{-8, 0, -8}, {8, 6, 8}};
constexpr Box pillar{{1, 0, 1}, {3, 6, 4}};

/// A sealed room whose walls have no thickness, so whatever is outside it went through one.
std::shared_ptr<const Stage> sealed_room() {
    Mesh mesh = square_floor(16, room.min);
    add_block(mesh, room.min, room.max);
    add_block(mesh, pillar.min, pillar.max);
    return stage_of(everything, mesh,
                    {{.kind = "player_spawn", .position = {-4, 0, -4}},
                     {.kind = "prop", .definition = "keg", .position = {-2, 0, -4}},
                     {.kind = "prop", .definition = "keg", .position = {-4, 0, -2}},
                     {.kind = "pickup", .definition = "laser", .position = {-3, 0, -3}}},
                    {{"spell.xml", to_bytes(as_bytes(wandering_spell))}});
}

/// Whether it is in the room and out of the pillar by at least `margin`, seen from above.
bool is_in_the_open(Vec3 place, float margin) {
    const Vec3 gap{std::max({pillar.min.x - place.x, place.x - pillar.max.x, 0.0F}), 0,
                   std::max({pillar.min.z - place.z, place.z - pillar.max.z, 0.0F})};
    const float depth = std::min({place.x - pillar.min.x, pillar.max.x - place.x,
                                  place.z - pillar.min.z, pillar.max.z - place.z});
    return is_finite(place) && (depth > 0 ? -depth : length(gap)) >= margin &&
           std::max(std::abs(place.x), std::abs(place.z)) <= room.max.x - margin &&
           place.y > -0.01F && place.y < room.max.y + 0.01F;
}

Input any_input(Random& random, Tick now) {
    const auto angle = [&] { return Angle::of(random.between(-180, 180)); };
    const auto axis = [&] { return static_cast<std::int8_t>(random.bits()); };
    Input input{.view_tick = now - random.below(60),
                .move_x = axis(),
                .move_z = axis(),
                .aim = {angle(), random.chance(0.2F) ? angle() : Angle{}},
                .weapon = static_cast<std::uint8_t>(random.below(6)),
                .jump = random.chance(0.2F),
                .fire = random.chance(0.7F),
                .focus = static_cast<std::uint16_t>(
                    random.chance(0.3F) ? random.bits() >> random.below(64) : 0),
                .stick = {random.chance(0.2F), {angle(), angle()}, angle()}};
    for_each_field<Buttons>([&](std::string_view /*name*/, auto button) {
        input.buttons.*button = random.chance(0.12F);
    });
    return input;
}

std::multiset<std::uint32_t> serials_in(const World& world) {
    std::multiset<std::uint32_t> serials;
    const auto note = [&](const Gear& gear) {
        if (gear.weapon) serials.insert(gear.serial);
    };
    for (const Arsenal& arsenal : world.arsenals.rows()) std::ranges::for_each(arsenal.slots, note);
    for (const Remains& remains : world.remains.rows())
        std::ranges::for_each(remains.arsenal.slots, note);
    for (const Pickup& pickup : world.pickups.rows()) note(pickup.gear);
    return serials;
}

void check_world(const Match& match) {
    const World& world = match.world();
    for (const auto& [id, body] : world.bodies) {
        RC_ASSERT(is_in_the_open(body.position, 0.17F));
        RC_ASSERT(is_finite(body.velocity));
        RC_ASSERT(std::isfinite(world.health.at(id).points));
    }
    for (const Prop& prop : world.props.rows()) RC_ASSERT(is_in_the_open(prop.position, 0));
    for (const Pickup& pickup : world.pickups.rows())
        RC_ASSERT(is_in_the_open(pickup.body.position, 0));
    for (const Projectile& shot : world.projectiles.live) {
        const HomingState* course = world.projectiles.find_course(shot.id);
        const auto age = static_cast<Ticks>(world.now + 1 - shot.tick);
        const Content& content = match.stage()->content;
        const Vec3 place = course ? course->position : position_at(shot.launch, age, content);
        if (is_in_the_open(place, -0.01F)) continue;
        const Vec3 from = shot.launch.origin.value();
        RC_FAIL(fmt::format("a {} from {} {} {} is at {} {} {} at age {}",
                            content.projectile.name(shot.launch.def), from.x, from.y, from.z,
                            place.x, place.y, place.z, age));
    }
    const std::multiset<std::uint32_t> serials = serials_in(world);
    RC_ASSERT(std::ranges::adjacent_find(serials) == serials.end());
}

void brawl(const std::shared_ptr<const Stage>& stage, std::uint64_t seed) {
    constexpr std::uint8_t seats = 4;
    Random random{seed};
    Match match{stage, {.seed = seed, .seats = seats}};
    std::vector<Command> commands(seats);
    for (std::uint8_t seat = 0; seat < seats; ++seat) commands[seat] = {CommandKind::join, seat};
    match.step(commands);

    for (Ticks tick = 0; tick < 400; ++tick) {
        if (match.world().agents.size() < seats + 3) {
            match.spawn({.def = stage->content.agent.find("guard").value(),
                         .position = {5, 0, random.between(-6, 6)}});
        }
        for (Command& command : commands) {
            const std::uint32_t sequence = command.input.sequence + 1;
            if (random.chance(0.08F)) command.input = any_input(random, match.world().now);
            command.kind = CommandKind::input;
            command.input.sequence = sequence;
            ++command.input.view_tick;
        }
        match.step(commands);
        check_world(match);
    }
    RC_ASSERT(match.world().score.hits > 0);
}

TEST(BrawlProperty, ThereIsNoNanNothingInAWallAndNoWeaponTwice) {
    // The same cases on every run, unless RC_PARAMS asks for others or for more.
    setenv("RC_PARAMS", "seed=1 max_success=30", 0);
    const std::shared_ptr<const Stage> stage = sealed_room();
    EXPECT_TRUE(rc::check([&] {
        brawl(stage, *rc::gen::noShrink(rc::gen::resize(100, rc::gen::arbitrary<std::uint64_t>())));
    }));
}

}  // namespace
}  // namespace sortie::testing
