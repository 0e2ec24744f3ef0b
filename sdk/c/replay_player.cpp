#include "sdk/c/replay_player.hpp"

#include "shared/net/transport/udp_socket.hpp"
#include "shared/rules/mode/game_message.hpp"
#include "sim/mode/waypoint.hpp"
#include "sim/reliable_events.hpp"
#include "sim/replication.hpp"

namespace sortie::c_api {
namespace {

template <class Item, class Id>
const Item* find_sorted(const std::vector<Item>& items, const Id& id) {
    const auto found = std::ranges::lower_bound(items, id, {}, &Item::id);
    return found != items.end() && found->id == id ? &*found : nullptr;
}

std::vector<SeenProjectile> projectiles_of(const World& world, const Content& content) {
    const ProjectilePool& pool = world.projectiles;
    std::vector<SeenProjectile> seen;
    seen.reserve(pool.live.size());
    for (const Projectile& shot : pool.live)
        seen.push_back({shot.launch, pool.position_of(shot, world.now, content),
                        static_cast<Ticks>(world.now + 1 - shot.tick), false, shot.id,
                        pool.own_stride(shot.id)});
    for (const auto& [run, news] : pool.scripts) {
        for (const bulletml::Bullet& bullet : run.swarm.bullets) {
            if (bullet.serial != 0 && !bullet.vanished)
                seen.push_back({run.start.muzzle, run.position_of(bullet, content), 0, false,
                                run.start.first_id + bullet.serial});
        }
    }
    std::ranges::sort(seen, {}, &SeenProjectile::id);
    return seen;
}

/// Moves an agent back towards where it was a tick before.
void step_back(SeenAgent& agent, const SeenAgent& before, float share, float tick_seconds) {
    if (before.status.looks.teleports != agent.status.looks.teleports) return;
    const Vec3 stride = agent.body.foot - before.body.foot;
    agent.velocity = stride / tick_seconds;
    agent.body.foot -= stride * share;
    agent.yaw -= std::remainder(agent.yaw - before.yaw, 360.0F) * share;
    agent.pitch -= (agent.pitch - before.pitch) * share;
}

}  // namespace

ReplayPlayer::ReplayPlayer(std::unique_ptr<std::istream> stream)
    : stream_(std::move(stream)),
      reader_(*stream_),
      match_(reader_.match_at(reader_.first_tick())),
      shown_(static_cast<double>(reader_.first_tick())),
      scene_(match_.world().run.scene),
      content_(reader_.campaign(), &reader_.campaign()->content),
      game_(*content_) {
    take_scene();
    after_ = take_pose();
}

void ReplayPlayer::seek(double seconds) {
    if (std::isnan(seconds)) throw InputError{"'seconds' is not a number"};
    sought_ = static_cast<double>(reader_.first_tick()) + seconds * content_->match.tick_rate;
}

void ReplayPlayer::set_speed(float speed) {
    if (std::isnan(speed) || speed < 0 || speed > most_speed)
        throw InputError{"'speed' is {}, and must be from 0 to {}", speed, most_speed};
    speed_ = speed;
}

void ReplayPlayer::follow(std::int32_t seat) {
    const std::ptrdiff_t seats = std::ssize(match_.world().seats.list);
    if (seat < -1 || seat >= seats)
        throw InputError{"'seat' is {}, and must be from -1 to {}", seat, seats - 1};
    seat_ = seat < 0 ? no_seat : static_cast<std::uint8_t>(seat);
}

void ReplayPlayer::update(const Controls& /*controls*/, Frame& frame) {
    const Time now = monotonic_time();
    const std::chrono::duration<double> elapsed =
        std::min(now - last_update_.value_or(now), longest_frame);
    last_update_ = now;
    const double rate = content_->match.tick_rate;
    const std::optional<double> sought = std::exchange(sought_, std::nullopt);
    move_to(sought.value_or(shown_ + elapsed.count() * speed_ * rate), !sought);

    briefing_ = match_status_of(match_.world(), *match_.stage());
    self_ = own_state(match_.world(), seat_);
    refresh_game();
    const Scene now_shown = scene();
    frame.show(&now_shown, log_);
    frame.hud.status.replay_seconds =
        static_cast<double>(reader_.last_tick() - reader_.first_tick()) / rate;
}

void ReplayPlayer::move_to(double tick, bool with_events) {
    tick = std::clamp(tick, static_cast<double>(reader_.first_tick()),
                      static_cast<double>(reader_.last_tick()));
    const auto target = static_cast<Tick>(std::ceil(tick));
    const Tick present = match_.world().now;
    if (!with_events && target != present) {
        const Tick previous = std::max(target - 1, reader_.first_tick());
        if (previous < present || reader_.keyframe_before(previous).tick > present) {
            match_ = reader_.match_at(previous);
        } else {
            reader_.play(match_, previous);
        }
        log_.forget_launches_from(match_.world().projectiles.next_id);
        take_scene();
        after_ = take_pose();
        before_ = {};
    }
    reader_.play(match_, target, [&](const Match& /*match*/) {
        before_ = std::exchange(after_, take_pose());
        if (with_events) note_events();
        take_scene();
    });
    // A damaged file may lack ticks that it claims.
    shown_ = std::min(tick, static_cast<double>(match_.world().now));
}

void ReplayPlayer::take_scene() {
    if (std::exchange(scene_, match_.world().run.scene) != match_.world().run.scene) {
        ++round_;
        before_ = {};
    }
    const Asset& level = match_.stage()->level;
    if (level_ && level.digest == level_digest_) return;
    level_ = std::make_shared<ClientLevel>(decode_level(level.bytes));
    level_digest_ = level.digest;
}

ReplayPlayer::Pose ReplayPlayer::take_pose() {
    const World& world = match_.world();
    fill_view(view_, world, *content_);
    Pose pose{.projectiles = projectiles_of(world, *content_)};
    pose.agents.reserve(view_.agents.size());
    for (const auto& [id, seen] : view_.agents) {
        const Aim aim = world.sights.at(id).aim;
        pose.agents.push_back(
            {.id = id,
             .body = content_->agent[seen.status.def].body.at(world.bodies.at(id)),
             .yaw = static_cast<float>(aim.yaw.degrees()),
             .pitch = static_cast<float>(aim.pitch.degrees()),
             .status = seen.status});
    }
    return pose;
}

void ReplayPlayer::note_events() {
    const Events& events = match_.events();
    const Tick now = match_.world().now;
    ReliableEvents told;
    add_reliable_events(told, events, now);
    log_.note(told, {*content_, game_, round_, seat_});
    std::vector<SeenWound> wounds;
    add_wounds(wounds, events.wound, seat_);
    log_.note(wounds, now, *content_);
    note_impacts();
    for (const GameMessage& sent : events.server_message) {
        const MessageDef& def = content_->message[sent.def];
        if (sent.seat != no_seat && sent.seat != seat_) continue;
        if (auto fields = decode_payload(def, sent.payload))
            log_.note(ReceivedMessage{sent.def, content_->message.name(sent.def), def.layout.value,
                                      *std::move(fields)},
                      now);
    }
}

void ReplayPlayer::note_impacts() {
    const Events& events = match_.events();
    const auto note = [&](std::uint32_t id, Vec3 position, EntityId agent) {
        const Launch* launch = nullptr;
        if (const SeenProjectile* flown = find_sorted(before_.projectiles, std::optional{id})) {
            launch = &flown->launch;
        } else if (const auto fresh = std::ranges::find(events.launch, id, &Projectile::id);
                   fresh != events.launch.end()) {
            launch = &fresh->launch;
        }
        if (launch) log_.note(SeenImpact{*launch, position, agent}, match_.world().now, *content_);
    };
    for (const Impact& impact : events.impact) note(impact.projectile, impact.position, {});
    for (const ProjectileHit& hit : events.hit) {
        if (!hit.pierced) note(hit.projectile, hit.position.value(), hit.target);
    }
}

void ReplayPlayer::refresh_game() {
    const World& world = match_.world();
    const bool plays =
        seat_ < world.seats.list.size() && world.seats.list[seat_].control != Control::empty;
    const RecordKey viewer = plays ? world.roster.key_of(world.seats.list[seat_].record) : 0;
    entries_.refresh(world, *content_);
    Bytes update;
    const auto tell = [&](EntryKey key) {
        encode_change(update, key, entries_.value(key, viewer));
    };
    if (std::exchange(viewer_, viewer) != viewer) {
        for (const GameEntries::Entry& entry : entries_.all()) tell(entry.key);
    }
    std::ranges::for_each(entries_.changed(), tell);
    if (!update.empty() && !game_.apply(update))
        throw InputError{"its roster or its variables are more than a client can hold"};
}

Scene ReplayPlayer::scene() const {
    const auto back = static_cast<float>(static_cast<double>(match_.world().now) - shown_);
    Pose pose = after_;
    Vec3 eye;
    for (SeenAgent& agent : pose.agents) {
        if (const SeenAgent* before = find_sorted(before_.agents, agent.id))
            step_back(agent, *before, back, content_->match.tick_seconds());
        if (agent.id == self_.identity.entity)
            eye = content_->agent[agent.status.def].body.eye(agent.body.foot, self_.body.stance);
    }
    for (SeenProjectile& shot : pose.projectiles) {
        if (const SeenProjectile* before = find_sorted(before_.projectiles, shot.id))
            shot.position -= (shot.position - before->position) * back;
    }
    const auto offset_of = [stage = match_.stage(), tick = shown_](FixtureId fixture) {
        return stage->collision.offset_of(fixture, tick);
    };
    return {.content = content_,
            .level = level_,
            .view = view_,
            .briefing = briefing_,
            .game = game_,
            .self = self_,
            .agents = std::move(pose.agents),
            .projectiles = std::move(pose.projectiles),
            .offset_of = offset_of,
            .eye = eye,
            .seat = seat_,
            .round = round_,
            .tick = match_.world().now,
            .clock = shown_,
            .seconds =
                (shown_ - static_cast<double>(reader_.first_tick())) / content_->match.tick_rate};
}

}  // namespace sortie::c_api
