#include "shared/client/agent_tracks.hpp"

namespace sortie {
namespace {

constexpr std::size_t most_samples = 64;
constexpr std::size_t most_tracks = 131'072;
constexpr double shortest_guess_seconds = 0.1;
constexpr double longest_guess_seconds = 3;

float turn_between(CoarseAngle from, CoarseAngle to, float share) {
    const CoarseAngle change{static_cast<std::int8_t>(to.raw - from.raw)};
    return static_cast<float>(from.degrees() + change.degrees() * share);
}

}  // namespace

Vec3 AgentTracks::Error::at(double tick) const {
    if (tick >= since + ticks) return {};
    return offset * static_cast<float>(1 - std::max(tick - since, 0.0) / std::max(ticks, 1.0));
}

void AgentTracks::extend(Track& track, const Sample& next, double shown_tick) const {
    std::vector<Sample>& samples = track.samples;
    const Sample last = samples.back();
    const bool guessing = shown_tick > static_cast<double>(last.tick) ||
                          shown_tick < track.error.since + track.error.ticks;
    const bool blends =
        guessing && last.view.status.looks.teleports == next.view.status.looks.teleports;
    const Vec3 before = blends ? sample({}, track, shown_tick).body.foot : Vec3{};
    samples.push_back(next);
    track.error = {};
    if (blends) {
        const Tick gap = std::min<Tick>(next.tick - last.tick, content_.match.tick_rate);
        const Vec3 offset = before - sample({}, track, shown_tick).body.foot;
        track.error = {offset, shown_tick, static_cast<double>(gap)};
    }
    const Tick horizon = next.tick - content_.match.tick_rate;
    while (samples.size() > most_samples || (samples.size() > 2 && samples[1].tick < horizon))
        samples.erase(samples.begin());
}

void AgentTracks::add(Tick tick, const Table<AgentView>& sure, const Table<AgentView>& all,
                      double shown_tick) {
    const Tick horizon = tick - content_.match.tick_rate;
    for (const auto& [id, view] : sure) {
        if (tracks_.size() >= most_tracks && !tracks_.contains(id)) continue;
        Track& track = tracks_[id];
        if (track.samples.empty() || track.out_of_view) {
            track = {.samples = {{tick, view}}};
        } else if (track.samples.back().tick < tick) {
            extend(track, {tick, view}, shown_tick);
        }
    }
    for (auto& [id, track] : tracks_) {
        if (track.gone_at || all.contains(id)) continue;
        track.gone_at = tick;
        track.out_of_view = true;
    }
    std::erase_if(tracks_, [&](const auto& entry) {
        return entry.second.gone_at.value_or(tick) < horizon && !all.contains(entry.first);
    });
}

void AgentTracks::mark_gone(EntityId id, Tick tick) {
    if (const auto found = tracks_.find(id); found != tracks_.end())
        found->second.gone_at = std::min(found->second.gone_at.value_or(tick), tick);
}

SeenAgent AgentTracks::sample(EntityId id, const Track& track, double tick) const {
    const auto& samples = track.samples;
    auto later = std::ranges::partition_point(
        samples, [&](const Sample& sample) { return static_cast<double>(sample.tick) <= tick; });
    if (later == samples.end()) --later;
    const Sample& from = later == samples.begin() ? *later : *std::prev(later);
    const Sample& to = *later;

    const double rate = content_.match.tick_rate;
    const auto span = static_cast<double>(std::max<Tick>(to.tick - from.tick, 1));
    const auto share_after_guessing = [&](double longest) {
        return static_cast<float>(std::min(tick - static_cast<double>(from.tick), span + longest) /
                                  span);
    };
    const double briefly = shortest_guess_seconds * rate;
    const float share =
        share_after_guessing(std::clamp(1.25 * span, briefly, longest_guess_seconds * rate));
    const Vec3 end = to.view.position.value();
    const bool teleported = from.view.status.looks.teleports != to.view.status.looks.teleports;
    const Vec3 start = teleported && share > 0 ? end : from.view.position.value();
    Vec3 position = lerp(start, end, share);
    // A jump or a fall does not go on as it began.
    if (from.view.status.airborne || to.view.status.airborne)
        position.y = lerp(start, end, share_after_guessing(briefly)).y;

    const AgentStatus& status = share < 1 ? from.view.status : to.view.status;
    return {.id = id,
            .body = content_.agent[status.def].body.at(position + track.error.at(tick),
                                                       status.looks.stance),
            .velocity = teleported ? Vec3{} : (end - start) * static_cast<float>(rate / span),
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
