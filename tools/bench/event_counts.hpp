#pragma once

#include <array>
#include <map>
#include <string>

#include "sim/events.hpp"

namespace sortie {

/// How often each kind of event has happened.
class EventCounts {
public:
    void add(const Events& events) {
        auto* count = counts_.data();
        for_each_field<Events>(
            [&](std::string_view /*name*/, auto list) { *count++ += std::ssize(events.*list); });
        for (const Cue& cue : events.cue) ++cues_.at(to_number(cue.kind));
    }

    /// Each kind of cue is counted by itself too, as in "cue.downed".
    void add_to(std::map<std::string, std::int64_t>& named) const {
        const auto* count = counts_.data();
        for_each_field<Events>(
            [&](std::string_view name, auto /*list*/) { named[std::string{name}] += *count++; });
        for (std::size_t kind = 0; kind < cues_.size(); ++kind)
            named["cue." + std::string{enum_names<CueKind>[kind]}] += cues_[kind];
    }

private:
    std::array<std::int64_t, field_count<Events>> counts_{};
    std::array<std::int64_t, enum_names<CueKind>.size()> cues_{};
};

}  // namespace sortie
