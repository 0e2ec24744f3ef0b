// How a Server takes up the matches of another, and leaves its own for the next.

#include <fmt/format.h>

#include "server/server.hpp"
#include "shared/core/error.hpp"

namespace sortie {

Vacancies Server::vacancies() const {
    Vacancies open{.campaign = stage_->campaign};
    if (!options_.recover || is_draining()) return open;
    open.count = std::max<std::ptrdiff_t>(options_.matches - std::ssize(rooms_), 0);
    for (const Room& room : rooms_) {
        if (!room.name().empty()) open.names_in_use.insert(room.name());
    }
    return open;
}

void Server::recover() {
    if (!recovery_ || !options_.recover) return;
    recovery_->look(now_, vacancies());
    recovery_->wait();
}

void Server::take_up(RecoveredMatch recovered) {
    const bool complete = recovered.complete;
    const bool keeps_crashing = recovered.keeps_crashing;
    // Another match may have taken its place while it was being rebuilt.
    const bool fits = !is_draining() && std::ssize(rooms_) < options_.matches &&
                      find_room(recovered.room.name) == nullptr;
    Room& room = rooms_.emplace_back(++rooms_opened_, std::move(recovered), host_, now_);
    const World& world = room.match().world();
    ++counters_.matches_recovered;
    journal_->log(LogLevel::info,
                  fmt::format("took up '{}' with seed {} at tick {}, as match {}", room.name(),
                              world.run.seed, world.now, room.number()));
    if (complete) {
        close_room(room, RoomEnd::shutdown);
    } else if (keeps_crashing) {
        ++counters_.recovery_failures;
        journal_->log(
            LogLevel::error,
            fmt::format("match {} is ended, since its server keeps dying", room.number()));
        close_room(room, RoomEnd::crashes);
    } else if (!fits) {
        pass_on(room);
    } else {
        schedule(room);
        return;
    }
    rooms_.pop_back();
}

void Server::watch_folder() {
    if (!recovery_) return;
    // What the last look found comes first, or its room would be promised twice.
    const bool due = recovery_->is_due(now_);
    for (RecoveredMatch& recovered : recovery_->take()) take_up(std::move(recovered));
    if (due) recovery_->look(now_, vacancies());
    if (!handed_over_) return;

    const Time stay = recovery_->knows_other_servers(now_) ? referral_time : wait_for_takers;
    if (!offered_at_ &&
        (!offers_written_.valid() || offers_written_.wait_for(Time{}) == std::future_status::ready))
        offered_at_ = now_;
    if (offered_at_ && now_ >= *offered_at_ + stay) drain_deadline_ = now_;
}

void Server::pass_on(Room& room) {
    scheduler_.remove(room.number());
    if (!room.hand_over()) {
        close_room(room, RoomEnd::shutdown);
        return;
    }
    while (!room.clients().empty())
        close(room, room.clients().begin()->first, CloseReason::handed_over);
}

void Server::hand_over() {
    if (!recovery_ || !options_.save_file.empty())
        throw InputError{"'hand_over' needs a server with --record, and without --save"};
    if (std::exchange(handed_over_, true)) return;
    journal_->log(LogLevel::info, fmt::format("handing {} matches over", rooms_.size()));
    drain_deadline_ = listener_.session_count() > 0 ? now_ + options_.disk_patience : now_;
    for (Room& room : rooms_) pass_on(room);
    rooms_.clear();
    offers_written_ = storage_.barrier();
}

}  // namespace sortie
