#include "tools/bench/bandwidth_bench.hpp"

#include "shared/core/error.hpp"
#include "tools/bench/scene.hpp"
#include "tools/bench/service_meter.hpp"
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
};

/// Counts, for each enemy, the snapshots that carried it.
struct Watcher {
    std::map<EntityId, std::int64_t> updates;
    std::int64_t launches = 0;
    std::int64_t waves = 0;
    std::int64_t in_waves_sum = 0;
    std::int64_t fired = 0;
    std::int64_t ticks = 0;
    double speed_sum = 0;
    std::int64_t speed_samples = 0;
    Tick last_frame = 0;

    void note_snapshot(const Round& round) {
        for (const auto& [id, agent] : round.view().agents) {
            if (agent.status.team != Team::enemies) continue;
            updates[id] += round.last_snapshot().agents.contains(id) ? 1 : 0;
        }
        if (std::exchange(last_frame, round.last_snapshot_tick()) == round.last_snapshot_tick())
            return;
        for (const SeenAgent& agent : round.agents()) {
            speed_sum += length(flat(agent.velocity));
            ++speed_samples;
        }
    }
};

/// One client in a match, with everything that watches it.
class BenchRun {
public:
    BenchRun(const std::shared_ptr<const Stage>& stage, const BandwidthPlan& plan)
        : plan_(plan),
          stage_(stage),
          game_(stage, server_options(plan), plan.seed),
          player_(game_.join(plan.link, client_options())),
          nav_(stage->nav) {}

    BandwidthFigures run() {
        join();
        play(warm_up);
        const Traffic down_before = session().traffic();
        const Traffic up_before = client().connector().connection().traffic();
        const ClientStats before = client().stats();
        watcher_ = {};
        meter_.restart();
        for (Time left = plan_.duration; left > Time{}; left -= 1s) {
            const std::uint64_t sent = session().traffic().bytes_sent;
            play(std::min<Time>(left, 1s));
            figures_.down_bytes_per_s_peak =
                std::max(figures_.down_bytes_per_s_peak,
                         static_cast<double>(session().traffic().bytes_sent - sent));
        }
        figures_.down_bytes_per_s = rate(session().traffic().bytes_sent - down_before.bytes_sent);
        figures_.up_bytes_per_s =
            rate(client().connector().connection().traffic().bytes_sent - up_before.bytes_sent);
        figures_.bytes_per_agent_update =
            rate(client().stats().snapshot_bytes - before.snapshot_bytes) /
            rate(client().stats().agent_updates - before.agent_updates);
        add_what_was_seen();
        return figures_;
    }

private:
    ServerOptions server_options(const BandwidthPlan& plan) {
        ServerOptions options{.client_bytes_per_second = plan.client_bytes_per_second};
        options.after_step = [this](Match& match) {
            if (playing_) note_tick(match);
        };
        if (plan.seats == 0) return options;
        options.setup = {.seed = plan.seed, .seats = plan.seats};
        options.bots = plan.seats;
        return options;
    }

    ClientOptions client_options() {
        ClientOptions options;
        options.callbacks.notices = [this](const ReliableEvents& notices) {
            watcher_.launches += std::ssize(notices.launches);
            watcher_.waves += std::ssize(notices.volleys);
        };
        options.callbacks.snapshot = [this](const Round& round) {
            watcher_.note_snapshot(round);
            meter_.note_snapshot(round);
        };
        return options;
    }

    Client& client() { return player_.client; }
    Room& room() { return game_.server().rooms().front(); }
    const ClientSession& session() { return room().clients().begin()->second; }
    bool is_served() { return game_.server().listener().session_count() > 0; }
    double rate(auto count) const {
        return static_cast<double>(count) / std::chrono::duration<double>{plan_.duration}.count();
    }

    void require_session() {
        // The server's word on why it closed the session may still be on its way.
        if (!is_served()) game_.run(15s);
        if (client().state() == ClientState::closed)
            throw InputError{"the link is too bad to play on: {}", client().why_closed()};
    }

    void join() {
        game_.run_until([&] { return client().round() || client().state() == ClientState::closed; },
                        3600s);
        if (client().state() == ClientState::loading) client().disconnect();
        require_session();
        seat_ = client().round()->seat();
        figures_.join_s = std::chrono::duration<double>{game_.network().now()}.count();
        figures_.download_efficiency = static_cast<double>(client().stats().downloaded_bytes) /
                                       static_cast<double>(session().traffic().bytes_sent);
        const int tick_rate = stage_->content.match.tick_rate;
        interval_ = room().snapshot_interval();
        meter_.reaction_ticks =
            static_cast<Ticks>(2 * plan_.link.delay * tick_rate / 1s) + 2 * interval_;

        std::function<Controls(const Round&)> hands = game_.new_bot();
        if (plan_.seats == 0) {
            hands = [this](const Round& round) { return roam(round); };
            spawn_enemies(room().match(), plan_.agents, random_);
        }
        player_.script = [this, hands](const Round& round) {
            meter_.note_picture(round);
            return hands(round);
        };
    }

    Controls roam(const Round& round) {
        const Vec3 heading = roamer_.heading(stage_->nav, nav_, round.self().body.position);
        // A hand on a mouse changes the aim on every tick.
        const auto yaw =
            static_cast<float>(Aim::along(heading).yaw.degrees()) + random_.between(-3, 3);
        return Controls{.move = heading, .yaw = yaw, .pitch = random_.between(-3, 3)};
    }

    void note_tick(Match& match) {
        meter_.note_tick(match, seat_, interval_);
        watcher_.fired += std::ssize(match.events().lone_launch);
        if (plan_.seats == 0) barrage_.keep_up(match);
        watcher_.in_waves_sum += barrage_.in_waves();
        ++watcher_.ticks;
    }

    void play(Time duration) {
        playing_ = true;
        game_.run_until([&] { return !is_served(); }, duration);
        require_session();
    }

    void add_what_was_seen() {
        std::int64_t updates = 0;
        std::int64_t fewest = client().stats().snapshots;
        for (const auto& [id, count] : watcher_.updates) {
            updates += count;
            fewest = std::min(fewest, count);
        }
        figures_.agents_seen = std::ssize(watcher_.updates);
        const std::int64_t agents = plan_.seats == 0 ? plan_.agents : figures_.agents_seen;
        figures_.agent_speed_mean = rate(watcher_.speed_sum) / rate(watcher_.speed_samples);
        figures_.updates_hz_mean =
            rate(updates) / static_cast<double>(std::max<std::int64_t>(agents, 1));
        figures_.updates_hz_least = figures_.agents_seen < agents ? 0 : rate(fewest);
        figures_.launches_per_s = rate(watcher_.launches);
        figures_.waves_per_s = rate(watcher_.waves);
        figures_.in_waves_mean = rate(watcher_.in_waves_sum) / rate(watcher_.ticks);
        figures_.fired_per_s = rate(watcher_.fired);
        figures_.near_updates_hz = meter_.near_updates_hz();
        figures_.near_enemy_updates_hz = meter_.near_enemy_updates_hz();
        figures_.near_error_m_p95 = meter_.near_error_m_p95();
        figures_.threats_shown = meter_.threats_shown();
        figures_.distant_threats_shown = meter_.distant_threats_shown();
        figures_.threat_samples = meter_.threat_samples();
    }

    const BandwidthPlan& plan_;
    std::shared_ptr<const Stage> stage_;
    Watcher watcher_;
    ServiceMeter meter_;
    VirtualGame game_;
    VirtualGame::Player& player_;
    NavQuery nav_;
    Random random_ = Random::stream(plan_.seed, "bandwidth");
    Roamer roamer_{random_.keyed(0)};
    Barrage barrage_{plan_, stage_->content};
    BandwidthFigures figures_;
    std::uint8_t seat_ = 0;
    int interval_ = 1;
    bool playing_ = false;
};

}  // namespace

BandwidthFigures run_bandwidth_bench(const std::shared_ptr<const Stage>& game_stage,
                                     const BandwidthPlan& plan) {
    constexpr double longest_interval = 600;
    return BenchRun{
        plan.seats > 0 ? game_stage : bench_stage(game_stage->level.bytes, longest_interval), plan}
        .run();
}

}  // namespace sortie
