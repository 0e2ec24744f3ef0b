#include "tools/viewer/host/play_show.hpp"

#include "server/room.hpp"
#include "shared/client/drawing.hpp"
#include "tools/viewer/host/game_json.hpp"
#include "tools/viewer/host/page_controls.hpp"
#include "tools/viewer/host/scene.hpp"
#include "tools/viewer/host/self_json.hpp"

namespace sortie::viewer {
namespace {

ViewFrame frame_of(const Round& round) {
    ViewFrame frame{{static_cast<Tick>(round.view_tick()), round.number(), round.briefing()},
                    round.view()};
    frame.view.agents.clear();
    for (const SeenAgent& agent : agents_to_draw(round)) {
        frame.view.agents.insert(agent.id, {Point::of(agent.body.foot), CoarseAngle::of(agent.yaw),
                                            CoarseAngle::of(agent.pitch), agent.status});
    }
    return frame;
}

/// Throws InputError if the options are unusable.
void try_options(const ConnectOptions& options) {
    const Connector trial{options, [](const Address& /*to*/, ByteView /*datagram*/) {}};
}

const char* state_name(ClientState state) {
    constexpr std::array names{"connecting", "loading", "playing", "closed"};
    return names.at(static_cast<std::size_t>(state));
}

}  // namespace

PlayShow::RoundMemory::RoundMemory(const Round& round, ClientReport& unheard)
    : number(round.number()),
      teller(round.shared_content()),
      guide(round.level()->baked),
      server_shots({round.content(), round.collision(), unheard}) {}

PlayShow::PlayShow(ConnectOptions connect, std::function<Address()> find_server,
                   std::shared_ptr<AssetLibrary> assets)
    : connect_(std::move(connect)),
      find_server_(std::move(find_server)),
      assets_(std::move(assets)) {
    // So that a bad name or password is refused on the command line.
    try_options(connect_);
}

UdpClient& PlayShow::link() {
    if (link_) return *link_;
    connect_.server = find_server_();
    ClientCallbacks callbacks{
        .notices = [this](const ReliableEvents& reliable_events) { hear(reliable_events); },
        .shot_confirmed = [this](float metres) { shot_error_ = metres; }};
    conversation_.listen(callbacks);
    link_ = std::make_unique<UdpClient>(
        ClientOptions{.dial = connect_, .assets = assets_, .callbacks = std::move(callbacks)});
    return *link_;
}

void PlayShow::rejoin(const Json& request) {
    ConnectOptions again = connect_;
    again.password = request.value("password", again.password);
    if (const auto key = link().client().ticket()) again.request.ticket = key;
    try_options(again);
    connect_ = std::move(again);
    memory_.reset();
    link_.reset();
}

PlayShow::RoundMemory& PlayShow::memory_of(const Round& round) {
    if (!memory_ || memory_->number != round.number()) {
        memory_ = std::make_unique<RoundMemory>(round, unheard_);
        ++rounds_met_;
    }
    return *memory_;
}

void PlayShow::hear(const ReliableEvents& reliable_events) {
    const Round* round = link_->client().round();
    if (round == nullptr) {
        memory_.reset();  // It refers to a round that is gone.
        return;
    }
    const Content& content = round->content();
    RoundMemory& memory = memory_of(*round);
    memory.news.add(reliable_events);
    for (const auto& [tick, death] : reliable_events.deaths) {
        if (death.victim.seat != no_seat)
            memory.restart_at = tick + content.match.respawn_delay.ticks;
    }
    for (const Timed<Outcome>& ending : reliable_events.endings) memory.ended_at = ending.tick;
    memory.server_shots.advance_through(round->snapshot_tick());

    const auto add = [&](const Projectile& projectile) {
        if (!content.projectile[projectile.launch.def].homing) memory.server_shots.add(projectile);
    };
    std::ranges::for_each(reliable_events.launches, add);
    std::int32_t members_left = content.match.max_projectiles;
    for (const Volley& volley : reliable_events.volleys) {
        members_left -= volley.count;
        if (members_left < 0) break;
        for (std::uint32_t index = 0; index < volley.count; ++index) {
            if (const auto launch = volley.member(index, content, round->collision()))
                add({volley.tick, volley.first_id + index, *launch});
        }
    }
    for (const auto& [tick, hit] : reliable_events.hits) {
        if (!hit.pierced) memory.server_shots.stop(hit);
    }
}

void PlayShow::advance() {
    if (!link_) return;
    if (monotonic_time() - controlled_at_ > key_patience) controls_ = controls_.at_rest();
    link_->update(controls_);
    if (link_->client().round() == nullptr) memory_.reset();
}

void PlayShow::tell_round(const Round& round, const Json& request, Reply& reply) {
    const Content& content = round.content();
    RoundMemory& memory = memory_of(round);
    if (lacks_scene(request, rounds_met_))
        tell_scene(reply, rounds_met_, round.level()->baked, &content);
    memory.teller.tell(reply, frame_of(round),
                       is_driving(request) ? memory.news.take() : ReliableEvents{});
    reply["game"] = game_json(round.game(), memory.restart_at, content);

    std::vector<SeenProjectile> seen = round.projectiles();
    const std::size_t predicted = seen.size();
    if (request.value("server_shots", false)) {
        memory.server_shots.advance_through(round.snapshot_tick());
        memory.server_shots.list(seen);
    }
    std::vector<DrawnShot> shots;
    shots.reserve(seen.size());
    for (const SeenProjectile& shot : seen) {
        shots.push_back(DrawnShot::of(shot.position, stride_of(shot, content), shot.launch));
        if (shots.size() > predicted) shots.back().team = DrawnShot::server_copy;
    }
    reply.attach("shots", shots);
    const int tick_rate = content.match.tick_rate;
    const Tick curtain = Tick{Room::curtain_seconds} * tick_rate;
    reply["play"].update({{"seat", round.seat()},
                          {"tick_rate", tick_rate},
                          {"closes_at", memory.ended_at > 0 ? memory.ended_at + curtain : 0},
                          {"route", to_json_value(memory.guide.route(round))},
                          {"self", self_json(round)}});
}

void PlayShow::tell_link(Reply& reply) {
    Client& client = link().client();
    Connector& connector = client.connector();
    const bool connected = connector.state() == ConnectState::connected;
    const Time silence =
        connected ? monotonic_time() - connector.connection().last_heard() : Time{};
    const std::optional<Refusal> refusal = connector.refusal();
    reply["play"] = {
        {"state", state_name(client.state())},
        {"server", to_string(connect_.server)},
        {"why_closed", client.why_closed()},
        {"refused", refusal.has_value()},
        {"wants_password", refusal == Refusal::wrong_password || refusal == Refusal::rate_limited},
        {"silence", std::chrono::duration<double>{silence}.count()},
        {"patience", std::chrono::duration<double>{connect_.silence_timeout}.count()},
        {"round_trip_ms", link().round_trip_ms()},
        {"stats", to_json_value(client.stats())},
        {"shot_error", shot_error_}};
}

void PlayShow::answer(const Json& request, Reply& reply) {
    if (request.value("rejoin", false) && link().client().state() == ClientState::closed)
        rejoin(request);
    UdpClient& own = link();
    if (request.value("take_controls", false)) driver_ = request.value("page", "");
    if (is_driving(request)) {
        const std::chrono::duration<double, std::milli> added{
            number_in(request, "latency", 0, most_added_latency_ms)};
        own.set_link({.delay = std::chrono::round<Time>(added / 2)});
        // A page that has just been opened does not yet know which weapon is in hand.
        if (request.contains("controls")) {
            controls_ = controls_in(request);
            controlled_at_ = monotonic_time();
        }
    }
    conversation_.send(request, own.client());
    advance();

    tell_link(reply);
    reply["play"].update({{"driving", is_driving(request)},
                          {"lines", conversation_.lines_after(request.value("heard", 0.0))}});
    if (const Round* round = own.client().round()) tell_round(*round, request, reply);
}

}  // namespace sortie::viewer
