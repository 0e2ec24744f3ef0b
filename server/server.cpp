#include "server/server.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "server/declined.hpp"
#include "shared/core/error.hpp"
#include "shared/core/text.hpp"

namespace sortie {

using namespace std::chrono_literals;

namespace {

/// Faults are better found now than when the first player comes, or in the middle of a run.
void try_out(const std::shared_ptr<const Stage>& stage, const MatchSetup& setup,
             std::span<const std::string> bot_loadouts) {
    for (const std::string& name : bot_loadouts) stage->content.loadout.require(name, "loadout");
    for (const LevelId level : stage->campaign->levels_from(stage->id)) {
        const Match trial{std::make_shared<Stage>(stage->campaign, level), setup};
    }
}

void require_rate(const Stage& next, const Stage& present) {
    if (next.content.match.tick_rate == present.content.match.tick_rate) return;
    throw InputError{"its tick_rate is {}, and this server ticks at {}",
                     next.content.match.tick_rate.value, present.content.match.tick_rate.value};
}

ListenerOptions with_key(ListenerOptions options, const KeyPair& key) {
    options.key = key;
    return options;
}

std::shared_ptr<ResultOutbox> outbox_for(const ServerOptions& options, const KeyPair& key,
                                         const std::shared_ptr<Journal>& journal) {
    if (!options.result_url) return nullptr;
    return std::make_shared<ResultOutbox>(*options.result_url, key, options.record_folder, journal);
}

constexpr std::string_view not_invited = "the match is for other players";

}  // namespace

Server::Server(std::shared_ptr<const Stage> stage, ServerOptions options, SendDatagram send)
    : stage_(std::move(stage)),
      options_(std::move(options)),
      key_(options_.listener.key ? *options_.listener.key
                                 : KeyPair::generate(options_.listener.random)),
      outbox_(outbox_for(options_, key_, journal_)),
      storage_(options_, journal_, outbox_),
      bans_(options_.bans_file),
      send_(counted(std::move(send))),
      listener_(
          with_key(options_.listener, key_), send_,
          {.admit = [this](SessionId id, const JoinRequest& request) { return admit(id, request); },
           .closed =
               [this](SessionId id, CloseReason reason) {
                   for (Room& room : rooms_) room.release(id, reason, now_);
               }}),
      queries_(options_.listener.random),
      pool_(std::min(options_.threads, options_.matches)) {
    try_out(stage_, options_.setup, options_.bot_loadouts);
    if (!options_.record_folder.empty()) recovery_ = std::make_unique<Recovery>(options_, journal_);
}

template <class... Arguments>
Room& Server::open_room(Arguments&&... arguments) {
    if (rooms_.empty()) on_schedule_ = false;
    return rooms_.emplace_back(++rooms_opened_, std::forward<Arguments>(arguments)...);
}

SendDatagram Server::counted(SendDatagram send) {
    return [this, send = std::move(send)](const Address& to, ByteView datagram) {
        ++datagrams_sent_;
        bytes_sent_ += datagram.size();
        send(to, datagram);
    };
}

void Server::resume(const LoadedGame& game) {
    require_rate(*game.stage, *stage_);
    to_resume_.emplace(game.stage, game.world);
    seating_to_resume_.reset();
}

void Server::replace_stage(std::shared_ptr<const Stage> stage) {
    require_rate(*stage, *stage_);
    MatchSetup setup = options_.setup;
    if (setup.difficulty) {
        const std::string& name = stage_->content.difficulty.name(*setup.difficulty);
        const auto namesake = stage->content.difficulty.find(name);
        if (!namesake)
            throw InputError{"it lacks the difficulty '{}', which this server plays", name};
        setup.difficulty = MaybeId<DifficultyDef>::of(*namesake);
    }
    try_out(stage, setup, options_.bot_loadouts);
    script_log_.forget_errors();
    options_.setup = setup;
    stage_ = std::move(stage);
}

void Server::receive(Time now, const Address& from, ByteView datagram, SendDatagram reply) {
    now_ = now;
    if (reply) reply = counted(std::move(reply));
    ++counters_.datagrams_received;
    counters_.bytes_received += datagram.size();
    if (!Queries::is_query(datagram)) {
        listener_.receive(now, from, datagram, reply);
    } else if (const auto answer =
                   queries_.answer(now, from, datagram, [this] { return listing(); })) {
        ++counters_.queries;
        (reply ? reply : send_)(from, *answer);
    }
}

Listing Server::listing() {
    Listing listing{.name = options_.name,
                    .map = stage_->id ? stage_->content.level.name(*stage_->id) : "custom",
                    .seats = static_cast<std::size_t>(options_.matches) * options_.setup.seats,
                    .locked = !options_.listener.password.empty() || options_.listener.token_key,
                    .rules = {{"rules_version", std::to_string(rules_version)},
                              {"pack_hash", to_hex(stage_->pack.digest)},
                              {"matches", std::to_string(rooms_.size())},
                              {"max_matches", std::to_string(options_.matches)},
                              {"draining", is_draining() ? "1" : "0"}}};
    for (Room& room : rooms_) {
        const World& world = room.match().world();
        listing.bots += std::ranges::count(world.seats.list, Control::autoplay, &Seat::control);
        for (const auto& [id, client] : room.clients()) {
            if (client.seat() == no_seat) continue;
            const Seat& seat = world.seats.list.at(client.seat());
            const std::int64_t kills =
                seat.control == Control::player ? world.roster.players.at(seat.record).kills : 0;
            listing.players.push_back(
                {client.name(), static_cast<std::int32_t>(kills),
                 std::chrono::duration<float>{now_ - client.joined()}.count()});
        }
    }
    return listing;
}

std::optional<Refusal> Server::admit(SessionId id, const JoinRequest& request) {
    if (bans_.covers(request.claims ? request.claims->player_id : "", listener_.find(id)->peer()))
        return Refusal::banned;
    if (request.next_round > 0) return readmit(id, request);
    if (request.spectator) return is_draining() ? Refusal::draining : admit_spectator(id, request);
    const std::optional<Refusal> refusal = admit_player(id, request);
    return refusal == Refusal::full && free_hoarded_seats() ? admit_player(id, request) : refusal;
}

Refusal Server::refuse(Refusal refusal, std::string_view reason) {
    listener_.explain_refusal(std::string{reason});
    return refusal;
}

std::optional<Refusal> Server::readmit(SessionId id, const JoinRequest& request) {
    for (Room& room : rooms_) {
        if (request.spectator && room.name() == request.match) return admit_spectator(id, request);
        const std::optional<std::uint8_t> own = room.seating().seat_of_key(request);
        if (request.spectator || !own) continue;
        // A client that only heard nothing for a while keeps the session that it has.
        if (room.seating()[*own].value_or(Seating::Claim{}).session != 0)
            return refuse(Refusal::token_in_use, "another session holds the seat");
        return seat(room, *own, id, request);
    }
    const std::optional<Address> other =
        recovery_ ? recovery_->find_server(now_, request) : std::nullopt;
    if (!other) return refuse(Refusal::no_such_match, "the server had no seat to give back");
    listener_.refer_to(*other);
    return Refusal::moved;
}

bool Server::free_hoarded_seats() {
    std::vector<Seating*> matches;
    matches.reserve(rooms_.size());
    for (Room& room : rooms_) matches.push_back(&room.seating());
    if (!Seating::free_hoarded_seats(matches, options_.reclaim_time)) return false;
    reap_rooms();
    return true;
}

std::pair<Room*, std::uint8_t> Server::find_own_seat(const JoinRequest& request) {
    std::pair<Room*, std::uint8_t> by_name{nullptr, no_seat};
    for (Room& room : rooms_) {
        if (request.claims && !request.claims->match.empty() && room.name() != request.match &&
            !room.is_waiting())
            continue;
        if (const auto owed = room.seating().seat_owed(request)) return {&room, *owed};
        if (const auto named = room.seating().seat_named(request, now_)) by_name = {&room, *named};
    }
    return by_name;
}

std::optional<Refusal> Server::admit_player(SessionId id, const JoinRequest& request) {
    open_saved_room();
    if (const auto [room, own] = find_own_seat(request); room != nullptr)
        return seat(*room, own, id, request);
    for (Room& room : rooms_) {
        if (room.name() != request.match && (!room.is_waiting() || room.players() > 0)) continue;
        // The players of a match that a backend made were promised their seats.
        if (is_draining() && !room.expects_players(now_)) continue;
        if (!room.invites(request)) return refuse(Refusal::bad_token, not_invited);
        if (const auto free = room.seating().free_seat()) return seat(room, *free, id, request);
        if (!request.match.empty()) return Refusal::full;
    }
    return is_draining() ? Refusal::draining : admit_to_new_match(id, request);
}

std::optional<Refusal> Server::admit_to_new_match(SessionId id, const JoinRequest& request) {
    if (const EndedMatch* ended = ended_.find(request.match); ended != nullptr && ended->request)
        return refuse(Refusal::no_such_match, "that match has ended");
    if (!why_no_room().empty()) return Refusal::full;
    if (const auto refusal = check_loadout(stage_->content, request)) return refusal;
    // A player may come a moment before the word of how their match is to be set up.
    if (options_.on_demand && listener_.postpone()) return Refusal::no_such_match;
    std::optional<Match> match = new_match(options_.setup.seats);
    if (!match)
        return refuse(Refusal::full, "the server could not start a match; its log says why");
    Room& room = options_.on_demand
                     ? open_room(MatchRequest{request.match}, *std::move(match), host_, now_)
                     : open_room(request.match, *std::move(match), host_);
    return seat(room, 0, id, request);
}

std::optional<Refusal> Server::check_loadout(const Content& content, const JoinRequest& request) {
    const std::string& loadout = loadout_of(request);
    if (loadout.empty() || content.loadout.find(loadout)) return std::nullopt;
    journal_->log(LogLevel::warning,
                  fmt::format("refused '{}': the pack has no loadout '{}'", request.name, loadout));
    listener_.explain_refusal(
        fmt::format("the {} names a loadout that the server's pack lacks: '{}'",
                    request.claims ? "join token" : "request", loadout));
    return request.claims ? Refusal::bad_token : Refusal::no_such_loadout;
}

std::optional<Refusal> Server::seat(Room& room, std::uint8_t seat, SessionId id,
                                    const JoinRequest& request) {
    if (const auto refusal = check_loadout(room.match().content(), request)) return refusal;
    close(room, room.seating()[seat].value_or(Seating::Claim{}).session, CloseReason::replaced);
    room.admit(id, *listener_.find(id), request, seat, now_);
    return std::nullopt;
}

std::optional<Refusal> Server::admit_spectator(SessionId id, const JoinRequest& request) {
    const auto room = std::ranges::find(rooms_, request.match, &Room::name);
    if (room == rooms_.end()) return Refusal::no_such_match;
    if (!room->invites(request)) return refuse(Refusal::bad_token, not_invited);
    if (std::cmp_greater_equal(room->spectators(), options_.spectators)) return Refusal::full;
    room->admit(id, *listener_.find(id), request, no_seat, now_);
    return std::nullopt;
}

void Server::note_fault(const std::string& line) {
    ++counters_.match_faults;
    journal_->log(LogLevel::error, line);
    autoplay_rests_until_ = now_ + rest_after_fault;
}

std::optional<Match> Server::try_match(const std::function<Match()>& make) {
    try {
        return make();
    } catch (const InputError& error) {
        note_fault(fmt::format("a match could not be made: {}", error.what()));
        return std::nullopt;
    }
}

std::optional<Match> Server::new_match(std::size_t seats) {
    MatchSetup setup = options_.setup;
    setup.seed += seeds_taken_++;
    setup.seats = static_cast<int>(seats);
    return try_match([&] { return Match{stage_, setup}; });
}

std::optional<Match> Server::next_match(Room& room) {
    if (is_draining() || results_waiting() >= ResultOutbox::most_waiting) return std::nullopt;
    std::optional<MatchRequest> request = room.request();
    if (!request) return new_match(room.seating().size());
    if (!request->restarts) return std::nullopt;
    MatchSetup setup = options_.setup;
    setup.seed = request->seed ? room.match().world().run.seed + 1 : setup.seed + seeds_taken_++;
    request->seed.reset();
    request->seats = static_cast<int>(room.seating().size());
    return try_match([&, &next = *request] { return make_requested_match(next, stage_, setup); });
}

std::string_view Server::why_no_room() const {
    if (is_draining()) return "the server is draining";
    if (std::ssize(rooms_) >= options_.matches)
        return "the server runs as many as --matches allows";
    if (results_waiting() >= ResultOutbox::most_waiting)
        return "too many results wait for the backend at --result-url";
    return "";
}

Room* Server::find_room(std::string_view name) {
    const auto room = std::ranges::find(rooms_, name, &Room::name);
    return name.empty() || room == rooms_.end() ? nullptr : &*room;
}

bool Server::make_match(const MatchRequest& request) {
    if (request.name.empty()) throw InputError{"'name' is missing"};
    const Room* running = find_room(request.name);
    const EndedMatch* ended = ended_.find(request.name);
    if (running != nullptr || (ended != nullptr && ended->request)) {
        if ((running ? running->request() : ended->request) == request) return false;
        throw Declined{Declined::conflict, "another match has the name '{}'", request.name};
    }
    if (!request.players.empty() && !options_.listener.token_key)
        throw InputError{"'players' needs a server with --token-key, as only a token proves an id"};
    MatchSetup setup = options_.setup;
    setup.seed += seeds_taken_;
    Match match = make_requested_match(request, stage_, setup);
    if (!options_.save_file.empty())
        throw Declined{Declined::conflict, "a server with --save runs only its saved game"};
    if (const std::string_view cause = why_no_room(); !cause.empty())
        throw Declined{Declined::unavailable, "no match can start: {}", cause};
    if (!request.seed) ++seeds_taken_;
    const Room& room = open_room(request, std::move(match), host_, now_);
    journal_->log(LogLevel::info,
                  fmt::format("made '{}' as match {}", request.name, room.number()));
    return true;
}

void Server::end_match(Room& room) {
    close_room(room, RoomEnd::request);
    rooms_.remove_if([gone = &room](const Room& other) { return &other == gone; });
}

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
    Room& room = open_room(std::move(recovered), host_, now_);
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

void Server::open_autoplay_room() {
    if (options_.bots == 0 || options_.on_demand) return;
    open_saved_room();
    if (!rooms_.empty() || !why_no_room().empty() || now_ < autoplay_rests_until_) return;
    if (auto match = new_match(options_.setup.seats)) open_room("", *std::move(match), host_);
}

void Server::open_saved_room() {
    if (auto saved = std::exchange(to_resume_, std::nullopt))
        open_room("", *std::move(saved), host_, std::exchange(seating_to_resume_, std::nullopt));
}

void Server::close(Room& room, SessionId id, CloseReason reason) {
    room.release(id, reason, now_);
    listener_.close(id, reason);
}

void Server::close_room(Room& room, RoomEnd cause) {
    const CloseReason reason = cause == RoomEnd::shutdown || (is_draining() && !room.request())
                                   ? CloseReason::shutting_down
                                   : CloseReason::match_ended;
    while (!room.clients().empty()) close(room, room.clients().begin()->first, reason);
    room.finish();
    const bool decided = room.match().world().score.outcome != Outcome::running;
    if ((room.request() || !room.name().empty()) && options_.save_file.empty())
        ended_.add(room, decided && cause != RoomEnd::fault ? RoomEnd::outcome : cause, now_);
}

std::future<bool> Server::change_bans(const std::function<void(Bans&)>& change) {
    change(bans_);
    for (Room& room : rooms_) {
        for (auto client = room.clients().begin(); client != room.clients().end();) {
            const auto& [id, candidate] = *client++;
            if (bans_.covers(candidate.player_id(), candidate.connection().peer()))
                close(room, id, CloseReason::banned);
        }
    }
    if (options_.bans_file.empty()) return {};
    return storage_.keep_bans(bans_.file_text());
}

std::size_t Server::players() const {
    std::size_t count = 0;
    for (const Room& room : rooms_) count += room.players();
    return count;
}

Time Server::update(Time now) {
    now_ = now;
    listener_.update(now);
    ended_.expire(now);
    watch_folder();
    open_autoplay_room();
    if (rooms_.empty()) {
        collect_reports();
        return now + 100ms;
    }
    if (!std::exchange(on_schedule_, true)) {
        schedule_start_ = now;
        ticks_scheduled_ = 0;
    }

    const std::int64_t rate = stage_->content.match.tick_rate;
    const auto due_at = [&](std::int64_t tick) { return schedule_start_ + Time{1s} * tick / rate; };
    const std::int64_t behind = (now - due_at(ticks_scheduled_)) * rate / 1s;
    if (const std::int64_t skipped = behind - most_catch_up; skipped > 0) {
        ticks_scheduled_ += skipped;
        counters_.skipped_ticks += skipped;
        status_.skipped_ticks += skipped;
        journal_->log(LogLevel::warning, fmt::format("fell behind, and skipped {} ticks", skipped));
    }
    while (due_at(ticks_scheduled_) <= now) tick(due_at(++ticks_scheduled_) <= now);
    return due_at(ticks_scheduled_);
}

void Server::tick(bool late) {
    const auto stopwatch = [&] { return options_.stopwatch ? options_.stopwatch() : Time{}; };
    const Time started = stopwatch();
    std::vector<Room*> rooms(rooms_.size());
    std::ranges::transform(rooms_, rooms.begin(), [](Room& room) { return &room; });
    pool_.run(rooms.size(), [&](std::size_t index) { rooms[index]->tick(now_); });
    reap_rooms();
    collect_reports();

    const Time took = stopwatch() - started;
    tick_times_.add(std::chrono::duration<double>{took}.count());
    ++counters_.ticks;
    counters_.late_ticks += late ? 1 : 0;
    status_.late_ticks += late ? 1 : 0;
    status_.tick_microseconds.push_back(static_cast<std::uint32_t>(took.count()));
    if (std::ssize(status_.tick_microseconds) < stage_->content.match.tick_rate) return;
    for (Room& room : rooms_) {
        for (auto& [id, client] : room.clients()) client.send(status_);
    }
    status_ = {};
}

void Server::reap_rooms() {
    for (auto room = rooms_.begin(); room != rooms_.end();)
        room = reap_room(*room) ? std::next(room) : rooms_.erase(room);
}

bool Server::is_deserted(Room& room) const {
    if (room.is_forsaken(now_)) return true;
    const bool kept_for_autoplay =
        options_.bots > 0 && &room == &rooms_.front() && room.name().empty() && !room.request();
    if (kept_for_autoplay || room.expects_players(now_)) return false;
    return options_.save_file.empty() && !room.is_waiting() ? room.seating().empty()
                                                            : room.players() == 0;
}

bool Server::reap_room(Room& room) {
    for (auto client = room.clients().begin(); client != room.clients().end();) {
        const auto& [id, candidate] = *client++;
        if (const auto fault = candidate.fault()) close(room, id, *fault);
    }
    const World& world = room.match().world();
    RoomEnd cause = RoomEnd::outcome;
    if (const std::optional<std::string>& fault = room.fault()) {
        cause = RoomEnd::fault;
        note_fault(fmt::format("match {} with seed {} failed at tick {}: {}", room.number(),
                               world.run.seed, world.now, *fault));
    } else if (is_deserted(room)) {
        cause = RoomEnd::desertion;
        // A run that is being saved waits for its players to come back.
        const bool keeps = room.is_waiting() ||
                           (!options_.save_file.empty() && world.score.outcome == Outcome::running);
        if (keeps) {
            to_resume_ = try_match([&] { return Match{room.match().stage(), world}; });
            seating_to_resume_ = room.seating();
        }
    } else if (!room.is_over()) {
        return true;
    } else if (auto next = next_match(room)) {
        room.restart(*std::move(next));
        return true;
    }
    close_room(room, cause);
    return false;
}

void Server::collect_reports() {
    journal_->collect(options_.log, counters_);
    counters_.datagrams_sent = datagrams_sent_;
    counters_.bytes_sent = bytes_sent_;
}

void Server::drain(Time grace) {
    drain_deadline_ = std::min(drain_deadline_.value_or(Time::max()), now_ + grace);
    const auto seconds = std::chrono::ceil<std::chrono::seconds>(*drain_deadline_ - now_).count();
    journal_->log(LogLevel::info, fmt::format("draining for up to {} s", seconds));
    for (Room& room : rooms_) {
        for (auto& [id, client] : room.clients())
            client.announce(fmt::format("The server stops in {} seconds.", seconds));
    }
}

bool Server::is_drained() const {
    if (!drain_deadline_) return false;
    const auto is_idle = [&](const Room& room) {
        return room.players() == 0 && !room.expects_players(now_);
    };
    return now_ >= *drain_deadline_ || (!handed_over_ && std::ranges::all_of(rooms_, is_idle));
}

void Server::shut_down() {
    for (Room& room : rooms_) close_room(room, RoomEnd::shutdown);
    rooms_.clear();
    storage_.finish();
    collect_reports();
}

}  // namespace sortie
