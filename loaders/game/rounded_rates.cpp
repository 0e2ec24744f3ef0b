#include "loaders/game/rounded_rates.hpp"

#include <cmath>
#include <set>

#include <fmt/format.h>

#include "shared/content/read_definitions.hpp"
#include "shared/rules/ai/trees/tree.hpp"

namespace sortie {
namespace {

/// The time from one repeat to the next, as it was written and as it runs.
struct Period {
    double seconds = 0;
    Ticks ticks = 0;

    template <class... Parts>
    static Period of(const Parts&... parts) {
        return {(0.0 + ... + parts.seconds), (0 + ... + parts.ticks)};
    }
};

class RateCheck {
public:
    RateCheck(const GameSource& source, const Content& content)
        : source_(source), content_(content) {}

    void run() {
        each("weapon", content_.weapon, [this](const WeaponDef& weapon) { check_weapon(weapon); });
        each("pattern", content_.pattern,
             [this](const PatternDef& pattern) { check_pattern(pattern); });
        each("agent", content_.agent, [this](const AgentDef& agent) { check_agent(agent); });
        each("fire", content_.fire, [this](const FireDef& fire) {
            check("'pulse_interval'", Period::of(fire.pulse_interval));
        });
        each("ability", content_.ability, [this](const AbilityDef& ability) {
            check("'tell' + 'recovery' + 'cooldown'",
                  Period::of(ability.tell, ability.recovery, ability.cooldown));
        });
        each("usable", content_.usable, [this](const UsableDef& usable) {
            check("'hold' + 'cooldown'", Period::of(usable.hold, usable.cooldown));
        });
        each("encounter", content_.encounter, [this](const EncounterDef& encounter) {
            check("'wave_delay'", Period::of(encounter.wave_delay));
        });
        subject_ = "[adaptation]";
        check("'interval'", Period::of(content_.adaptation.interval));
        for (const AgentDef& agent : content_.agent.definitions)
            check_tree(*agent.brain.compiled.value);
    }

private:
    template <class Def, class Visit>
    void each(std::string_view kind, const Catalogue<Def>& catalogue, const Visit& visit) {
        for (std::size_t i = 0; i < catalogue.names.size(); ++i) {
            subject_ = fmt::format("{} '{}'", kind, catalogue.names[i]);
            visit(catalogue.definitions[i]);
        }
    }

    void check(std::string_view keys, Period period) const {
        // The margin keeps a change of exactly a tenth from depending on how a float was rounded.
        constexpr double tolerance = 0.1 + 1e-6;
        if (period.ticks == 0) return;
        const double tick_rate = content_.match.tick_rate.value;
        const double rate = tick_rate / period.ticks;
        if (std::abs(rate * period.seconds - 1) <= tolerance) return;
        source_.warn(
            fmt::format("{}: {} is {:.3g} s, which is rounded to {} tick{}, so it comes {:.3g} "
                        "times a second and not {:.3g}; "
                        "give multiples of {:.3g} s, or change 'tick_rate'",
                        subject_, keys, period.seconds, period.ticks, period.ticks == 1 ? "" : "s",
                        rate, 1 / period.seconds, 1 / tick_rate));
    }

    void check_melee(const std::optional<MeleeDef>& melee) const {
        if (!melee) return;
        check("the melee's 'wind_up' + 'active' + 'recovery'",
              Period::of(melee->wind_up, melee->active, melee->recovery));
    }

    void check_weapon(const WeaponDef& weapon) const {
        check("'interval'", Period::of(weapon.interval));
        // With one round in the magazine, reloading sets the rate of fire.
        if (weapon.magazine.value == 1 && weapon.reload_time.seconds > weapon.interval.seconds)
            check("'reload_time'", Period::of(weapon.reload_time));
        check_melee(weapon.melee);
    }

    void check_pattern(const PatternDef& pattern) const {
        if (pattern.steps.empty()) return;
        Period burst;
        for (const PatternStep& step : std::span{pattern.steps}.subspan(1))
            burst = Period::of(burst, step.delay);
        check("the sum of its later steps' 'delay'", burst);
        if (pattern.rounds.value > 1)
            check("'rest' + its steps' 'delay'",
                  Period::of(pattern.rest, pattern.steps[0].delay, burst));
    }

    void check_agent(const AgentDef& agent) const {
        check("'senses.interval'", Period::of(agent.senses.interval));
        check("'brain.strafe_time'", Period::of(agent.brain.strafe_time));
        check("'dash.duration' + 'dash.cooldown'",
              Period::of(agent.dash.duration, agent.dash.cooldown));
        check_melee(agent.melee);
    }

    void check_tree(const Tree& tree) {
        for (std::size_t index = 0; index < tree.nodes.size(); ++index) {
            const TreeNode& node = tree.nodes[index];
            if (node.kind != NodeKind::service) continue;
            subject_ = fmt::format("{}:{}", tree.labels[index].file, tree.labels[index].line);
            if (!checked_nodes_.insert(subject_).second) continue;
            // A time from the blackboard has no literal, and so counts as zero.
            Seconds<0, 1e6> time{node.arguments[0].literal.number / 1000};
            convert_seconds(time, content_.match.tick_rate.value);
            check("the Service's 'msec'", Period::of(time));
        }
    }

    const GameSource& source_;
    const Content& content_;
    std::string subject_;
    std::set<std::string> checked_nodes_;
};

}  // namespace

void warn_of_rounded_rates(const GameSource& source, const Content& content) {
    RateCheck{source, content}.run();
}

}  // namespace sortie
