#include "sdk/c/live_match.hpp"

#include "shared/client/udp_client.hpp"

namespace sortie::c_api {
namespace {

std::int32_t state_number(ClientState state) {
    switch (state) {
        case ClientState::connecting: return SORTIE_STATE_CONNECTING;
        case ClientState::loading: return SORTIE_STATE_LOADING;
        case ClientState::playing: return SORTIE_STATE_PLAYING;
        case ClientState::closed: break;
    }
    return SORTIE_STATE_CLOSED;
}

Scene scene_of(const Round& round) {
    return {.content = round.shared_content(),
            .level = round.level(),
            .view = round.view(),
            .briefing = round.briefing(),
            .game = round.game(),
            .self = round.self(),
            .agents = agents_to_draw(round),
            .projectiles = round.projectiles(),
            .offset_of = [&round](FixtureId fixture) { return round.offset_of(fixture); },
            .eye = round.drawn_eye(),
            .aimed_at = round.sighting().agent,
            .seat = round.seat(),
            .round = round.number(),
            .tick = round.snapshot_tick(),
            .clock = round.server_tick(),
            .seconds = round.view_tick() / round.content().match.tick_rate};
}

}  // namespace

LiveMatch::LiveMatch(ClientOptions options, std::shared_ptr<Wire> wire, const LinkProfile& link,
                     Time longest_stall)
    : wire_(std::move(wire)),
      arriving_({.delay = 2 * link.delay}, 1),
      assets_(options.assets),
      loading_(options.loading),
      client_(listening(options),
              [this](const Address& to, ByteView datagram) { send(to, datagram); }),
      longest_stall_(longest_stall) {
    if (!wire_)
        socket_.emplace(options.dial.server, 1, SocketGroup{}, options.dial.addresses)
            .set_link(link);
    if (longest_stall_ <= stall) return;
    if (wire_ && wire_->clock) {
        const std::scoped_lock lock{wire_->keep_mutex};
        wire_->keep_connection = [this] { keep_connection(); };
    } else {
        keeper_.emplace([this] { return keep_connection(); });
    }
}

LiveMatch::~LiveMatch() {
    keeper_.reset();
    if (wire_) {
        const std::scoped_lock lock{wire_->keep_mutex};
        wire_->keep_connection = nullptr;
    }
    if (socket_) socket_->bypass_link();
    client_.disconnect();
    if (wire_) wire_->client_left = true;
}

ClientOptions LiveMatch::listening(ClientOptions options) {
    const auto tick = [this] { return client_.round() ? client_.round()->snapshot_tick() : 0; };
    ClientCallbacks& on = options.callbacks;
    on.notices = [this](const ReliableEvents& events) {
        if (const Round* round = client_.round())
            log_.note(events, {round->content(), round->game(), round->number(), round->seat()});
    };
    on.wounds = [this](std::span<const SeenWound> wounds, Tick when) {
        if (const Round* round = client_.round()) log_.note(wounds, when, round->content());
    };
    on.impact = [this](const SeenImpact& impact) {
        if (const Round* round = client_.round())
            log_.note(impact, round->predicted_tick(), round->content());
    };
    on.announcement = [this, tick](const std::string& text) {
        log_.note_announcement(text, tick());
    };
    on.game_message = [this, tick](const ReceivedMessage& sent) { log_.note(sent, tick()); };
    on.chat = [this, tick](const message::Chat& chat) { log_.note(chat, tick()); };
    return options;
}

void LiveMatch::send(const Address& to, ByteView datagram) {
    if (socket_) {
        socket_->send(now(), to, datagram);
    } else {
        wire_->to_server.push(datagram);
    }
}

void LiveMatch::step(const Controls& controls) {
    const Time time = now();
    if (socket_) {
        socket_->read(time, UdpClient::most_datagrams_in_an_update);
    } else {
        for (PeerDatagram& datagram : wire_->to_client.take_all())
            arriving_.push(time, {.bytes = std::move(datagram.bytes)});
    }
    while (const auto datagram = socket_ ? socket_->receive(time) : arriving_.pop(time))
        client_.receive(time, datagram->bytes);
    client_.update(time, controls);
    if (socket_) socket_->flush(now());
}

void LiveMatch::update(const Controls& controls, Frame& frame) {
    const std::scoped_lock lock{mutex_};
    if (failure_in_stall_) std::rethrow_exception(std::exchange(failure_in_stall_, nullptr));
    log_.set_unwatched(false);
    step(controls);
    at_rest_ = controls.at_rest();

    const Round* round = client_.round();
    const std::optional<Scene> scene = round ? std::optional{scene_of(*round)} : std::nullopt;
    frame.show(scene ? &*scene : nullptr, log_);
    sortie_status& status = frame.hud.status;
    status.why_closed = frame.hud.texts.keep(client_.why_closed());
    status.state = state_number(client_.state());
    status.corrections = static_cast<std::uint32_t>(client_.stats().corrections);
    std::ranges::copy(client_.ticket().value_or(ReconnectKey{}), std::begin(status.ticket));
    if (round) {
        const Time round_trip = client_.connector().connection().rtt().smoothed;
        status.round_trip_ms = std::chrono::duration<float, std::milli>{round_trip}.count();
    }
    last_update_ = now();
}

Time LiveMatch::keep_connection() {
    constexpr Time interval = std::chrono::milliseconds{15};
    const std::scoped_lock lock{mutex_};
    // Until the first update nothing has been sent, so no one is waiting.
    const Time stalled = last_update_ ? now() - *last_update_ : Time{};
    if (stalled < stall) return stall - stalled;
    if (stalled > longest_stall_ || failure_in_stall_) return stall;
    try {
        log_.set_unwatched(stalled > longest_watch);
        step(at_rest_);
    } catch (...) {
        failure_in_stall_ = std::current_exception();
    }
    return interval;
}

void LiveMatch::give_asset(AssetKind kind, ByteView bytes) {
    assets_->give(kind, to_bytes(bytes), loading_);
}

void LiveMatch::send_message(std::string_view name, std::span<const sortie_value> fields) {
    const std::scoped_lock lock{mutex_};
    const Round* round = client_.round();
    if (round == nullptr || round->seat() == no_seat)
        throw StateError{"only a client that is playing in a seat can send a message"};
    const Catalogue<MessageDef>& messages = round->content().message;
    const MessageDef& def = messages[messages.require(name, "message")];
    if (!client_.send_message(name, fields_of(fields, def.layout.value)))
        throw StateError{"too much is waiting to be sent"};
}

void LiveMatch::send_chat(std::string_view text) {
    const std::scoped_lock lock{mutex_};
    if (text.empty()) throw InputError{"the line of chat is empty"};
    if (client_.send_chat(text)) return;
    const Round* round = client_.round();
    if (round == nullptr) throw StateError{"only a client that is playing can chat"};
    throw StateError{round->content().match.chat ? "too much is waiting to be sent"
                                                 : "the pack has no chat"};
}

}  // namespace sortie::c_api
