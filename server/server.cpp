#include "server/server.hpp"

#include <fmt/core.h>

#include "server/replay_file.hpp"

namespace sortie {

using namespace std::chrono_literals;

Server::Server(std::shared_ptr<const Stage> stage, ServerOptions options, SendDatagram send)
    : stage_(std::move(stage)),
      options_(std::move(options)),
      listener_(
          options_.listener, std::move(send),
          {.admit = [this](SessionId id, const JoinRequest& request) { return admit(id, request); },
           .closed =
               [this](SessionId id, CloseReason reason) {
                   for (Room& room : rooms_) room.release(id, reason, now_);
               }}) {
    // Faults are better found now than when the first player comes.
    const Match trial{stage_, options_.setup};
    if (!options_.record_folder.empty()) prepare_replay_folder(options_.record_folder);
}

void Server::receive(Time now, const Address& from, ByteView datagram) {
    now_ = now;
    listener_.receive(now, from, datagram);
}

std::optional<Refusal> Server::admit(SessionId id, const JoinRequest& request) {
    if (request.spectator) return admit_spectator(id, request);
    const auto seat_in = [&](Room& room, std::uint8_t seat) {
        room.admit(id, *listener_.find(id), request, seat, now_);
        return std::nullopt;
    };
    for (Room& room : rooms_) {
        if (request.claims && !request.claims->match.empty() && room.name() != request.match)
            continue;
        const std::optional<std::uint8_t> seat = room.seating().seat_owed(request);
        if (!seat) continue;
        close(room, room.seating()[*seat].value_or(Seating::Claim{}).session,
              CloseReason::replaced);
        return seat_in(room, *seat);
    }
    for (Room& room : rooms_) {
        if (room.name() != request.match) continue;
        if (const auto seat = room.seating().free_seat()) return seat_in(room, *seat);
        if (!request.match.empty()) return Refusal::full;
    }
    if (std::ssize(rooms_) >= options_.matches) return Refusal::full;
    return seat_in(open_room(request.match), 0);
}

std::optional<Refusal> Server::admit_spectator(SessionId id, const JoinRequest& request) {
    const auto room = std::ranges::find(rooms_, request.match, &Room::name);
    if (room == rooms_.end()) return Refusal::no_such_match;
    if (std::cmp_greater_equal(room->spectators(), options_.spectators)) return Refusal::full;
    room->admit(id, *listener_.find(id), request, no_seat, now_);
    return std::nullopt;
}

Room& Server::open_room(const std::string& name) {
    if (rooms_.empty()) {
        schedule_start_ = now_;
        ticks_scheduled_ = 0;
    }
    return rooms_.emplace_back(name, stage_, options_, counters_);
}

void Server::close(Room& room, SessionId id, CloseReason reason) {
    room.release(id, reason, now_);
    listener_.close(id, reason);
}

void Server::close_room(Room& room, CloseReason reason) {
    while (!room.guests().empty()) close(room, room.guests().begin()->first, reason);
    room.finish();
}

Time Server::update(Time now) {
    now_ = now;
    listener_.update(now);
    if (rooms_.empty() && options_.bots > 0) open_room("");
    if (rooms_.empty()) return now + 100ms;

    const std::int64_t rate = stage_->content.match.tick_rate;
    const auto due_at = [&](std::int64_t tick) { return schedule_start_ + Time{1s} * tick / rate; };
    const std::int64_t behind = (now - due_at(ticks_scheduled_)) * rate / 1s;
    if (const std::int64_t skipped = behind - most_catch_up; skipped > 0) {
        ticks_scheduled_ += skipped;
        counters_.skipped_ticks += skipped;
        status_.skipped_ticks += skipped;
        options_.log(LogLevel::warning, fmt::format("fell behind, and skipped {} ticks", skipped));
    }
    while (due_at(ticks_scheduled_) <= now) tick(due_at(++ticks_scheduled_) <= now);
    return due_at(ticks_scheduled_);
}

void Server::tick(bool late) {
    const auto stopwatch = [&] { return options_.stopwatch ? options_.stopwatch() : Time{}; };
    const Time started = stopwatch();
    for (Room& room : rooms_) room.tick(now_);
    sweep();

    ++counters_.ticks;
    counters_.late_ticks += late ? 1 : 0;
    status_.late_ticks += late ? 1 : 0;
    status_.tick_microseconds.push_back(
        static_cast<std::uint32_t>((stopwatch() - started).count()));
    if (std::ssize(status_.tick_microseconds) < stage_->content.match.tick_rate) return;
    for (Room& room : rooms_) {
        for (auto& [id, guest] : room.guests()) guest.send(status_);
    }
    status_ = {};
}

/// Closes the sessions that are at fault, and the rooms that no one has a claim to.
void Server::sweep() {
    for (auto room = rooms_.begin(); room != rooms_.end();) {
        for (auto guest = room->guests().begin(); guest != room->guests().end();) {
            const auto& [id, candidate] = *guest++;
            if (const auto fault = candidate.fault()) close(*room, id, *fault);
        }
        const bool kept_for_autoplay =
            options_.bots > 0 && room == rooms_.begin() && room->name().empty();
        if (kept_for_autoplay || !room->seating().empty()) {
            ++room;
            continue;
        }
        close_room(*room, CloseReason::match_ended);
        room = rooms_.erase(room);
    }
}

void Server::shut_down() {
    for (Room& room : rooms_) close_room(room, CloseReason::shutting_down);
    rooms_.clear();
}

}  // namespace sortie
