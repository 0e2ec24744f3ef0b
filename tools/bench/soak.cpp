#include "tools/bench/soak.hpp"

#include <algorithm>

#include "server/metrics.hpp"
#include "tools/bots/timing.hpp"
#include "tools/bots/virtual_game.hpp"

namespace sortie {

namespace {

using namespace std::chrono_literals;

/// Every few seconds, each bot may go and each free place may be taken.
void churn(VirtualGame& game, const SoakPlan& plan, const std::shared_ptr<AssetLibrary>& assets,
           Random& random, SoakFigures& figures) {
    constexpr Time pause = 5s;
    const auto chance = static_cast<float>(pause / one_second / plan.mean_stay_seconds);
    for (auto next = game.players().begin(); next != game.players().end();) {
        VirtualGame::Player& player = *next++;
        if (!random.chance(chance) && player.client.state() != ClientState::closed) continue;
        const bool vanishes = random.chance(0.25F);
        figures.vanished += vanishes ? 1 : 0;
        if (!vanishes) player.client.disconnect();
        game.remove(player);
    }
    for (auto free = plan.bots - std::ssize(game.players()); free > 0; --free) {
        if (!game.players().empty() && !random.chance(chance)) continue;
        game.join({.delay = 40ms, .jitter = 10ms, .loss = 0.02F}, {.assets = assets}).script =
            game.new_bot();
        ++figures.joins;
    }
    game.run(pause);
}

/// Gives zero if there is too little to compare.
template <class Size>
double growth_of(const std::vector<Size>& samples) {
    const std::span sizes{samples};
    if (sizes.size() < 4) return 0;
    const auto early = static_cast<double>(std::ranges::max(sizes.first(sizes.size() / 2)));
    const auto late = static_cast<double>(std::ranges::max(sizes.last(sizes.size() / 4)));
    return early > 0 ? late / early : 0;
}

}  // namespace

SoakFigures run_soak(const std::shared_ptr<const Stage>& stage, const SoakPlan& plan) {
    constexpr std::uintmax_t record_limit = 50'000'000;
    VirtualGame game{stage,
                     {.matches = plan.bots,
                      .setup = plan.setup,
                      .record_folder = plan.record_folder,
                      .record_limit = record_limit},
                     1};
    const auto assets = std::make_shared<AssetLibrary>();
    Random random = Random::stream(1, "soak");
    SoakFigures figures;
    const Time started = game.network().now();
    for (int sample = 1; sample <= SoakFigures::samples && plan.keep_going(figures.hours);
         ++sample) {
        std::size_t& script_bytes = figures.script_bytes.emplace_back();
        while (figures.hours < plan.hours * sample / SoakFigures::samples &&
               plan.keep_going(figures.hours)) {
            churn(game, plan, assets, random, figures);
            for (Room& room : game.server().rooms())
                script_bytes = std::max(script_bytes, room.match().script_memory());
            figures.hours = (game.network().now() - started) / one_second / 3600;
        }
        figures.resident_mb.push_back(static_cast<double>(resident_bytes()) / 1e6);
    }
    game.server().shut_down();

    const ServerCounters& counters = game.server().counters();
    figures.ticks = static_cast<std::int64_t>(counters.ticks);
    figures.matches = static_cast<std::int64_t>(counters.matches_started);
    figures.match_faults = static_cast<std::int64_t>(counters.match_faults);
    figures.growth_ratio = growth_of(figures.resident_mb);
    figures.script_growth_ratio = growth_of(figures.script_bytes);
    return figures;
}

}  // namespace sortie
