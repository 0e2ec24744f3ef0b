// How a Room runs its ticks, and tells its clients of them.

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "server/room.hpp"
#include "sim/mode/waypoint.hpp"
#include "sim/reliable_events.hpp"
#include "sim/replication.hpp"

namespace sortie {

using namespace std::chrono_literals;

Scheduler::TurnResult Room::take_turn(const Clock& clock, const Scheduler::Usage& usage) {
    auto held = lock();
    const Time began = clock();
    if (!usage.heavy) prefetch_deeply(*this, 4);
    LoadMeter::Turn turn{.skipped = clock_.skip_lost_time(began, planned_ticks_),
                         .heavy = usage.heavy};
    turn.late = began >= clock_.due(planned_ticks_ + 1);
    Time now = began;
    try {
        if (seating_changed_) keep_state();
        if (!fault_) serve_clients(now);
        for (; turn.ticks < planned_ticks_ && !fault_; ++turn.ticks) {
            clock_.advance();
            now = run_tick(now, clock, held);
        }
    } catch (const std::exception& error) {
        if (!held) held.lock();
        fault_ = error.what();
    }
    turn.took = clock() - began;
    report_status(turn, now);
    needs_attention_ = fault_ || is_over() || std::ranges::any_of(clients_, [](const auto& client) {
                           return client.second.fault().has_value();
                       });
    if (fault_) return {};
    planned_ticks_ = ticks_in_next_turn(usage);
    return {clock_.due(planned_ticks_), clock_.length_of(turn.ticks)};
}

void Room::prefetch(int wave) const {
    prefetch_owned(wave, game_);
    if (wave > 0) prefetch_owned(wave - 1, view_, view_changes_, seat_facts_);
    constexpr std::size_t most_clients = 8;
    if (clients_.size() > most_clients) return;
    for (const auto& [id, client] : clients_) prefetch_list(wave, std::span{&client, 1});
}

/// Nothing leaves a room between two frames, so the ticks of a frame wait for the last of them, and
/// run together while the match is in the cache.
int Room::ticks_in_next_turn(const Scheduler::Usage& usage) const {
    // Costly ticks would hold their frame up, and gain little.
    constexpr double costly_share = 0.06;
    const auto is_loading = [](const auto& client) { return !client.second.ready(); };
    if (usage.share > costly_share || pacing_.percent() < 100 ||
        std::ranges::any_of(clients_, is_loading))
        return 1;
    const World& world = game_->match().world();
    const auto until_frame =
        static_cast<int>(snapshot_interval_ - (world.now - world.run.began) % snapshot_interval_);
    return std::clamp(until_frame, 1, std::max(tick_rate_ / 20, 1));
}

void Room::serve_clients(Time now) {
    share_downloads();
    for (auto& [id, client] : clients_) {
        client.tick(now);
        if (clock_.pace_percent() < 100) client.drop_stale_inputs();
    }
    relay_chat(now);
}

/// However many downloads there are in all the rooms, they share a bounded part of each tick.
void Room::share_downloads() {
    constexpr std::size_t packets_per_tick = 256;
    const auto own = static_cast<std::size_t>(std::ranges::count_if(
        clients_, [](const auto& client) { return client.second.is_downloading(); }));
    if (own == 0 && downloads_ == 0) return;
    const std::size_t all = host_.downloads += own - std::exchange(downloads_, own);
    for (auto& [id, client] : clients_)
        client.share_downloads(
            std::max<std::size_t>(packets_per_tick / std::max<std::size_t>(all, 1), 2));
}

void Room::relay_chat(Time now) {
    const auto relay = [&](const message::Chat& chat) {
        const bool by_player = chat.seat != no_seat;
        Allowance& used = by_player ? players_chat_ : spectators_chat_;
        if (!used.allows(now, chat_limit)) {
            host_.journal.count(&ServerCounters::dropped_messages);
            return;
        }
        used.charge(now, chat_limit);
        for (auto& [id, client] : clients_) {
            // A spectator sees the whole match, and must not tell the players of it.
            if (by_player || client.seat() == no_seat) client.send(chat);
        }
    };
    for (auto& [id, speaker] : clients_) std::ranges::for_each(speaker.take_chat(), relay);
}

/// Returns the time after the step.
Time Room::run_tick(Time now, const Clock& clock, std::unique_lock<std::recursive_mutex>& held) {
    if (is_over() || must_wait(now) || !pacing_.take_turn()) return now;
    for (std::size_t seat = 0; seat < seating_.size(); ++seat)
        command_seat(static_cast<std::uint8_t>(seat), now);
    std::swap(commands_, stepping_);
    commands_.clear();
    held.unlock();
    game_->step(stepping_);
    held.lock();

    // What is sent now must carry the time at which it leaves.
    now = clock();
    for (auto& [id, client] : clients_) client.set_time(now);
    note_world();
    tell_step(now);
    if (host_.options.after_step) host_.options.after_step(match());
    return now;
}

void Room::tell_step(Time now) {
    const World& world = match().world();
    const Events& events = match().events();
    pacing_.note_step(events, content().match);
    if (world.score.outcome != Outcome::running) ++since_outcome_;
    host_.script_log.note(events, number_, world.now, now);
    // These go at once, before a new round begins or a seat changes hands.
    for (const GameMessage& sent : events.server_message) {
        for (auto& [id, client] : clients_) client.send(sent);
    }
    for (auto& [id, client] : clients_) client.note_wounds(events.wound);
    add_reliable_events(reliable_events_, events, world.now);
    if (!events.scene_change.empty()) {
        change_scene();
    } else if ((world.now - world.run.began) % snapshot_interval_ == 0) {
        broadcast();
    }
}

void Room::broadcast() {
    ReliableEvents events = std::exchange(reliable_events_, {});
    if (clients_.empty()) return;

    const World& world = match().world();
    fill_view(view_, world, match().content());
    view_changes_.update(view_);
    game_entries_.refresh(world, match().content());
    const auto catch_up = [&] {
        ReliableEvents missed = catch_up_events(world);
        // Whoever comes late is told of the same ending as the others were.
        for (Timed<Outcome>& ending : missed.endings) ending.tick -= since_outcome_ - 1;
        return missed;
    };
    EventFrame frame{world.now, std::move(events), view_, match().content(), catch_up};
    const MatchStatus status = match_status_of(world, *match().stage());
    for (auto& [id, client] : clients_) {
        OwnState own = own_state(world, client.seat());
        own.pace_percent =
            static_cast<std::uint8_t>(pacing_.percent() * clock_.pace_percent() / 100);
        own.briefing = status;
        const Seat* seat = client.seat() == no_seat ? nullptr : &world.seats.list.at(client.seat());
        const bool plays = seat != nullptr && seat->control == Control::player;
        client.send_frame(frame, view_changes_, game_entries_, own,
                          plays ? world.roster.key_of(seat->record) : 0);
    }
}

void Room::report_status(const LoadMeter::Turn& turn, Time now) {
    host_.load.add(turn);
    if (turn.skipped > 0 && now >= next_warning_) {
        next_warning_ = now + 10s;
        host_.journal.log(
            LogLevel::warning,
            fmt::format("match {} fell behind, and skipped {} ticks", number_, turn.skipped));
    }
    status_.skipped_ticks += turn.skipped;
    status_.late_ticks += turn.late ? turn.ticks : 0;
    status_.tick_microseconds.insert(
        status_.tick_microseconds.end(), turn.ticks,
        static_cast<std::uint32_t>(turn.took.count() / std::max(turn.ticks, 1)));
    if (std::ssize(status_.tick_microseconds) < tick_rate_) return;
    for (auto& [id, client] : clients_) client.send(status_);
    status_ = {};
}

}  // namespace sortie
