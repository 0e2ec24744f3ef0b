#include "tools/bench/balance.hpp"

#include <algorithm>
#include <numeric>

#include <fmt/format.h>

#include "shared/core/thread_pool.hpp"
#include "tools/bench/event_counts.hpp"

namespace sortie {

namespace {

/// The values that each variable ended with: one for each run, or for each player of each run.
class VariableSamples {
public:
    void add(const World& world, const Content& content) {
        add(world.scripts.variables, Scope::match, content);
        for (const PlayerRecord& player : world.roster.players)
            add(player.variables, Scope::player, content);
    }

    void add(const VariableSamples& other) {
        for (const auto& [name, spread] : other.spreads_) add(name, spread);
    }

    void report(BalanceFigures& figures) const {
        for (const auto& [name, spread] : spreads_)
            figures.variables[name] = {{"mean", static_cast<double>(spread.sum / spread.count)},
                                       {"min", spread.least},
                                       {"max", spread.most}};
    }

private:
    struct Spread {
        long double sum = 0;  // A sum of finite doubles may not fit in one.
        std::int64_t count = 0;
        double least = 0;
        double most = 0;
    };

    void add(const std::string& name, const Spread& more) {
        const auto [entry, is_new] = spreads_.try_emplace(name, more);
        Spread& all = entry->second;
        if (!is_new)
            all = {all.sum + more.sum, all.count + more.count, std::min(all.least, more.least),
                   std::max(all.most, more.most)};
    }

    void add(const Variables& variables, Scope scope, const Content& content) {
        for (DefId<VariableDef> id; content.variable.contains(id); ++id.raw) {
            const auto [type, list] = content.variable[id].holds.value;
            const bool is_whole = type == DatumType::bool_ || type == DatumType::integer;
            if (content.variable[id].scope != scope || list > 0 ||
                (!is_whole && type != DatumType::number))
                continue;
            const Datum& datum = variables.get(id, content).at(0);
            const double value = is_whole ? static_cast<double>(datum.integer) : datum.number;
            add(content.variable.name(id), {value, 1, value, value});
        }
    }

    std::map<std::string, Spread> spreads_;
};

/// Follows one run's wounds and deaths.
class Ledger {
public:
    void add(const Match& match) {
        const Content& content = match.content();
        const Events& events = match.events();
        counts.add(events);
        for (const Wound& wound : events.wound) add(wound, content);
        for (const Death& death : events.death) {
            if (death.victim.seat == no_seat) continue;
            // One who bleeds out died of whatever downed them.
            const auto last = last_wounds_.find(death.victim.seat);
            const bool wounded =
                death.cause != DamageType::out_of_bounds && last != last_wounds_.end();
            ++figures.deaths_by_cause[wounded ? means_of(last->second, content)
                                              : std::string{name_of(death.cause)}];
            ++figures.deaths_by_enemy[culprit_of(death.killer, content)];
        }
    }

    BalanceFigures figures;
    EventCounts counts;
    Score score;
    VariableSamples variables;
    std::uint64_t seed = 0;

private:
    static std::string culprit_of(const Identity& source, const Content& content) {
        return source.team == Team::enemies ? content.agent.name(source.def)
                                            : fmt::format("({})", name_of(source.team));
    }

    static std::string means_of(const Wound& wound, const Content& content) {
        const std::string_view means = name_of(wound.source.means, content);
        // An enemy's harm goes by its projectile, and fire spreads beyond whatever lit it.
        if (wound.source.team == Team::players && wound.type != DamageType::fire && !means.empty())
            return std::string{means};
        return wound.projectile ? content.projectile.name(*wound.projectile)
                                : fmt::format("({})", name_of(wound.type));
    }

    void add(const Wound& wound, const Content& content) {
        if (wound.victim.seat != no_seat) {
            figures.damage_by_enemy[culprit_of(wound.source, content)] += wound.points;
            last_wounds_[wound.victim.seat] = wound;
        } else if (wound.victim.team == Team::enemies && wound.source.team == Team::players) {
            figures.damage_by_weapon[means_of(wound, content)] += wound.points;
            figures.damage_to_enemy[content.agent.name(wound.victim.def)] += wound.points;
        }
    }

    std::map<std::uint8_t, Wound> last_wounds_;
};

void add_run(BalanceFigures& all, const Ledger& run) {
    ++all.runs;
    all.won += run.score.outcome == Outcome::won ? 1 : 0;
    all.lost += run.score.outcome == Outcome::lost ? 1 : 0;
    if (run.score.outcome == Outcome::running) all.stalled_seeds.push_back(run.seed);
    all.restarts += run.score.restarts;
    all.script_errors += run.score.script_errors;
    run.counts.add_to(all.events);
    for_each_field<BalanceFigures>(
        [&]<class Field>(std::string_view /*name*/, Field BalanceFigures::* member) {
            if constexpr (std::same_as<Field, Totals>) {
                for (const auto& [name, amount] : run.figures.*member)
                    (all.*member)[name] += amount;
            }
        });
}

}  // namespace

BalanceFigures run_balance(const std::shared_ptr<const Stage>& stage, const BalancePlan& plan) {
    const auto play = [&](std::size_t index) {
        Ledger ledger;
        MatchSetup setup = plan.setup;
        ledger.seed = setup.seed += index;
        if (!plan.keep_going()) return std::optional<Ledger>{};
        Match match{stage, setup};
        autoplay(match, plan.bots, plan.loadouts, plan.last_tick,
                 [&](std::span<const Command> /*commands*/) {
                     ledger.add(match);
                     plan.watch(match);
                     return plan.keep_going();
                 });
        ledger.score = match.world().score;
        ledger.variables.add(match.world(), match.content());
        return plan.keep_going() ? std::optional{std::move(ledger)} : std::nullopt;
    };

    BalanceFigures figures;
    VariableSamples variables;
    std::vector<double> seconds;
    ThreadPool{plan.jobs}.map_in_order(plan.runs, play, [&](const std::optional<Ledger>& run) {
        if (!run) return;
        add_run(figures, *run);
        variables.add(run->variables);
        if (run->score.outcome == Outcome::won)
            seconds.push_back(static_cast<double>(run->score.ticks) /
                              stage->content.match.tick_rate);
    });
    variables.report(figures);
    figures.stalled = std::ssize(figures.stalled_seeds);
    if (seconds.empty()) return figures;

    std::ranges::sort(seconds);
    figures.win_rate = static_cast<double>(figures.won) / static_cast<double>(figures.runs);
    figures.clear_seconds_mean =
        std::accumulate(seconds.begin(), seconds.end(), 0.0) / static_cast<double>(seconds.size());
    figures.clear_seconds_min = seconds.front();
    figures.clear_seconds_p50 = seconds[(seconds.size() - 1) / 2];
    figures.clear_seconds_max = seconds.back();
    return figures;
}

}  // namespace sortie
