#include "sim/testing/test_run.hpp"

#include "sim/mode/script_actions.hpp"
#include "sim/state/save.hpp"

namespace sortie::script {

void TestRun::begin(LevelId level, const MatchSetup& setup) {
    match_ = std::make_unique<Match>(std::make_shared<Stage>(stage_->campaign, level), setup);
    last_hash_ = match_->hash();
    runtime_.scene.emplace(match_->scene());
}

void TestRun::reload() {
    // What a test places is no command, so the replay can only begin anew from there.
    const bool edited = match_->hash() != last_hash_;
    const auto record_from_here = [&] {
        replay_.clear();
        recorder_ = std::make_unique<Recorder>(
            *match_, [this, writer = std::make_shared<ChunkWriter>()](Chunk chunk) {
                std::ranges::copy(writer->frame(std::move(chunk)), std::back_inserter(replay_));
            });
    };
    if (records_ && !edited && !recorder_) record_from_here();
    match_ = std::make_unique<Match>(match_->stage(), load_world(save_world(match_->world())));
    runtime_.scene.emplace(match_->scene());
    last_hash_ = match_->hash();
    if (records_ && edited) record_from_here();
    if (records_) last_world_ = match_->world();
}

void TestRun::add_inputs() {
    const World& world = match_->world();
    for (auto& [seat, held] : controls) {
        const EntityId agent = world.seats.list.at(seat).agent;
        if (const auto target = position_of(held.watched, world); target && agent) {
            const auto body_of = [&](EntityId id) -> const BodyDef& {
                return match_->content().agent[world.agents.at(id).def].body;
            };
            const Body* body = world.bodies.find(held.watched);
            held.input.aim =
                Aim::along((body ? body_of(held.watched).at(*body).centre() : *target) -
                           body_of(agent).eye(world.bodies.at(agent)));
        }
        ++held.input.sequence;
        held.input.view_tick = world.now + 1;
        commands.push_back({CommandKind::input, seat, held.input});
    }
}

void TestRun::step() {
    constexpr std::size_t most_kept_messages = 256;
    if (match_->world().now >= Tick{longest_seconds} * match_->content().match.tick_rate)
        throw InputError{"a test may run for at most {} s", longest_seconds};
    add_inputs();
    const std::vector<Command> taken = std::exchange(commands, {});
    match_->step(taken);
    runtime_.scene.emplace(match_->scene());
    if (recorder_) {
        recorder_->record(*match_, taken);
        last_world_ = match_->world();
    }

    const Events& events = match_->events();
    for (const GameMessage& message : events.server_message) {
        for (auto& [seat, inbox] : inboxes) {
            if (message.seat == no_seat || message.seat == seat) inbox.push_back(message);
            if (inbox.size() > most_kept_messages) inbox.pop_front();
        }
    }
    if (!events.script_error.empty())
        throw InputError{"the rules failed: {}", events.script_error.front().message};
}

bool TestRun::run(Ticks ticks, const std::function<bool()>& done) {
    reload();
    bool finished = false;
    for (Ticks tick = 0; tick < ticks && !finished; ++tick) {
        step();
        runtime_.sandbox.refill();
        finished = done && done();
    }
    last_hash_ = match_->hash();
    return finished;
}

Bytes TestRun::finish() {
    if (!match_) return {};
    if (!recorder_) reload();
    // What the test changed after its last tick is left out, rather than all that led up to that.
    recorder_->finish(Match{match_->stage(), last_world_});
    return std::move(replay_);
}

}  // namespace sortie::script
