#include "tools/viewer/host/fates.hpp"

namespace sortie::viewer {

Fates fates_in(const World& world) {
    Fates fates;
    for (std::size_t index = 0; index < std::min(world.seats.list.size(), fates.size()); ++index) {
        const Seat& seat = world.seats.list[index];
        if (const Health* health = world.health.find(seat.agent)) {
            fates[index] = {health->downed() ? Life::down : Life::up, world.now + health->bleeding};
        } else if (seat.out || seat.respawn_in > 0) {
            fates[index] = {seat.out ? Life::out : Life::dead, world.now + seat.respawn_in};
        }
    }
    return fates;
}

void FateTracker::hear(const ReliableEvents& reliable_events, const Round& round) {
    for (const auto& [tick, cue] : reliable_events.cues) {
        if (cue.kind != CueKind::downed) continue;
        for (const RosterEntry& player : round.game().players()) {
            if (player.agent == cue.subject && player.seat < max_seats)
                downed_at_[player.seat] = tick;
        }
    }
    for (const auto& [tick, death] : reliable_events.deaths) {
        const std::uint8_t seat = death.victim.seat;
        if (seat >= max_seats || std::ssize(unjudged_) == max_seats) continue;
        last_death_[seat] = {Life::dead, tick + round.content().match.respawn_delay.ticks};
        unjudged_.push_back({tick, seat});
    }
}

/// Several may die between two snapshots, and the last respawns then go to the first of them.
void FateTracker::judge_losses(const Round& round) {
    if (const std::int32_t left = round.briefing().standing.respawns_left; left > 0) {
        respawns_ = left;
        respawns_seen_at_ = round.snapshot_tick();
    }
    const auto is_shown = [&](const Loss& loss) { return loss.tick <= round.snapshot_tick(); };
    for (const Loss& loss : unjudged_) {
        if (!is_shown(loss) || loss.tick <= respawns_seen_at_) continue;
        if (respawns_ == 0) last_death_[loss.seat].life = Life::out;
        respawns_ = std::max(respawns_ - 1, 0);
    }
    std::erase_if(unjudged_, is_shown);
}

void FateTracker::note(const Round& round) {
    judge_losses(round);
    for (const RosterEntry& player : round.game().players()) {
        if (!player.present || player.seat >= max_seats) continue;
        Fate& fate = fates_[player.seat];
        if (!player.agent) {
            fate = last_death_[player.seat];
            continue;
        }
        fate = {Life::up};
        const AgentView* seen = round.view().agents.find(player.agent);
        if (!seen || !Condition{seen->status.looks.statuses}.has(StandardStatus::downed)) continue;
        const Ticks bleed_out = round.content().agent[seen->status.def].health.bleed_out.ticks;
        const Tick since = downed_at_[player.seat];
        fate = {Life::down, since == 0 ? 0 : since + bleed_out};
    }
}

}  // namespace sortie::viewer
