#include "sdk/c/event_log.hpp"

namespace sortie::c_api {
namespace {

bool is_fleeting(std::int32_t kind) {
    constexpr std::array<std::int32_t, 7> fleeting{
        SORTIE_EVENT_SHOT, SORTIE_EVENT_HIT,      SORTIE_EVENT_IMPACT, SORTIE_EVENT_TELL,
        SORTIE_EVENT_CUE,  SORTIE_EVENT_IGNITION, SORTIE_EVENT_DAMAGE};
    return std::ranges::find(fleeting, kind) != fleeting.end();
}

/// What a player summoned has no seat, but has their key, whose low half is their place plus one.
std::uint8_t credited_seat(const Identity& killer, const GameView& game) {
    if (killer.seat != no_seat || killer.record == 0) return killer.seat;
    const std::vector<RosterEntry>& players = game.players();
    const auto owner =
        std::ranges::find(players, (killer.record & 0xFFFFU) - 1, &RosterEntry::index);
    return owner != players.end() && owner->present ? owner->seat : no_seat;
}

}  // namespace

void EventLog::note(const ReliableEvents& reliable_events, const Context& context) {
    if (std::exchange(round_, context.round) != context.round) salvos_.clear();
    note_shots(reliable_events, context.content);
    note_story(reliable_events, context);
}

void EventLog::note(std::span<const SeenWound> wounds, Tick tick, const Content& content) {
    for (const SeenWound& wound : wounds)
        add({SORTIE_EVENT_DAMAGE, tick, wound.source, wound.victim,
             content.agent.name(wound.victim_def), name_of(wound.cause), Vec3{}, wound.points,
             name_of(wound.means, content), wound.source_seat, wound.victim_seat});
}

void EventLog::note(const SeenImpact& impact, Tick tick, const Content& content) {
    add({SORTIE_EVENT_IMPACT, tick, impact.launch.owner.entity, impact.agent,
         content.projectile.name(impact.launch.def), "", impact.position});
}

void EventLog::note(const ReceivedMessage& message, Tick tick) {
    if (values_ >= most_values || batch_.texts.bytes() >= most_text_bytes) return;
    std::vector<sortie_value> fields;
    for (std::size_t i = 0; i < message.layout.size(); ++i)
        append_values(fields, message.layout[i].name, message.layout[i].type, message.fields[i],
                      batch_.texts);
    values_ += fields.size();
    add({.kind = SORTIE_EVENT_MESSAGE, .tick = tick, .name = message.name}, std::move(fields));
}

void EventLog::note(const message::Chat& chat, Tick tick) {
    add({.kind = SORTIE_EVENT_CHAT,
         .tick = tick,
         .name = chat.name,
         .text = chat.text,
         .subject_seat = chat.seat});
}

void EventLog::note_announcement(std::string_view text, Tick tick) {
    add({.kind = SORTIE_EVENT_ANNOUNCEMENT, .tick = tick, .text = text});
}

void EventLog::remember(std::span<const SeenAgent> agents) {
    constexpr std::size_t most_departed = 1024;
    if (places_.size() > agents.size() + most_departed) older_places_ = std::exchange(places_, {});
    for (const SeenAgent& agent : agents) places_[agent.id.raw] = agent.body.foot;
}

EventBatch EventLog::take(std::span<const SeenAgent> agents) {
    remember(agents);
    for (sortie_event& event : batch_.events) {
        if (event.kind != SORTIE_EVENT_DEATH && event.kind != SORTIE_EVENT_DAMAGE) continue;
        for (const auto* places : {&older_places_, &places_}) {
            if (const auto found = places->find(event.object); found != places->end())
                event.position = to_c(found->second);
        }
    }
    values_ = 0;
    return std::exchange(batch_, {});
}

void EventLog::add(const Draft& draft, std::vector<sortie_value> fields) {
    auto& [events, all_fields, texts] = batch_;
    if (events.size() == most_events || texts.bytes() >= most_text_bytes ||
        (unwatched_ && is_fleeting(draft.kind)))
        return;
    const auto at = std::ranges::upper_bound(
        events, std::pair{draft.tick, draft.kind}, {},
        [](const sortie_event& event) { return std::pair{event.tick, event.kind}; });
    all_fields.insert(all_fields.begin() + (at - events.begin()), std::move(fields));
    events.insert(at, {draft.tick, texts.keep(draft.name), texts.keep(draft.text), draft.kind,
                       draft.subject.raw, draft.object.raw, to_c(draft.position), draft.value,
                       texts.keep(draft.weapon), seat_number(draft.subject_seat),
                       seat_number(draft.object_seat)});
}

void EventLog::note_shots(const ReliableEvents& reliable_events, const Content& content) {
    const Catalogue<ProjectileDef>& projectiles = content.projectile;
    const auto fired = [&](Tick tick, std::uint32_t id, std::uint32_t count, const Launch& launch) {
        if (salvos_.size() == most_launches_remembered) salvos_.erase(salvos_.begin());
        salvos_[id] = {count, launch.owner.entity};
        add({SORTIE_EVENT_SHOT, tick, launch.owner.entity, EntityId{}, projectiles.name(launch.def),
             "", launch.origin.value(), 0, name_of(launch.owner.means, content),
             launch.owner.seat});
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

void EventLog::note_story(const ReliableEvents& reliable_events, const Context& context) {
    const Content& content = context.content;
    for (const auto& [tick, death] : reliable_events.deaths)
        add({SORTIE_EVENT_DEATH, tick, death.killer.entity, death.victim.entity,
             content.agent.name(death.victim.def), name_of(death.cause), Vec3{}, 0,
             name_of(death.killer.means, content), credited_seat(death.killer, context.game),
             death.victim.seat});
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
        if (hint.seat != context.seat) continue;
        add({.kind = SORTIE_EVENT_HINT,
             .tick = tick,
             .name = content.hint.name(hint.def),
             .text = content.hint[hint.def].text});
    }
}

}  // namespace sortie::c_api
