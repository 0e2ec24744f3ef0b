#include "tools/bench/bandwidth_bench.hpp"

#include "shared/core/error.hpp"
#include "tools/bench/scene.hpp"
#include "tools/bots/virtual_game.hpp"

namespace sortie {
namespace {

using namespace std::chrono_literals;

constexpr Time warm_up = 5s;

/// Has the enemies fire, in turn: single shots at a steady rate, and a wave whenever too few are
/// in flight. Left to themselves they would fire only while they could see the player.
class Barrage {
public:
    Barrage(const BandwidthPlan& plan, const Content& content) : plan_(plan), content_(content) {}

    void keep_up(Match& match) {
        World& world = match.edit();
        if (std::exchange(last_tick_, world.now) == world.now) return;
        const std::int64_t rate = plan_.launches_per_second;
        const int tick_rate = content_.match.tick_rate;
        // What is missed while the player is out of sight is made up, at twice the rate.
        owed_ += rate - std::ssize(match.events().lone_launch) * tick_rate;
        for (std::int64_t readied = 0; readied * tick_rate < std::min(owed_, rate * 2); ++readied)
            ready_next(world, "gun");

        const DefId<ProjectileDef> ember = bench_id(content_.projectile, "ember");
        in_waves_ = std::ranges::count(world.projectiles.live, ember,
                                       [](const Projectile& shot) { return shot.launch.def; });
        if (in_waves_ < plan_.in_waves && match.events().volley.empty()) ready_next(world, "staff");
    }

    std::int64_t in_waves() const { return in_waves_; }

private:
    /// Only an enemy that has a shot lined up can be made to take it.
    void ready_next(World& world, std::string_view weapon) {
        for (std::size_t turn = 0; turn < world.brains.size(); ++turn) {
            const EntityId id = world.brains.ids()[next_++ % world.brains.size()];
            if (!world.awareness.at(id).visible) continue;
            Arsenal& arsenal = world.arsenals.at(id);
            arsenal.in_hand().weapon = MaybeId<WeaponDef>::of(bench_id(content_.weapon, weapon));
            arsenal.cooldown = 0;
            return;
        }
    }

    const BandwidthPlan& plan_;
    const Content& content_;
    std::int64_t owed_ = 0;
    std::int64_t in_waves_ = 0;
    std::size_t next_ = 0;
    Tick last_tick_ = 0;
};

/// Counts, for each enemy, the snapshots that carried it.
struct Watcher {
    std::map<EntityId, std::int64_t> updates;
    std::int64_t launches = 0;
    std::int64_t waves = 0;
    std::int64_t in_waves_sum = 0;
    std::int64_t frames = 0;
    double speed_sum = 0;
    std::int64_t speed_samples = 0;

    void note_snapshot(const Round& round) {
        for (const auto& [id, agent] : round.view().agents) {
            if (agent.status.team != Team::enemies) continue;
            updates[id] += round.last_snapshot().agents.contains(id) ? 1 : 0;
        }
        for (const SeenAgent& agent : round.agents()) {
            speed_sum += length(flat(agent.velocity));
            ++speed_samples;
        }
    }
};

}  // namespace

BandwidthFigures run_bandwidth_bench(ByteView baked_level, const BandwidthPlan& plan) {
    constexpr double longest_interval = 600;
    const std::shared_ptr<const Stage> stage = bench_stage(baked_level, longest_interval);
    VirtualGame game{stage, {}, plan.seed};
    Watcher watcher;
    ClientOptions options;
    options.callbacks.notices = [&](const ReliableEvents& notices) {
        watcher.launches += std::ssize(notices.launches);
        watcher.waves += std::ssize(notices.volleys);
    };
    options.callbacks.snapshot = [&](const Round& round) { watcher.note_snapshot(round); };
    VirtualGame::Player& player = game.join(plan.link, options);
    Client& client = player.client;
    const auto closed = [&] { return client.state() == ClientState::closed; };
    const auto require_round = [&] {
        if (!client.round())
            throw InputError{"the link is too bad to play on: {}", client.why_closed()};
    };
    game.run_until([&] { return client.round() || closed(); }, 600s);
    require_round();

    Random random = Random::stream(plan.seed, "bandwidth");
    NavQuery nav{stage->nav};
    Roamer roamer{random.keyed(0)};
    player.script = [&](const Round& round) {
        const Vec3 heading = roamer.heading(stage->nav, nav, round.self().body.position);
        // A hand on a mouse changes the aim on every tick.
        const auto yaw =
            static_cast<float>(Aim::along(heading).yaw.degrees()) + random.between(-3, 3);
        return Controls{.move = heading, .yaw = yaw, .pitch = random.between(-3, 3)};
    };
    Room& room = game.server().rooms().front();
    spawn_enemies(room.match(), plan.agents, random);
    Barrage barrage{plan, stage->content};
    const auto play = [&](Time duration) {
        game.run_until(
            [&] {
                if (game.server().listener().session_count() == 0) return true;
                barrage.keep_up(room.match());
                watcher.in_waves_sum += barrage.in_waves();
                ++watcher.frames;
                return false;
            },
            duration);
        if (game.server().listener().session_count() == 0) client.disconnect();
        require_round();
        return std::pair{room.clients().begin()->second.traffic(),
                         client.connector().connection().traffic()};
    };

    const auto [down_before, up_before] = play(warm_up);
    const ClientStats before = client.stats();
    watcher = {};
    const auto [down, up] = play(plan.duration);

    const double seconds = std::chrono::duration<double>{plan.duration}.count();
    const auto rate = [&](auto count) { return static_cast<double>(count) / seconds; };
    std::int64_t updates = 0;
    std::int64_t fewest = client.stats().snapshots;
    for (const auto& [id, count] : watcher.updates) {
        updates += count;
        fewest = std::min(fewest, count);
    }
    return {.down_bytes_per_s = rate(down.bytes_sent - down_before.bytes_sent),
            .up_bytes_per_s = rate(up.bytes_sent - up_before.bytes_sent),
            .agents_seen = std::ssize(watcher.updates),
            .agent_speed_mean = watcher.speed_sum / static_cast<double>(watcher.speed_samples),
            .updates_hz_mean = rate(updates) / plan.agents,
            .updates_hz_least = rate(fewest),
            .launches_per_s = rate(watcher.launches),
            .waves_per_s = rate(watcher.waves),
            .in_waves_mean = rate(watcher.in_waves_sum) / rate(watcher.frames),
            .bytes_per_agent_update = rate(client.stats().snapshot_bytes - before.snapshot_bytes) /
                                      rate(client.stats().agent_updates - before.agent_updates)};
}

}  // namespace sortie
