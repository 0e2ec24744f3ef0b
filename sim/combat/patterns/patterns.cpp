#include "sim/combat/patterns/patterns.hpp"

#include "shared/rules/combat/patterns/volley.hpp"

namespace sortie {
namespace {

/// Fires the steps that are due, from `shot`. False once there are no more.
bool fire_due_steps(PatternRun& run, Shot shot, std::vector<Shot>& shots, const PatternDef& def,
                    Tick now) {
    // A rest is at least a tick, so this is one round at most.
    while (run.due <= now) {
        shots.push_back(shot_of_step(shot, def, run.step, run.round));
        shot.pellet = Shot::unpredicted;
        if (++run.step == def.steps.size()) {
            if (++run.round == def.rounds) return false;
            run.step = 0;
            run.due += def.rest.ticks;
        }
        run.due += def.steps[run.step].delay.ticks;
    }
    return true;
}

void start_pattern(Table<PatternRun>& runs, Events& events, const Shot shot, const Content& content,
                   Tick now) {
    if (!shot.pattern || content.pattern[*shot.pattern].steps.empty()) return;
    const PatternDef& def = content.pattern[*shot.pattern];
    PatternRun run{.pattern = *shot.pattern,
                   .projectile = shot.projectile,
                   .aim = shot.aim,
                   .target = shot.target,
                   .range = distance(shot.origin, shot.aim_point),
                   .due = now + def.steps[0].delay.ticks,
                   .means = shot.owner.means};
    runs.erase(shot.owner.entity);
    if (fire_due_steps(run, shot, events.shot, def, now)) runs.insert(shot.owner.entity, run);
}

}  // namespace

void run_patterns(Table<PatternRun>& runs, Events& events, const Table<Identity>& agents,
                  const Table<Body>& bodies, const Table<Intent>& intents, const Content& content,
                  Tick now) {
    for (std::size_t i = 0, fired = events.shot.size(); i < fired; ++i)
        start_pattern(runs, events, events.shot[i], content, now);

    runs.erase_if([&](EntityId id, PatternRun& run) {
        if (run.due > now) return false;
        const PatternDef& def = content.pattern[run.pattern];
        const Identity& agent = agents.at(id);
        const Intent& intent = intents.at(id);
        const Vec3 eye = content.agent[agent.def].body.eye(bodies.at(id));
        const Aim aim = def.follow_aim ? intent.aim : run.aim;
        const Shot shot{.owner = agent.with(run.means),
                        .origin = eye,
                        .aim = aim,
                        .target = run.target,
                        .aim_point = eye + aim.direction() * run.range,
                        .projectile = run.projectile,
                        .pellet = Shot::unpredicted,
                        .rewind = static_cast<std::uint8_t>(intent.rewind)};
        return !fire_due_steps(run, shot, events.shot, def, now);
    });
}

}  // namespace sortie
