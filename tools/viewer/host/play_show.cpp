#include "tools/viewer/host/play_show.hpp"

#include "shared/client/drawing.hpp"
#include "tools/viewer/host/page_controls.hpp"
#include "tools/viewer/host/scene.hpp"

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

Json hud_of(const Round& round) {
    const OwnState& self = round.self();
    if (!self.identity.entity) return nullptr;
    const Content& content = round.content();
    const AgentDef& def = content.agent[self.identity.def];
    Json slots = Json::array();
    for (const Gear& gear : self.arsenal.slots) {
        Json& slot = slots.emplace_back();
        if (!gear.weapon) continue;
        const WeaponDef& weapon = content.weapon[*gear.weapon];
        slot["name"] = content.weapon.name(*gear.weapon);
        if (weapon.magazine > 0) slot["loaded"] = gear.loaded;
        if (weapon.reserve) slot["reserve"] = gear.reserve;
    }
    return {{"id", self.identity.entity.raw},
            {"eye", to_json_value(def.body.eye(round.smoothed_position(), self.body.stance))},
            {"health", self.health},
            {"max_health", def.health.points.value},
            {"stamina", 1 - self.agility.fatigue / std::max(def.stamina.points.value, 1.0F)},
            {"held", self.arsenal.held},
            {"reloading", self.arsenal.reloading > 0},
            {"scoped", self.arsenal.scoped},
            {"aimed_at", round.sighting().agent.raw},
            {"slots", slots}};
}

const char* state_name(ClientState state) {
    constexpr std::array names{"connecting", "loading", "playing", "closed"};
    return names.at(static_cast<std::size_t>(state));
}

}  // namespace

PlayShow::RoundMemory::RoundMemory(const Round& round, ClientReport& unheard)
    : number(round.number()),
      teller(std::make_shared<Content>(round.content())),
      server_shots({round.content(), round.collision(), unheard}) {}

PlayShow::PlayShow(ConnectOptions connect, std::function<Address()> find_server,
                   std::shared_ptr<AssetLibrary> assets)
    : connect_(std::move(connect)),
      find_server_(std::move(find_server)),
      assets_(std::move(assets)) {
    // So that a bad name or password is refused on the command line.
    const Connector trial{connect_, [](const Address& /*to*/, ByteView /*datagram*/) {}};
}

UdpClient& PlayShow::link() {
    if (link_) return *link_;
    connect_.server = find_server_();
    const auto announce = [this](const std::string& text) {
        if (announcements_.size() < most_announcements) announcements_.push_back(text);
    };
    link_ = std::make_unique<UdpClient>(ClientOptions{
        .dial = connect_,
        .assets = assets_,
        .callbacks = {
            .notices = [this](const ReliableEvents& reliable_events) { hear(reliable_events); },
            .shot_confirmed = [this](float metres) { shot_error_ = metres; },
            .announcement = announce}});
    return *link_;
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
    if (monotonic_time() - controlled_at_ > key_patience) {
        controls_ = {.yaw = controls_.yaw,
                     .pitch = controls_.pitch,
                     .weapon = controls_.weapon,
                     .stick = controls_.stick};
    }
    link_->update(controls_);
    if (!link_->client().round()) memory_.reset();
}

void PlayShow::tell_round(const Round& round, const Json& request, Reply& reply) {
    const Content& content = round.content();
    RoundMemory& memory = memory_of(round);
    if (lacks_scene(request, rounds_met_))
        tell_scene(reply, rounds_met_, round.level()->baked, &content);
    memory.teller.tell(reply, frame_of(round), memory.news.take());

    std::vector<SeenProjectile> seen = round.projectiles();
    const std::size_t predicted = seen.size();
    if (request.value("server_shots", false)) {
        memory.server_shots.advance_through(round.snapshot_tick());
        memory.server_shots.list(seen);
    }
    std::vector<DrawnShot> shots;
    shots.reserve(seen.size());
    for (const SeenProjectile& shot : seen) {
        shots.push_back(
            DrawnShot::of(shot.position, stride_of(shot.launch, shot.age, content), shot.launch));
        if (shots.size() > predicted) shots.back().team = DrawnShot::server_copy;
    }
    reply.attach("shots", shots);
    reply["play"].update({{"seat", round.seat()},
                          {"tick_rate", content.match.tick_rate.value},
                          {"self", hud_of(round)}});
}

void PlayShow::answer(const Json& request, Reply& reply) {
    if (request.value("rejoin", false) && link().client().state() == ClientState::closed) {
        connect_.request.ticket = link_->client().ticket();
        memory_.reset();
        link_.reset();
    }
    UdpClient& own = link();
    const std::chrono::duration<double, std::milli> added{
        number_in(request, "latency", 0, most_added_latency_ms)};
    own.set_link({.delay = std::chrono::round<Time>(added / 2)});
    controls_ = controls_in(request);
    controlled_at_ = monotonic_time();
    advance();

    const Client& client = own.client();
    reply["play"] = {{"state", state_name(client.state())},
                     {"server", to_string(connect_.server)},
                     {"name", connect_.request.name},
                     {"why_closed", client.why_closed()},
                     {"round_trip_ms", own.round_trip_ms()},
                     {"stats", to_json_value(client.stats())},
                     {"shot_error", shot_error_},
                     {"announcements", std::exchange(announcements_, {})}};
    if (const Round* round = client.round()) tell_round(*round, request, reply);
}

}  // namespace sortie::viewer
