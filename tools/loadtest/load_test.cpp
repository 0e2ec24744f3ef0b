#include "tools/loadtest/load_test.hpp"

#include <deque>

#include <fmt/core.h>

#include "shared/core/text.hpp"
#include "tools/loadtest/udp_bot.hpp"

namespace sortie {
namespace {

using namespace std::chrono_literals;

/// A server that keeps a session alive, but never starts its match, is given up on.
constexpr Time longest_load = 600s;
constexpr Time longest_settling = 5s;

class Swarm {
public:
    explicit Swarm(const LoadPlan& plan)
        : plan_(plan), random_(Random::stream(plan.seed, "links")) {}

    LoadResult run() {
        // The first bot downloads the content for them all.
        add_bot();
        wait_for_arrivals();
        while (bots_.front().has_played() && std::ssize(bots_) < plan_.bots) add_bot();
        wait_for_arrivals();

        const Time started = monotonic_time();
        run_until(plan_.duration, [&] {
            played_ = monotonic_time() - started;
            return std::ranges::all_of(bots_, is_closed);
        });
        // Shots still in the air are followed to their end, or the slow answers would go uncounted.
        for (UdpBot& bot : bots_) bot.cease_fire();
        run_until(longest_settling, [&] { return std::ranges::all_of(bots_, &UdpBot::settled); });
        return conclude();
    }

private:
    static bool is_closed(const UdpBot& bot) { return bot.client().state() == ClientState::closed; }

    void add_bot() {
        ClientOptions options{.assets = assets_};
        DialOptions& dial = options.dial;
        dial.server = plan_.server;
        dial.password = plan_.password;
        dial.server_key = plan_.server_key;
        dial.request.name = fmt::format("bot {}", bots_.size() + 1);
        if (plan_.token_key) {
            // Random, so that several generators do not take each other's seats.
            std::array<std::uint8_t, 8> id{};
            secure_random(id);
            dial.token =
                issue_token({.player_id = "bot-" + to_hex(id), .expires = unix_time() + 3600},
                            *plan_.token_key);
        }
        UdpBot& bot = bots_.emplace_back(std::move(options), plan_.link,
                                         random_.keyed(bots_.size()), map_, sockets_, tally_);
        by_socket_[&bot.socket()] = &bot;
    }

    void wait_for_arrivals() {
        run_until(longest_load, [&] {
            return std::ranges::all_of(
                bots_, [](const UdpBot& bot) { return bot.has_played() || is_closed(bot); });
        });
    }

    template <class Done>
    void run_until(Time limit, const Done& done) {
        const Time end = monotonic_time() + limit;
        while (!done() && monotonic_time() < end && plan_.keep_going(played_)) {
            Time next = end;
            for (UdpBot& bot : bots_) next = std::min(next, bot.update(monotonic_time()));
            for (const UdpSocket* socket : sockets_.wait_until(next)) {
                by_socket_.at(socket)->read_socket(monotonic_time());
            }
        }
    }

    LoadResult conclude() {
        LoadResult result;
        std::int64_t connected = 0;
        std::int64_t dropped = 0;
        for (UdpBot& bot : bots_) {
            const std::string cause =
                is_closed(bot) ? bot.client().why_closed() : "it was still loading";
            if (!bot.has_played()) {
                // Those that were never started would have met the same as the first.
                result.not_connected[cause] += bots_.size() == 1 ? plan_.bots : 1;
            } else if (is_closed(bot)) {
                ++result.dropped[cause];
                ++dropped;
            }
            connected += bot.has_played() ? 1 : 0;
            bot.leave();
        }
        result.figures = tally_.figures();
        result.figures.bots_connected = connected;
        result.figures.bots_dropped = dropped;
        result.figures.seconds = std::chrono::duration<double>{played_}.count();
        return result;
    }

    const LoadPlan& plan_;
    Random random_;
    Tally tally_;
    SocketGroup sockets_;
    std::shared_ptr<AssetLibrary> assets_ = std::make_shared<AssetLibrary>();
    std::shared_ptr<BotMap> map_ = std::make_shared<BotMap>();
    std::deque<UdpBot> bots_;
    std::map<const UdpSocket*, UdpBot*> by_socket_;
    Time played_{};
};

}  // namespace

LoadResult run_load_test(const LoadPlan& plan) {
    return Swarm{plan}.run();
}

}  // namespace sortie
