#include "server/server.hpp"

#include <algorithm>
#include <thread>

#include <fmt/format.h>

#include "server/declined.hpp"
#include "shared/core/error.hpp"
#include "shared/core/text.hpp"
#include "shared/net/transport/envelope.hpp"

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

ListenerOptions for_rooms(ListenerOptions options, const KeyPair& key) {
    options.key = key;
    options.serves_sessions = false;
    return options;
}

std::shared_ptr<ResultOutbox> outbox_for(const ServerOptions& options, const KeyPair& key,
                                         const std::shared_ptr<Journal>& journal) {
    if (!options.result_url) return nullptr;
    return std::make_shared<ResultOutbox>(*options.result_url, key, options.record_folder, journal);
}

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
      listener_(for_rooms(options_.listener, key_), send_,
                {.admit = [this](SessionId id,
                                 const JoinRequest& request) { return admit(id, request); }}),
      queries_(options_.listener.random) {
    try_out(stage_, options_.setup, options_.bot_loadouts);
    if (!options_.record_folder.empty()) recovery_ = std::make_unique<Recovery>(options_, journal_);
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

void Server::start_threads(Clock clock) {
    scheduler_.start(std::min(options_.threads, options_.matches), std::move(clock));
}

bool Server::deliver(Time now, const Address& from, ByteView datagram) {
    // A close frees a seat and a token, which its client may ask for again before the next turn.
    if (datagram.size() == close_packet_bytes) return false;
    const PacketRouter::Routing routing = router_.route(now, from, datagram);
    if (routing == PacketRouter::Routing::no_session) return false;
    if (routing == PacketRouter::Routing::dropped)
        journal_->count(&ServerCounters::packets_over_limit);
    ++datagrams_received_;
    bytes_received_ += datagram.size();
    return true;
}

void Server::take_farewell(SessionId id) {
    for (Room& room : rooms_) {
        const auto client = room.clients().find(id);
        if (client == room.clients().end()) continue;
        const auto held = room.lock();
        client->second.read_packets();
        if (const auto fault = client->second.fault()) close(room, id, *fault);
        return;
    }
}

void Server::receive(Time now, const Address& from, ByteView datagram, SendDatagram reply) {
    now_ = now;
    if (deliver(now, from, datagram)) return;
    ++datagrams_received_;
    bytes_received_ += datagram.size();
    if (router_.route(now, from, datagram) != PacketRouter::Routing::no_session) {
        take_farewell(Envelope::of(datagram).value_or(Envelope{}).session);
        return;
    }
    if (reply) reply = counted(std::move(reply));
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
        const auto held = room.lock();
        listing.bots +=
            std::ranges::count(room.seat_facts(), Control::autoplay, &Room::SeatFacts::control);
        for (const auto& [id, client] : room.clients()) {
            if (client.seat() == no_seat) continue;
            const std::int64_t kills = room.seat_facts().at(client.seat()).kills;
            listing.players.push_back(
                {client.name(), static_cast<std::int32_t>(kills),
                 std::chrono::duration<float>{now_ - client.joined()}.count()});
        }
    }
    return listing;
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
    if (load_.is_overloaded()) return "the server is overloaded";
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
    if (!options_.save_file.empty())
        throw Declined{Declined::conflict, "a server with --save runs only its saved game"};
    if (const std::string_view cause = why_no_room(); !cause.empty())
        throw Declined{Declined::unavailable, "no match can start: {}", cause};
    MatchSetup setup = options_.setup;
    setup.seed += seeds_taken_;
    Match match = make_requested_match(request, stage_, setup);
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

void Server::schedule(Room& room) {
    // The golden ratio spreads any number of rooms' frames evenly over the time between two.
    constexpr Time spread = 50ms;
    constexpr Time step{30'902};
    const Time start =
        now_ +
        (rooms_.size() > 1 ? step * static_cast<std::int64_t>(room.number()) % spread : Time{});
    room.start_clock(start);
    scheduler_.add(room.number(), start,
                   [&room](const Clock& clock, const Scheduler::Usage& usage) {
                       return room.take_turn(clock, usage);
                   });
}

void Server::close(Room& room, SessionId id, CloseReason reason) {
    room.release(id, reason, now_);
    router_.remove(id);
    listener_.close(id, reason);
}

void Server::close_room(Room& room, RoomEnd cause) {
    scheduler_.remove(room.number());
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
        const auto held = room.lock();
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
    const Time next_turn = scheduler_.run_due(now);
    reap_rooms();
    collect_reports();
    return std::min(next_turn, now + (rooms_.empty() ? 2 : 1) * update_interval);
}

void Server::reap_rooms() {
    for (auto room = rooms_.begin(); room != rooms_.end();)
        room = !room->needs_attention() || reap_room(*room) ? std::next(room) : rooms_.erase(room);
}

bool Server::is_deserted(Room& room) const {
    const auto held = room.lock();
    if (room.is_forsaken(now_)) return true;
    const bool kept_for_autoplay =
        options_.bots > 0 && &room == &rooms_.front() && room.name().empty() && !room.request();
    if (kept_for_autoplay || room.expects_players(now_)) return false;
    return options_.save_file.empty() && !room.is_waiting() ? room.seating().empty()
                                                            : room.players() == 0;
}

bool Server::reap_room(Room& room) {
    auto held = room.lock();
    for (auto client = room.clients().begin(); client != room.clients().end();) {
        const auto& [id, candidate] = *client++;
        if (const auto fault = candidate.fault()) close(room, id, *fault);
    }
    if (!room.fault() && !is_deserted(room) && !room.is_over()) return true;
    held.unlock();

    const Scheduler::Pause paused = pause(room);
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
    load_.collect(now_, rooms_.size(), counters_, tick_times_);
    if (now_ >= next_weighing_) {
        next_weighing_ = now_ + 250ms;
        usage_ = scheduler_.usage();
        static const int cores = std::max(static_cast<int>(std::thread::hardware_concurrency()), 1);
        load_.weigh(usage_, options_.threads, cores);
    }
    counters_.datagrams_received = datagrams_received_;
    counters_.bytes_received = bytes_received_;
    counters_.datagrams_sent = datagrams_sent_;
    counters_.bytes_sent = bytes_sent_;
}

void Server::drain(Time grace) {
    drain_deadline_ = std::min(drain_deadline_.value_or(Time::max()), now_ + grace);
    const auto seconds = std::chrono::ceil<std::chrono::seconds>(*drain_deadline_ - now_).count();
    journal_->log(LogLevel::info, fmt::format("draining for up to {} s", seconds));
    for (Room& room : rooms_) {
        const auto held = room.lock();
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
