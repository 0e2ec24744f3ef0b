#include "shared/client/agent_tracks.hpp"

namespace sortie {
namespace {

constexpr std::size_t most_samples = 64;
constexpr std::size_t most_tracks = 131'072;
constexpr double longest_guess_seconds = 0.1;

float turn_between(CoarseAngle from, CoarseAngle to, float share) {
    const CoarseAngle change{static_cast<std::int8_t>(to.raw - from.raw)};
    return static_cast<float>(from.degrees() + change.degrees() * share);
}

}  // namespace

void AgentTracks::add(Tick tick, const Table<AgentView>& sure, const Table<AgentView>& all) {
    const Tick horizon = tick - content_.match.tick_rate;
    for (const auto& [id, view] : sure) {
        if (tracks_.size() >= most_tracks && !tracks_.contains(id)) continue;
        std::deque<Sample>& samples = tracks_[id].samples;
        if (!samples.empty() && samples.back().tick >= tick) continue;
        samples.push_back({tick, view});
        while (samples.size() > most_samples || (samples.size() > 2 && samples[1].tick < horizon)) {
            samples.pop_front();
        }
    }
    for (auto& [id, track] : tracks_) {
        if (!track.gone_at && !all.contains(id)) track.gone_at = tick;
    }
    std::erase_if(tracks_, [&](const auto& entry) {
        return entry.second.gone_at.value_or(tick) < horizon && !all.contains(entry.first);
    });
}

void AgentTracks::mark_gone(EntityId id, Tick tick) {
    if (const auto found = tracks_.find(id); found != tracks_.end()) found->second.gone_at = tick;
}

SeenAgent AgentTracks::sample(EntityId id, const Track& track, double tick) const {
    const auto& samples = track.samples;
    auto later = std::ranges::find_if(
        samples, [&](const Sample& sample) { return static_cast<double>(sample.tick) > tick; });
    if (later == samples.end()) --later;
    const Sample& from = later == samples.begin() ? *later : *std::prev(later);
    const Sample& to = *later;

    const double rate = content_.match.tick_rate;
    const auto span = static_cast<double>(std::max<Tick>(to.tick - from.tick, 1));
    const double into =
        std::min(tick - static_cast<double>(from.tick), span + longest_guess_seconds * rate);
    const auto share = static_cast<float>(into / span);
    const Vec3 start = from.view.position.value();
    const Vec3 end = to.view.position.value();
    const AgentStatus& status = share < 1 ? from.view.status : to.view.status;
    return {
        .id = id,
        .body = content_.agent[status.def].body.at(lerp(start, end, share), status.looks.stance),
        .velocity = (end - start) * static_cast<float>(rate / span),
        .yaw = turn_between(from.view.yaw, to.view.yaw, std::min(share, 1.0F)),
        .pitch = turn_between(from.view.pitch, to.view.pitch, std::min(share, 1.0F)),
        .status = status,
        .gone = track.gone_at.has_value()};
}

std::vector<SeenAgent> AgentTracks::at(double tick) const {
    std::vector<SeenAgent> agents;
    agents.reserve(tracks_.size());
    for (const auto& [id, track] : tracks_) {
        if (tick < static_cast<double>(track.samples.front().tick)) continue;
        if (track.gone_at && tick > static_cast<double>(*track.gone_at)) continue;
        agents.push_back(sample(id, track, tick));
    }
    return agents;
}

}  // namespace sortie
