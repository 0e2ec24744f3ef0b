#include "tools/loadtest/load_test.hpp"

#include <algorithm>
#include <thread>

#include <fmt/format.h>

#include "shared/core/text.hpp"
#include "shared/core/thread_pool.hpp"
#include "shared/net/transport/token.hpp"
#include "tools/bots/timing.hpp"
#include "tools/loadtest/udp_bot.hpp"

namespace sortie {

namespace {

using namespace std::chrono_literals;

/// A server that keeps a session alive, but never starts its match, is given up on.
constexpr Time longest_load = 600s;
constexpr Time longest_settling = 5s;
/// A bot that has heard nothing for this long when the settling ends has lost its server.
constexpr Time longest_last_silence = 3s;
/// So that the seat that it left is free again.
constexpr Time pause_before_rejoining = 500ms;

double seconds_since_1970() {
    return std::chrono::system_clock::now().time_since_epoch() / one_second;
}

/// One player, who may leave and come back.
struct Slot {
    std::unique_ptr<UdpBot> bot;
    Time due{};  ///< When the bot next has work, or when the next joins.
    Time leaves = Time::max();
    bool counted = false;  ///< This bot's arrival was.
    bool ever_played = false;
    bool retired = false;  ///< Its bot failed or finished, and it stays empty from then on.
};

/// What the bots that one thread plays at a time have in common.
struct Crew {
    Tally tally;
    std::shared_ptr<BotMap> map = std::make_shared<BotMap>();
    std::vector<Slot*> due;
};

int threads_for(const LoadPlan& plan) {
    constexpr int bots_for_a_thread = 500;
    const int cores = std::max(static_cast<int>(std::thread::hardware_concurrency()), 1);
    return plan.threads > 0 ? plan.threads
                            : std::clamp((plan.most_bots() - 1) / bots_for_a_thread + 1, 1, cores);
}

class Swarm {
public:
    explicit Swarm(const LoadPlan& plan)
        : plan_(plan),
          random_(Random::stream(plan.seed, "links")),
          crews_(threads_for(plan)),
          pool_(static_cast<int>(crews_.size())),
          slots_(std::max(plan.most_bots(), 1)) {}

    LoadResult run() {
        // The first bot downloads the content for them all.
        wait_for_arrivals(1);
        if (slots_.front().ever_played) {
            wait_for_arrivals(std::max(plan_.bots, 1));
            play();
        } else if (!result_.not_connected.empty()) {
            // Those that were never started would have met the same.
            result_.not_connected.begin()->second = static_cast<int>(slots_.size());
        }
        end_outage(!result_.interrupted && deserted_);
        for (Slot& slot : slots_) {
            if (slot.bot && !slot.counted && !result_.interrupted)
                ++result_.not_connected["it was still loading"];
            dismiss(slot);
        }
        gather_tallies();
        result_.tally.add(tally_);
        result_.seconds = progress_.played / one_second;
        result_.worst_late_ratio = result_.tally.figures().generator_late_ratio.value_or(0);
        return std::move(result_);
    }

private:
    void wait_for_arrivals(int count) {
        wanted_ = count;
        run_until(longest_load, [&] {
            return std::ranges::all_of(std::span{slots_}.first(wanted_), [](const Slot& slot) {
                return slot.counted || slot.retired;
            });
        });
    }

    void play() {
        gather_tallies();
        result_.tally.add(std::exchange(tally_, {}));
        const Time started = interval_began_ = monotonic_time();
        interval_cpu_ = thread_cpu_seconds();
        churning_ = plan_.mean_stay > Time{};
        run_until(plan_.whole_duration(), [&] {
            progress_.played = monotonic_time() - started;
            wanted_ = plan_.bots_at(progress_.played);
            end_interval_if_due();
            return std::ranges::all_of(slots_, &Slot::retired);
        });
        settle();
        end_interval(monotonic_time());
    }

    /// Shots still in the air are followed to their end, or the slow answers would go uncounted.
    /// Each bot also waits to hear from the server once more, or one that died late would go
    /// unnoticed.
    void settle() {
        churning_ = false;
        joining_ = false;
        for (Slot& slot : slots_) {
            if (slot.bot) slot.bot->cease_fire();
        }
        run_until(longest_settling, [&] {
            end_interval_if_due();
            return std::ranges::all_of(slots_, [](const Slot& slot) {
                return !slot.bot || (slot.counted && slot.bot->settled());
            });
        });
        if (result_.interrupted) return;
        for (Slot& slot : slots_) {
            if (slot.counted && slot.bot->silence() >= longest_last_silence)
                drop(slot, "the server had gone silent when the test ended");
        }
    }

    /// An outage lasts for as long as every playing bot hears nothing.
    void watch_for_outage() {
        Time least = Time::max();
        for (const Slot& slot : slots_) {
            if (slot.counted) least = std::min(least, slot.bot->silence());
        }
        if (least == Time::max()) return;
        const double seconds = least / one_second;
        if (seconds < outage_.seconds) end_outage(false);
        outage_ = {seconds_since_1970() - seconds, seconds};
        deserted_ = false;
    }

    void end_outage(bool to_the_end) {
        outage_.to_the_end = to_the_end;
        if (to_the_end || outage_.seconds >= LoadResult::least_outage_seconds)
            result_.add_outage(outage_);
    }

    void gather_tallies() {
        for (Crew& crew : crews_) tally_.add(std::exchange(crew.tally, {}));
    }

    void end_interval_if_due() {
        if (const Time now = monotonic_time(); now - interval_began_ >= 1s) end_interval(now);
    }

    void end_interval(Time now) {
        progress_.bots = 0;
        for (Slot& slot : slots_) {
            if (slot.bot) slot.bot->report();
            progress_.bots += slot.counted ? 1 : 0;
        }
        gather_tallies();
        const double seconds = tally_.generator_seconds =
            (now - std::exchange(interval_began_, now)) / one_second;
        const double cpu = thread_cpu_seconds();
        tally_.generator_cpu_seconds += cpu - std::exchange(interval_cpu_, cpu);
        result_.tally.add(tally_);
        progress_.dropped = result_.tally.bots_dropped;
        progress_.rtt_ms_p99 = tally_.rtt_ms.percentile(99);
        progress_.server_tick_ms_p99 = tally_.server_tick_ms.percentile(99);
        result_.add_interval({seconds_since_1970() - seconds, seconds, std::exchange(tally_, {})});
    }

    void add_bot(std::size_t index) {
        ClientOptions options{.assets = assets_};
        ConnectOptions& connect = options.dial;
        connect.server = plan_.server;
        connect.addresses = plan_.addresses;
        connect.password = plan_.password;
        connect.server_key = plan_.server_key;
        connect.request = {.name = fmt::format("{} {}", plan_.name, index + 1),
                           .match = plan_.match};
        const std::string loadout =
            plan_.loadouts.empty() ? "" : plan_.loadouts[index % plan_.loadouts.size()];
        if (plan_.token_key) {
            // Random, so that several generators do not take each other's seats.
            std::array<std::uint8_t, 8> id{};
            secure_random(id);
            connect.token = issue_token({.player_id = "bot-" + to_hex(id),
                                         .loadout = loadout,
                                         .expires = unix_time() + 3600},
                                        *plan_.token_key);
        } else {
            connect.request.loadout = loadout;
        }
        Slot& slot = slots_[index];
        Crew& crew = crews_[index % crews_.size()];
        slot.bot = std::make_unique<UdpBot>(
            std::move(options), plan_.links[index % plan_.links.size()],
            random_.keyed(bots_made_++), crew.map, sockets_, crew.tally, endings_);
    }

    static void dismiss(Slot& slot) {
        if (!slot.bot) return;
        slot.bot->leave();
        slot = {.due = monotonic_time() + pause_before_rejoining, .ever_played = slot.ever_played};
    }

    void follow(Slot& slot, Time now) {
        if (slot.bot->has_played() && !std::exchange(slot.counted, true)) {
            ++tally_.joins;
            tally_.bots_connected += std::exchange(slot.ever_played, true) ? 0 : 1;
        }
        if (churning_ && slot.counted && slot.leaves == Time::max())
            slot.leaves = now + std::chrono::round<Time>(plan_.mean_stay *
                                                         -math::log(1.0 - random_.fraction()));
        if (slot.bot->has_finished()) {
            dismiss(slot);
            slot.retired = true;
        } else if (slot.bot->client().state() == ClientState::closed) {
            drop(slot, slot.bot->client().why_closed());
        }
    }

    void drop(Slot& slot, const std::string& cause) {
        const bool was_playing = slot.counted;
        ++(was_playing ? result_.dropped : result_.not_connected)[cause];
        dismiss(slot);
        slot.retired = true;
        if (!was_playing) return;
        ++tally_.bots_dropped;
        deserted_ = std::ranges::none_of(slots_, &Slot::counted);
    }

    /// Lets the slot's bot go or come, and puts it down to be played if it is due.
    void tend(std::size_t index, Time now) {
        Slot& slot = slots_[index];
        const bool wanted = std::cmp_less(index, wanted_);
        const bool leaves = !wanted || (churning_ && now >= slot.leaves);
        // A bot that left in the middle of a silence would hide that the server had died.
        if (slot.counted && leaves && slot.bot->in_touch()) dismiss(slot);
        if (!slot.bot && wanted && joining_ && !slot.retired && now >= slot.due) add_bot(index);
        if (slot.bot && now >= slot.due) crews_[index % crews_.size()].due.push_back(&slot);
    }

    void play_due_bots() {
        pool_.run(crews_.size(), [&, main = std::this_thread::get_id()](std::size_t index) {
            Crew& crew = crews_[index];
            const bool helps = std::this_thread::get_id() != main;
            const double cpu = helps ? thread_cpu_seconds() : 0;
            for (Slot* slot : crew.due) slot->due = slot->bot->update(monotonic_time());
            if (helps) crew.tally.generator_cpu_seconds += thread_cpu_seconds() - cpu;
        });
        const Time now = monotonic_time();
        for (Crew& crew : crews_) {
            for (Slot* slot : crew.due) follow(*slot, now);
            crew.due.clear();
        }
    }

    template <class Done>
    void run_until(Time limit, const Done& done) {
        constexpr Time longest_sleep = 20ms;
        constexpr int many_bots = 32;
        const Time end = monotonic_time() + limit;
        while (!done() && monotonic_time() < end) {
            if (!plan_.keep_going(progress_)) {
                result_.interrupted = true;
                return;
            }
            const Time now = monotonic_time();
            for (std::size_t index = 0; index < slots_.size(); ++index) tend(index, now);
            play_due_bots();
            if (now >= next_outage_check_) {
                next_outage_check_ = now + 50ms;
                watch_for_outage();
            }
            Time next = std::min(end, now + longest_sleep);
            for (const Slot& slot : slots_) next = slot.bot ? std::min(next, slot.due) : next;
            // Waking for each of many bots would cost more than they do.
            if (wanted_ > many_bots) next = std::max<Time>(next, now + 2ms);
            std::this_thread::sleep_for(next - monotonic_time());
        }
    }

    const LoadPlan& plan_;
    Random random_;
    LoadResult result_;
    LoadProgress progress_;
    Tally tally_;            // Since the last interval.
    Outage outage_;          // This is the present silence, however short.
    bool deserted_ = false;  // The last playing bot dropped out, and none has played since.
    Time interval_began_{};
    double interval_cpu_ = 0;
    EndingCounter endings_;
    SocketGroup sockets_;
    std::shared_ptr<AssetLibrary> assets_ = library_with_cache(plan_.cache_folder);
    std::vector<Crew> crews_;
    ThreadPool pool_;
    std::vector<Slot> slots_;
    Time next_outage_check_{};
    std::uint64_t bots_made_ = 0;
    int wanted_ = 0;
    bool joining_ = true;
    bool churning_ = false;
};

}  // namespace

LoadResult run_load_test(const LoadPlan& plan) {
    return Swarm{plan}.run();
}

}  // namespace sortie
