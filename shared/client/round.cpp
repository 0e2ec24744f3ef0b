#include "shared/client/round.hpp"

#include "shared/client/drawing.hpp"
#include "shared/core/prefetch.hpp"
#include "shared/rules/mode/game_message.hpp"

namespace sortie {
namespace {

constexpr float noticeable_correction = 0.01F;
constexpr float longest_smoothed_correction = 3;
/// A correction shrinks by e in this time, so little is left of it after three times as long.
constexpr float smoothing_seconds = 0.035F;
constexpr std::size_t most_early_messages = 32;

}  // namespace

Round::Round(const message::Welcome& welcome, std::shared_ptr<const Content> content,
             std::shared_ptr<const ClientLevel> level, ClientReport& report)
    : welcome_(welcome),
      content_(std::move(content)),
      level_(std::move(level)),
      collision_(level_->collision),
      report_(report),
      tracks_(*content_),
      predictor_(*content_, {collision_, level_->ladders, level_->pads}),
      shots_(welcome.seat, {*content_, collision_, report}),
      view_clock_(content_->match.tick_rate, welcome.snapshot_interval),
      input_clock_(content_->match.tick_rate) {}

std::vector<SeenAgent> Round::agents() const {
    std::vector<SeenAgent> agents = tracks_.at(view_tick_);
    std::erase_if(agents,
                  [&](const SeenAgent& agent) { return agent.id == self().identity.entity; });
    return agents;
}

Vec3 Round::smoothed_position() const {
    // A mover is drawn between two ticks, and so must be its rider.
    const Ride& ride = self().ride;
    return self().body.position + smoothing_ + offset_of(ride.mover) -
           collision_.offset_of(ride.mover, static_cast<double>(ride.clock));
}

float Round::eye_height() const {
    if (!self().identity.entity) return 0;
    return content_->agent[self().identity.def].body.eye({}, self().body.stance).y;
}

Vec3 Round::drawn_eye() const {
    if (!self().identity.entity) return {};
    return drawn_position() + up(eye_height() - eye_rise_ * stride_left_);
}

AbilityUser Round::abilities() const {
    return ability_user_of(self(), *content_);
}

std::vector<std::pair<std::string_view, int>> Round::statuses_of(EntityId agent) const {
    return statuses_seen(agent, self(), view(), *content_);
}

Tick Round::predicted_tick() const {
    if (seat() == no_seat) return static_cast<Tick>(view_tick_);
    return snapshot_tick_ + static_cast<Tick>(predictor_.pending());
}

bool Round::read(const message::Snapshot& snapshot, Time now) {
    if (snapshot.round != welcome_.round || !snapshots_.wants(snapshot)) return true;
    if (!snapshots_.read(snapshot, *content_)) return false;
    const Table<AgentView>& fresh = snapshots_.fresh().agents;
    report_.stats.snapshot_bytes += std::ssize(snapshot.bits);
    report_.stats.agent_updates += std::ssize(fresh);
    tracks_.add(snapshot.tick, snapshot.complete ? view().agents : fresh, view().agents,
                view_tick_);
    collision_.set_motions(view().movers.rows());
    if (!snapshot.rows_only) read_own_state(snapshot, now);
    if (const AgentView* own = view().agents.find(self().identity.entity)) {
        const std::uint8_t teleports = own->status.looks.teleports;
        if (std::exchange(own_teleports_, teleports) != teleports) smoothing_ = {};
    }
    if (!started()) return true;
    last_snapshot_tick_ = snapshot.tick;
    if (report_.callbacks.snapshot) report_.callbacks.snapshot(*this);
    tell_events();
    return true;
}

void Round::tell_events() {
    for (const ReliableEvents& events : std::exchange(untold_events_, {}))
        report_.callbacks.notices(events);
}

void Round::read_own_state(const message::Snapshot& snapshot, Time now) {
    ++report_.stats.snapshots;
    started_ = true;
    snapshot_tick_ = snapshot.tick;
    received_ = snapshot.received;
    paced_clock_.set_pace(now, snapshots_.own().pace_percent);
    view_clock_.note_snapshot(paced_clock_.at(now), snapshot.tick);
    if (seat() != no_seat) input_clock_.note_slack(snapshot.slack);

    collision_.shut(briefing().standing.shut);
    std::vector<Shot> fired_again;
    const Vec3 correction = predictor_.reconcile(snapshot.applied, snapshots_.own(), fired_again);
    shots_.revise(fired_again);
    if (length(correction) > noticeable_correction) ++report_.stats.corrections;
    smoothing_ -= correction;
    if (length(smoothing_) > longest_smoothed_correction) smoothing_ = {};
}

bool Round::read(const message::ReliableEvents& message) {
    std::optional<ReliableEvents> reliable_events = unpack_reliable_events(message.bits, *content_);
    if (!reliable_events || !validate_ids(*content_, message.wounds)) return false;
    if (report_.callbacks.wounds && !message.wounds.empty())
        report_.callbacks.wounds(message.wounds, message.tick);
    for (const Timed<Death>& death : reliable_events->deaths) {
        tracks_.mark_gone(death.event.victim.entity, death.tick);
    }
    shots_.read(*reliable_events, message.tick, message.applied);
    if (!report_.callbacks.notices) return true;
    // A game has no round to show them in until the first snapshot has come.
    untold_events_.push_back(*std::move(reliable_events));
    if (started() || untold_events_.size() > most_early_messages) tell_events();
    return true;
}

bool Round::read(const message::GameMessage& sent) const {
    const DefId<MessageDef> id{sent.def};
    if (sent.round != number() || !content_->message.contains(id)) return false;
    const MessageDef& def = content_->message[id];
    std::optional<std::vector<ScriptValue>> fields = decode_payload(def, sent.payload);
    if (def.from != Sender::server || !fields) return false;
    if (report_.callbacks.game_message)
        report_.callbacks.game_message(
            {id, content_->message.name(id), def.layout.value, *std::move(fields)});
    return true;
}

void Round::play_tick(Time moment, const Controls& controls) {
    const Vec3 position_before = smoothed_position();
    const float height_before = eye_height();
    if (seat() != no_seat && predictor_.pending() < Predictor::max_pending) {
        if (!controls.is_finite()) ++report_.stats.bad_controls;
        Input input = to_input(controls);
        input.sequence = ++sequence_;
        input.view_tick = std::min(static_cast<Tick>(view_clock_.tick_at(moment)), snapshot_tick_);
        std::vector<Shot> shots;
        predictor_.apply(input, tracks_.at_tick(input.view_tick), shots);
        for (const Shot& shot : shots)
            shots_.predict(shot, input.view_tick, paced_clock_.when(moment));
    }
    shots_.advance_own(tracks_, view().props);
    const float seconds = content_->match.tick_seconds();
    smoothing_ = smoothing_ * static_cast<float>(math::exp(-seconds / smoothing_seconds));
    stride_ = smoothed_position() - position_before;
    eye_rise_ = eye_height() - height_before;
    last_tick_at_ = moment;
}

int Round::advance(Time now, const Controls& controls) {
    if (!started()) return 0;
    const Time paced = paced_clock_.at(now);
    int ticks = 0;
    for (; const std::optional<Time> moment = input_clock_.take_tick(paced); ++ticks) {
        play_tick(*moment, controls);
    }
    const Time next = input_clock_.next_tick().value_or(paced);
    stride_left_ = static_cast<float>((next - paced).count()) /
                   static_cast<float>(std::max(next - last_tick_at_, Time{1}).count());
    view_tick_ = view_clock_.tick_at(paced);
    collision_.pose(static_cast<Tick>(view_tick_));
    if (ticks > 0) shots_.advance_others(predicted_tick(), now);
    return ticks;
}

std::optional<Time> Round::next_tick(Time earliest) const {
    std::optional<Time> due = input_clock_.next_tick();
    while (due && earliest != Time{} && paced_clock_.when(*due) < earliest)
        *due += input_clock_.period();
    return due ? std::optional{paced_clock_.when(*due)} : std::nullopt;
}

message::Inputs Round::inputs() const {
    return {welcome_.round, snapshots_.acks(),
            predictor_.inputs_after(received_, max_inputs_per_message)};
}

void Round::prefetch(int wave) const {
    prefetch_owned(wave, tracks_, predictor_, shots_, view().agents, view().fires, view().props);
}

}  // namespace sortie
