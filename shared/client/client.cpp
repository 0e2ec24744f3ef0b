#include "shared/client/client.hpp"

#include "shared/core/error.hpp"
#include "shared/core/prefetch.hpp"
#include "shared/core/text.hpp"
#include "shared/net/transport/plain_text.hpp"
#include "shared/rules/mode/game_message.hpp"

namespace sortie {
namespace {

using namespace std::chrono_literals;

/// A little under two ticks at 60 Hz, so that every other tick sends.
constexpr Time send_interval = 30ms;
constexpr Time idle_interval = 10ms;
constexpr std::size_t download_block_bytes = 1U << 20U;

const Digest& digest_named(const message::Welcome& welcome, AssetKind kind) {
    return kind == AssetKind::pack ? welcome.pack : welcome.level;
}

/// Leaves out the oldest inputs if they would not fit, as when every control changes in every tick.
Bytes encode_for_one_packet(message::Inputs message) {
    while (true) {
        Bytes bytes = encode(message);
        if (bytes.size() <= max_unreliable_bytes) return bytes;
        message.inputs.erase(message.inputs.begin());
    }
}

}  // namespace

Client::Client(ClientOptions options, SendDatagram send)
    : reconnector_(options.dial, send, options.reconnect_timeout),
      connector_(std::move(options.dial), std::move(send)),
      assets_(std::move(options.assets)),
      loading_(options.loading),
      report_{.callbacks = std::move(options.callbacks)} {}

ClientState Client::state() const {
    if (connector_.state() == ConnectState::connecting || reconnector_.is_replacing(connector_))
        return ClientState::connecting;
    if (connector_.state() == ConnectState::closed) return ClientState::closed;
    return round_ && round_->started() ? ClientState::playing : ClientState::loading;
}

std::string Client::why_closed() const {
    if (!failure_.empty() || state() != ClientState::closed) return failure_;
    const std::string& refusal = reconnector_.last_refusal();
    return connector_.why_closed() + (refusal.empty() ? "" : ", and then " + refusal);
}

void Client::disconnect() {
    reconnector_.give_up();
    connector_.close();
}

std::optional<ReconnectKey> Client::ticket() const {
    if (!welcome_ || welcome_->seat == no_seat) return std::nullopt;
    return welcome_->ticket;
}

void Client::receive(Time now, ByteView datagram) {
    connector_.receive(now, datagram);
    reconnector_.receive(now, datagram);
    while (connector_.state() == ConnectState::connected) {
        const std::optional<Bytes> bytes = connector_.connection().receive();
        if (!bytes) break;
        handle_message(now, *bytes);
    }
}

void Client::handle_message(Time now, const Bytes& bytes) {
    const std::optional<ServerMessage> message = decode_server_message(bytes);
    try {
        if (message && std::visit([&](const auto& body) { return handle(now, body); }, *message)) {
            return;
        }
        fail("the server sent a malformed message");
    } catch (const InputError& error) {
        fail_on(error);
    }
}

void Client::update(Time now, const Controls& controls) {
    connector_.update(now);
    if (reconnector_.update(now, connector_)) forget_session();
    try {
        if (connector_.state() == ConnectState::connected) load_or_fetch();
    } catch (const InputError& error) {
        fail_on(error);
    }
    if (connector_.state() != ConnectState::connected) return;

    unplayed_ = with_presses(controls, unplayed_);
    const bool playing = state() == ClientState::playing;
    if (playing && round_->advance(now, unplayed_) == 0) return;
    unplayed_ = {};

    if (now < next_send_) return;
    next_send_ = now + send_interval;
    connector_.connection().flush(now, playing ? encode_for_one_packet(round_->inputs()) : Bytes{},
                                  max_datagram_bytes);
}

Time Client::next_update(Time now) const {
    return round() ? round_->next_tick().value_or(now) : now + idle_interval;
}

Time Client::next_send(Time now) const {
    return round() ? round_->next_tick(next_send_).value_or(now) : now + idle_interval;
}

bool Client::send_message(DefId<MessageDef> id, ByteView payload) {
    if (round() == nullptr || round_->seat() == no_seat) return false;
    const Catalogue<MessageDef>& messages = round_->content().message;
    return messages.contains(id) && messages[id].from == Sender::client &&
           decode_payload(messages[id], payload).has_value() &&
           connector_.connection().send_reliable(encode(
               ClientMessage{message::GameMessage{round_->number(), id.raw, to_bytes(payload)}}));
}

bool Client::send_message(std::string_view name, std::span<const ScriptValue> fields) {
    if (round() == nullptr) return false;
    const Catalogue<MessageDef>& messages = round_->content().message;
    const DefId<MessageDef> id = messages.require(name, "message");
    if (messages[id].from != Sender::client)
        throw InputError{"only the server sends the message '{}'", name};
    return send_message(id, encode_payload(messages[id], fields));
}

bool Client::send_chat(std::string_view text) {
    require_plain_text("line of chat", text, max_chat_bytes);
    return !text.empty() && round() != nullptr && round_->content().match.chat &&
           connector_.connection().send_reliable(encode(message::Say{std::string{text}}));
}

bool Client::handle(Time /*now*/, const message::Welcome& welcome) {
    round_.reset();
    welcome_ = welcome;
    reconnector_.note(welcome);
    awaits_assets_ = true;
    load_or_fetch();
    return true;
}

bool Client::handle(Time /*now*/, const message::Download& piece) {
    if (!fetching_ || fetching_->kind != piece.asset || !welcome_) return false;
    // The server sends what its last Welcome names, which may be newer than the one that was read.
    if (fetching_->size == 0) fetching_->digest = digest_named(*welcome_, piece.asset);
    fetching_->size += piece.bytes.size();
    report_.stats.downloaded_bytes += std::ssize(piece.bytes);
    if (fetching_->size > max_asset_bytes(piece.asset)) return false;
    // One long buffer would hold up an update each time that it grew.
    std::vector<Bytes>& pieces = fetching_->pieces;
    if (pieces.empty() || pieces.back().size() >= download_block_bytes) pieces.emplace_back();
    pieces.back().insert(pieces.back().end(), piece.bytes.begin(), piece.bytes.end());
    if (!piece.last) return true;

    assets_->take_download(piece.asset, fetching_->digest, std::move(pieces), loading_);
    fetching_.reset();
    load_or_fetch();
    return true;
}

bool Client::handle(Time now, const message::Snapshot& snapshot) {
    return !round_ || round_->read(snapshot, now);
}

bool Client::handle(Time /*now*/, const message::ReliableEvents& reliable_events) {
    return round_ && round_->read(reliable_events);
}

bool Client::handle(Time /*now*/, const message::Status& status) const {
    if (report_.callbacks.server_status) report_.callbacks.server_status(status);
    return true;
}

bool Client::handle(Time /*now*/, const message::Announcement& announcement) const {
    if (report_.callbacks.announcement)
        report_.callbacks.announcement(printable(announcement.text));
    return true;
}

bool Client::handle(Time /*now*/, const message::GameUpdate& update) {
    return round_ && round_->read(update);
}

bool Client::handle(Time /*now*/, const message::GameMessage& sent) const {
    return round_ && round_->read(sent);
}

bool Client::handle(Time /*now*/, const message::Chat& chat) const {
    if (report_.callbacks.chat) report_.callbacks.chat(chat);
    return true;
}

void Client::forget_session() {
    ++report_.stats.reconnects;
    round_.reset();
    fetching_.reset();
    awaits_assets_ = false;
}

void Client::load_or_fetch() {
    if (!welcome_ || !awaits_assets_ || fetching_) return;
    bool loaded = true;
    for (const AssetKind kind : {AssetKind::pack, AssetKind::level}) {
        const AssetState asset = assets_->request(kind, digest_named(*welcome_, kind), loading_);
        if (asset == AssetState::missing) {
            fetching_ = Fetching{kind};
            connector_.connection().send_reliable(encode(message::Fetch{kind}));
            return;
        }
        loaded = loaded && asset == AssetState::ready;
    }
    if (!loaded) return;
    awaits_assets_ = false;
    round_ = std::make_unique<Round>(*welcome_, assets_->pack(welcome_->pack),
                                     assets_->level(welcome_->level), report_);
    connector_.connection().send_reliable(encode(message::Ready{welcome_->round}));
}

void Client::fail_on(const InputError& error) {
    fail(fmt::format("the server's content cannot be used: {}", printable(error.what())));
}

void Client::fail(std::string cause) {
    failure_ = std::move(cause);
    connector_.close(CloseReason::protocol_error);
}

void Client::prefetch(int wave) const {
    prefetch_owned(wave, connector_, round_);
}

}  // namespace sortie
