#include "sim/mode/level_scripts.hpp"

#include <algorithm>

#include "sim/mode/level_actions.hpp"

namespace sortie {

namespace {

/// Gives the seat of whoever caused the event, which may be no_seat, or nothing if it is to come.
std::optional<std::uint8_t> happened(BoundEvent on, const World& world, const Events& events,
                                     const Stage& stage) {
    const auto whenever = [](bool holds) { return holds ? std::optional{no_seat} : std::nullopt; };
    if (on.cause == Cause::start) return no_seat;
    const EntityId subject = world.story.placed.at(on.marker).entity;
    if (on.cause == Cause::death) return whenever(!world.agents.contains(subject));
    if (on.cause == Cause::cleared) {
        const Encounter* encounter = world.encounters.find(subject);
        return whenever(encounter != nullptr && encounter->phase == EncounterPhase::cleared);
    }
    if (on.cause == Cause::arrival) {
        return whenever(world.story.placed[on.marker].sent &&
                        std::ranges::any_of(events.order_result, [&](const OrderResult& result) {
                            return result.agent == subject && result.succeeded;
                        }));
    }
    if (on.cause == Cause::use) {
        const auto use = std::ranges::find(events.use, subject, &Use::object);
        return use == events.use.end() ? std::nullopt : std::optional{use->user.seat};
    }
    const Zone zone = Zone::of(stage.markers[on.marker]);
    for (const Seat& seat : world.seats.list) {
        const Body* body = world.bodies.find(seat.agent);
        if (body && zone.holds(body->position)) return world.agents.at(seat.agent).seat;
    }
    return std::nullopt;
}

bool must_hush(const BoundScript& script, const World& world) {
    return script.narrates && (world.combat.on || world.story.narrator.narration.def);
}

/// Tells whether the script's turn has come, and it is not already on its way to running.
bool is_primed(const BoundScript& script, const LevelScriptState& state, const World& world) {
    return state.due_in == 0 && (!state.has_run || script.repeats) &&
           std::ranges::all_of(script.after, [&](std::size_t earlier) {
               return world.story.plot.scripts[earlier].has_run;
           });
}

/// An object that scripts wait on can be used only while one of them listens, so that no use of
/// it is wasted.
void bar_usables(World& world, const Stage& stage) {
    const std::vector<BoundScript>& scripts = stage.map.scripts.list;
    // Of several scripts on one object, any that listens has the last word.
    for (const bool listening : {false, true}) {
        for (std::size_t i = 0; i < scripts.size(); ++i) {
            if (scripts[i].on.cause != Cause::use) continue;
            Usable* usable = world.usables.find(world.story.placed.at(scripts[i].on.marker).entity);
            const bool listens = !must_hush(scripts[i], world) &&
                                 is_primed(scripts[i], world.story.plot.scripts[i], world);
            if (usable && listens == listening) usable->barred = !listening;
        }
    }
}

}  // namespace

void run_level_scripts(World& world, Events& events, const NavQuery& nav, const Stage& stage) {
    if (world.score.outcome != Outcome::running) return;
    const std::vector<BoundScript>& scripts = stage.map.scripts.list;
    for (std::size_t i = 0; i < scripts.size(); ++i) {
        const BoundScript& script = scripts[i];
        const LevelScriptDef& def = stage.content.script[script.def];
        LevelScriptState& state = world.story.plot.scripts.at(i);
        if (state.has_run && !script.repeats) continue;
        // One whose turn has not come need not look for its cause.
        if (state.due_in == 0 && !state.cause_held && !is_primed(script, state, world)) continue;

        const std::optional<std::uint8_t> seat = happened(script.on, world, events, stage);
        // A use is never ignored, since its object is barred in good time instead.
        const bool ignored = script.on.cause == Cause::trigger && must_hush(script, world);
        if (seat && !state.cause_held && !ignored && is_primed(script, state, world))
            state = {state.has_run, true, def.delay.ticks + 1, *seat};
        state.cause_held = state.cause_held && seat;

        if (state.due_in > 1) {
            --state.due_in;
        } else if (state.due_in == 1 && !must_hush(script, world)) {
            state.due_in = 0;
            state.has_run = true;
            events.level_script.push_back(script.def);
            for (const LevelAction& action : def.actions)
                carry_out(action, state.seat, world, events, nav, stage);
        }
    }
    bar_usables(world, stage);
}

void hold_narration(Narrator& narrator, Table<Condition>& conditions, const Seats& seats,
                    const CombatState& combat, const Content& content, Tick now) {
    const Narration& narration = narrator.narration;
    if (!narration.def) return;
    const Seat* seat = narration.seat < seats.list.size() ? &seats.list[narration.seat] : nullptr;
    const Tick age = now - narrator.began;
    const bool dismissed = seat != nullptr && age > 0 &&
                           (seat->control == Control::player ? seat->input.buttons.proceed
                                                             : age >= content.match.tick_rate);
    if (dismissed || combat.on || age >= content.narration[*narration.def].duration.ticks) {
        narrator = {};
    } else if (Condition* condition = seat ? conditions.find(seat->agent) : nullptr) {
        condition->blocked = condition->tied = every_capability;
    }
}

}  // namespace sortie
