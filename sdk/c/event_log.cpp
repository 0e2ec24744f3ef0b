#include "sdk/c/event_log.hpp"

namespace sortie::c_api {

ClientOptions EventLog::listening(ClientOptions options, std::function<const Round*()> round) {
    options.callbacks.notices = [this, round](const ReliableEvents& reliable_events) {
        if (const Round* current = round()) {
            note_shots(reliable_events, *current);
            note_story(reliable_events, *current);
        }
    };
    options.callbacks.impact = [this, round](const SeenImpact& impact) {
        if (const Round* current = round()) {
            add({SORTIE_EVENT_IMPACT, current->predicted_tick(), impact.launch.owner.entity,
                 impact.agent, current->content().projectile.name(impact.launch.def), "",
                 impact.position});
        }
    };
    options.callbacks.announcement = [this, round = std::move(round)](const std::string& text) {
        const Tick tick = round() ? round()->snapshot_tick() : 0;
        add({.kind = SORTIE_EVENT_ANNOUNCEMENT, .tick = tick, .text = text});
    };
    return options;
}

void EventLog::clear() {
    events_.clear();
    texts_.clear();
}

void EventLog::add(const Draft& draft) {
    if (events_.size() == most_events) return;
    const auto kept = [&](std::string_view text) { return texts_.emplace(text).first->c_str(); };
    const auto at = std::ranges::upper_bound(
        events_, std::pair{draft.tick, draft.kind}, {},
        [](const sortie_event& event) { return std::pair{event.tick, event.kind}; });
    events_.insert(at, {draft.tick, kept(draft.name), kept(draft.text), draft.kind,
                        draft.subject.raw, draft.object.raw, to_c(draft.position), draft.value});
}

void EventLog::note_shots(const ReliableEvents& reliable_events, const Round& round) {
    if (std::exchange(round_, round.number()) != round.number()) salvos_.clear();
    const Catalogue<ProjectileDef>& projectiles = round.content().projectile;
    const auto fired = [&](Tick tick, std::uint32_t id, std::uint32_t count, const Launch& launch) {
        if (salvos_.size() == most_launches_remembered) salvos_.erase(salvos_.begin());
        salvos_[id] = {count, launch.owner.entity};
        add({SORTIE_EVENT_SHOT, tick, launch.owner.entity, EntityId{}, projectiles.name(launch.def),
             "", launch.origin.value()});
    };
    for (const auto& [tick, id, launch] : reliable_events.launches) {
        // A bullet that a BulletML run released is in that run's salvo already.
        const auto after = salvos_.upper_bound(id);
        if (after == salvos_.begin() ||
            id - std::prev(after)->first >= std::prev(after)->second.count)
            fired(tick, id, 1, launch);
    }
    for (const Volley& volley : reliable_events.volleys)
        fired(volley.tick, volley.first_id, volley.count, volley.muzzle);
    for (const auto& [tick, run] : reliable_events.scripts)
        fired(tick, run.first_id, bulletml::max_bullets + 1, run.muzzle);

    for (const auto& [tick, hit] : reliable_events.hits) {
        Draft draft{SORTIE_EVENT_HIT,    tick, {}, hit.target, "", name_of(hit.zone),
                    hit.position.value()};
        if (const auto after = salvos_.upper_bound(hit.projectile); after != salvos_.begin()) {
            const auto& [first, salvo] = *std::prev(after);
            if (hit.projectile - first < salvo.count) draft.subject = salvo.owner;
        }
        if (hit.def) draft.name = projectiles.name(*hit.def);
        add(draft);
    }
}

void EventLog::note_story(const ReliableEvents& reliable_events, const Round& round) {
    const Content& content = round.content();
    for (const auto& [tick, death] : reliable_events.deaths)
        add({SORTIE_EVENT_DEATH, tick, death.killer.entity, death.victim.entity,
             content.agent.name(death.victim.def), name_of(death.cause)});
    for (const auto& [tick, tell] : reliable_events.tells)
        add({SORTIE_EVENT_TELL, tick, tell.caster, tell.target, content.ability.name(tell.ability),
             "", Vec3{}, static_cast<float>(tell.ticks) * content.match.tick_seconds()});
    for (const auto& [tick, cue] : reliable_events.cues)
        add({SORTIE_EVENT_CUE, tick, cue.subject, cue.object, name_of(cue.kind), "",
             cue.position.value()});
    for (const auto& [tick, ignition] : reliable_events.ignitions)
        add({SORTIE_EVENT_IGNITION, tick, ignition.igniter.entity, ignition.host});
    for (const auto& [tick, wave] : reliable_events.waves)
        add({.kind = SORTIE_EVENT_WAVE,
             .tick = tick,
             .subject = wave.encounter,
             .value = static_cast<float>(wave.size)});
    for (const auto& [tick, narration] : reliable_events.narrations) {
        if (!narration.def) continue;
        const NarrationDef& def = content.narration[*narration.def];
        add({.kind = SORTIE_EVENT_NARRATION,
             .tick = tick,
             .name = content.narration.name(*narration.def),
             .text = def.text,
             .value = def.duration.seconds});
    }
    for (const auto& [tick, hint] : reliable_events.hints) {
        if (hint.seat != round.seat()) continue;
        add({.kind = SORTIE_EVENT_HINT,
             .tick = tick,
             .name = content.hint.name(hint.def),
             .text = content.hint[hint.def].text});
    }
}

}  // namespace sortie::c_api
