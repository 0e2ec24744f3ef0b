#include "tools/loadtest/load_plan.hpp"

#include <algorithm>
#include <cmath>

#include "shared/core/error.hpp"
#include "shared/core/number_within.hpp"
#include "shared/core/text.hpp"
#include "tools/bots/timing.hpp"

namespace sortie {

using namespace std::chrono_literals;

LoadStage LoadStage::parse(std::string_view text) {
    const std::size_t colon = std::min(text.find(':'), text.size());
    const auto bots = number_within(text.substr(0, colon), 0, max_load_test_bots);
    const auto seconds = number_within(text.substr(std::min(colon + 1, text.size())), 0.0, 1e7);
    if (!bots || !seconds)
        throw InputError{
            "--stage must be BOTS:SECONDS, with at most {} bots, as in 50:30; not '{}'",
            max_load_test_bots, text};
    return {*bots, std::chrono::round<Time>(std::chrono::duration<double>{*seconds})};
}

WeightedName WeightedName::parse(std::string_view flag, std::string_view text) {
    const std::string_view name = text.substr(0, text.find(':'));
    if (name.empty()) throw InputError{"{} must be NAME or NAME:WEIGHT, not '{}'", flag, text};
    const auto weight = name == text ? 1 : number_within(text.substr(name.size() + 1), 1, 100);
    if (!weight)
        throw InputError{"the weight in {} '{}' must be a whole number from 1 to 100", flag, text};
    return {std::string{name}, *weight};
}

std::vector<LinkProfile> parse_link_profile(std::string_view text) {
    constexpr std::array<std::string_view, 5> names{"lan", "broadband", "wifi", "mobile", "awful"};
    const std::array<LinkProfile, names.size()> profiles{
        {{},
         {.delay = 15ms, .jitter = 2ms, .loss = 0.001F},
         {.delay = 30ms, .jitter = 10ms, .loss = 0.01F},
         {.delay = 60ms, .jitter = 20ms, .loss = 0.02F},
         {.delay = 125ms, .jitter = 40ms, .loss = 0.08F}}};
    const auto [name, weight] = WeightedName::parse("--link", text);
    const auto* found = std::ranges::find(names, name);
    if (found == names.end())
        throw InputError{"there is no --link '{}'; {}", name, suggest(name, names)};
    std::vector entries(static_cast<std::size_t>(weight), profiles.at(found - names.begin()));
    return entries;
}

Time LoadPlan::whole_duration() const {
    Time whole = duration;
    for (const LoadStage& stage : stages) whole += stage.duration;
    return whole;
}

int LoadPlan::most_bots() const {
    int most = bots;
    for (const LoadStage& stage : stages) most = std::max(most, stage.bots);
    return most;
}

int LoadPlan::bots_at(Time played) const {
    int count = bots;
    played -= duration;
    for (const LoadStage& stage : stages) {
        if (played < Time{}) break;
        if (played < stage.duration)
            return count +
                   static_cast<int>(std::lround((stage.bots - count) * (played / one_second) /
                                                (stage.duration / one_second)));
        played -= stage.duration;
        count = stage.bots;
    }
    return count;
}

}  // namespace sortie
