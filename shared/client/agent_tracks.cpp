#include "shared/client/agent_tracks.hpp"

#include "shared/core/prefetch.hpp"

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
    const Vec3 before = blends ? sample(track, shown_tick).body.foot : Vec3{};
    samples.push_back(next);
    track.error = {};
    if (blends) {
        const Tick gap = std::min<Tick>(next.tick - last.tick, content_.match.tick_rate);
        const Vec3 offset = before - sample(track, shown_tick).body.foot;
        track.error = {offset, shown_tick, static_cast<double>(gap)};
    }
    // Old samples go half a second's worth at a time, since the rest must then be moved.
    const Ticks second = content_.match.tick_rate;
    if (samples.size() <= most_samples && track.first_tick >= next.tick - 3 * second / 2) return;
    auto kept = samples.size() > most_samples ? samples.begin() + 1 : samples.begin();
    while (samples.end() - kept > 2 && kept[1].tick < next.tick - second) ++kept;
    samples.erase(samples.begin(), kept);
    track.first_tick = samples.front().tick;
}

void AgentTracks::add(Tick tick, const Table<AgentView>& sure, const Table<AgentView>& all,
                      double shown_tick) {
    listed_tick_.reset();
    const std::size_t known = tracks_.size();
    std::size_t next = 0;
    for (const auto& [id, view] : sure) {
        while (next < known && tracks_[next].id < id) ++next;
        Track* track = next < known && tracks_[next].id == id ? &tracks_[next] : nullptr;
        if (track == nullptr) {
            if (tracks_.size() < most_tracks) tracks_.push_back({id, tick, {{tick, view}}});
        } else if (track->out_of_view) {
            *track = {id, tick, {{tick, view}}};
        } else if (track->samples.back().tick < tick) {
            extend(*track, {tick, view}, shown_tick);
        }
    }
    if (tracks_.size() > known) std::ranges::sort(tracks_, {}, &Track::id);
    for (Track& track : tracks_) {
        if (track.gone_at || all.contains(track.id)) continue;
        track.gone_at = tick;
        track.out_of_view = true;
    }
    const Tick horizon = tick - content_.match.tick_rate;
    std::erase_if(tracks_, [&](const Track& track) {
        return track.gone_at.value_or(tick) < horizon && !all.contains(track.id);
    });
}

void AgentTracks::mark_gone(EntityId id, Tick tick) {
    listed_tick_.reset();
    if (const auto found = std::ranges::lower_bound(tracks_, id, {}, &Track::id);
        found != tracks_.end() && found->id == id)
        found->gone_at = std::min(found->gone_at.value_or(tick), tick);
}

SeenAgent AgentTracks::sample(const Track& track, double tick) const {
    const auto& samples = track.samples;
    auto later = std::prev(samples.end());
    while (later != samples.begin() && static_cast<double>(later[-1].tick) > tick) --later;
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
    return {.id = track.id,
            .body = content_.agent[status.def].body.at(position + track.error.at(tick),
                                                       status.looks.stance),
            .velocity = teleported ? Vec3{} : (end - start) * static_cast<float>(rate / span),
            .yaw = turn_between(from.view.yaw, to.view.yaw, std::min(share, 1.0F)),
            .pitch = turn_between(from.view.pitch, to.view.pitch, std::min(share, 1.0F)),
            .status = status,
            .gone = track.gone_at.has_value()};
}

void AgentTracks::list(double tick, std::vector<SeenAgent>& agents) const {
    agents.clear();
    agents.reserve(tracks_.size());
    for (const Track& track : tracks_) {
        if (tick < static_cast<double>(track.first_tick)) continue;
        if (track.gone_at && tick > static_cast<double>(*track.gone_at)) continue;
        agents.push_back(sample(track, tick));
    }
}

void AgentTracks::prefetch(int wave) const {
    if (wave == 0) prefetch_owned(wave, tracks_, listed_);
    constexpr std::size_t most = 128;
    if (wave != 1 || tracks_.size() > most) return;
    // Nearly every question is about the last few samples.
    for (const Track& track : tracks_)
        prefetch_each(
            std::span{track.samples}.last(std::min<std::size_t>(track.samples.size(), 4)));
}

std::vector<SeenAgent> AgentTracks::at(double tick) const {
    std::vector<SeenAgent> agents;
    list(tick, agents);
    return agents;
}

std::span<const SeenAgent> AgentTracks::at_tick(Tick tick) const {
    if (std::exchange(listed_tick_, tick) != tick) list(static_cast<double>(tick), listed_);
    return listed_;
}

}  // namespace sortie
