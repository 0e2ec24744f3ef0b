#include "sdk/c/hud.hpp"

namespace sortie::c_api {
namespace {

std::int32_t outcome_number(Outcome outcome) {
    if (outcome == Outcome::running) return SORTIE_OUTCOME_RUNNING;
    return outcome == Outcome::won ? SORTIE_OUTCOME_WON : SORTIE_OUTCOME_LOST;
}

std::int32_t state_number(ObjectiveState state) {
    if (state == ObjectiveState::active) return SORTIE_OBJECTIVE_ACTIVE;
    return state == ObjectiveState::done ? SORTIE_OBJECTIVE_DONE : SORTIE_OBJECTIVE_FAILED;
}

float share_done(double left, Ticks whole) {
    return static_cast<float>(std::clamp(1 - left / std::max(whole, 1), 0.0, 1.0));
}

void fill_match_status(sortie_status& status, const Scene& scene) {
    const Content& content = *scene.content;
    const auto& [waypoint, standing] = scene.briefing;
    status.tick = scene.tick;
    status.level = name_or_empty(content.level, standing.level);
    if (standing.objective) status.objective = content.objective[*standing.objective].text.c_str();
    if (standing.narration.def)
        status.narration = content.narration[*standing.narration.def].text.c_str();
    status.state = SORTIE_STATE_PLAYING;
    status.round = scene.round + 1;
    status.seat = seat_number(scene.seat);
    status.tick_rate = content.match.tick_rate;
    status.outcome = outcome_number(standing.outcome);
    status.in_combat = static_cast<std::int32_t>(standing.in_combat);
    status.respawns_left = standing.respawns_left;
    status.has_waypoint = static_cast<std::int32_t>(waypoint.errand != WaypointTask::none);
    status.waypoint = to_c(waypoint.position.value());
    status.seconds = scene.seconds;
    status.winner = faction_name(standing.winner, content);
    if (const RosterEntry* own = scene.game.player_in(scene.seat))
        status.player = static_cast<std::int32_t>(own->index);
}

sortie_slot slot_of(std::uint8_t slot, const OwnState& self, const Content& content) {
    const Gear& gear = self.arsenal.slots.at(slot);
    if (!gear.weapon) return {.weapon = "", .projectile = ""};
    const WeaponDef& weapon = content.weapon[*gear.weapon];
    return {.weapon = content.weapon.name(*gear.weapon).c_str(),
            .projectile = content.projectile.name(gear.projectile_of(weapon)).c_str(),
            .loaded = weapon.magazine == 0 ? -1 : gear.loaded,
            .magazine = weapon.magazine,
            .reserve = weapon.reserve ? gear.reserve : -1,
            .heat = std::min(self.handling.heat.at(slot), 1.0F),
            .overheated = static_cast<std::int32_t>(self.handling.is_overheated(slot))};
}

void fill_own_status(sortie_status& status, const Scene& scene, const AbilityUser& user) {
    const OwnState& self = scene.self;
    const HealthDef& health = user.def.health;
    status.agent = self.identity.entity.raw;
    status.health = self.health;
    status.max_health = user.statuses.stat(Stat::health, health.points);
    status.shield = self.shield;
    status.max_shield = user.statuses.stat(Stat::shield, health.shield.points);
    status.stamina = user.def.stamina.points - self.agility.fatigue;
    status.max_stamina = user.def.stamina.points;
    status.eye = to_c(scene.eye);
    status.aimed_at = scene.aimed_at.raw;
    status.faction = faction_name(faction_of(self.identity), user.content);
    status.recoil_yaw = self.handling.recoil_yaw;
    status.recoil_pitch = self.handling.recoil_pitch;
    status.bloom = self.handling.bloom;

    const sortie_slot held = slot_of(self.arsenal.held % max_slots, self, user.content);
    status.weapon_slot = self.arsenal.held;
    status.weapon = held.weapon;
    status.loaded = held.loaded;
    status.reserve = held.reserve;
    const WeaponDef* weapon = self.arsenal.weapon(user.content);
    if (weapon && self.arsenal.reloading > 0)
        status.reload_progress =
            share_done(self.arsenal.reloading - 1,
                       at_speed(weapon->reload_time.ticks, user.statuses.stat(Stat::reload_speed)));
}

sortie_ability ability_of(DefId<AbilityDef> id, const Scene& scene, const AbilityUser& user) {
    const AbilityDef& def = user.content.ability[id];
    const Caster& caster = user.caster;
    const auto cooling = std::ranges::find(caster.cooldowns, id, &Cooldown::ability);
    const Ticks period =
        cooling != caster.cooldowns.end()
            ? cooling->period
            : at_speed(def.cooldown.ticks, user.statuses.stat(Stat::cooldown_speed));
    const bool ready = !caster.ability && user.objection(id) == AbilityBlocker::none;
    return {.name = user.content.ability.name(id).c_str(),
            .button = def.button ? def.button->name.c_str() : "",
            .charges = caster.charges_left(id, user.content),
            .max_charges = def.charges,
            .cooldown_left = scene.seconds_of(caster.until_next_charge(id)),
            .cooldown = scene.seconds_of(period),
            .ready = static_cast<std::int32_t>(ready),
            .casting = static_cast<std::int32_t>(caster.ability && *caster.ability == id)};
}

sortie_player player_of(const RosterEntry& entry, const Scene& scene, Texts& texts) {
    const auto seconds_until = [&](CountdownKind kind) {
        const Countdown* countdown = scene.game.countdown(entry, kind);
        return countdown ? scene.seconds_until(countdown->ends) : -1;
    };
    const Countdown* task = scene.game.countdown(entry, CountdownKind::task);
    return {.name = texts.keep(entry.name),
            .loadout = name_or_empty(scene.content->loadout, entry.loadout),
            .index = static_cast<std::int32_t>(entry.index),
            .seat = entry.seat,
            .present = static_cast<std::int32_t>(entry.present),
            .autoplay = static_cast<std::int32_t>(entry.autoplay),
            .agent = entry.agent.raw,
            .kills = entry.kills,
            .deaths = entry.deaths,
            .revives = entry.revives,
            .damage_dealt = entry.damage_dealt,
            .damage_taken = entry.damage_taken,
            .task = task ? task->subject.raw : 0,
            .task_progress =
                task ? share_done(static_cast<double>(task->ends) - scene.clock, task->length) : 0,
            .bleed_out = seconds_until(CountdownKind::bleed_out),
            .respawn = seconds_until(CountdownKind::respawn),
            .human = static_cast<std::int32_t>(entry.human)};
}

sortie_objective objective_of(const ObjectiveView& shown, const Scene& scene) {
    return {.name = scene.content->objective.name(shown.def).c_str(),
            .text = scene.content->objective[shown.def].text.c_str(),
            .task = c_name_of(shown.task),
            .state = state_number(shown.state),
            .done = shown.done,
            .total = shown.total,
            .seconds_left = shown.deadline == 0 ? -1 : scene.seconds_until(shown.deadline),
            .subject = shown.subject.raw,
            .position = to_c(shown.position.value()),
            .radius = shown.radius.value()};
}

float seconds_left_of(std::string_view name, const Scene& scene) {
    const TimedStatuses& statuses = scene.self.statuses;
    for (const TimedStatus& timed : statuses.list) {
        if (timed.until != 0 && name_of_status(timed.status, scene.content->status) == name)
            return scene.seconds_of(std::max(
                static_cast<double>(timed.until) - static_cast<double>(statuses.clock), 0.0));
    }
    return -1;
}

}  // namespace

Hud::Hud(const Scene& scene) {
    const Content& content = *scene.content;
    fill_match_status(status, scene);
    for (const RosterEntry& entry : scene.game.players())
        players.push_back(player_of(entry, scene, texts));
    for (const ObjectiveView& shown : scene.game.objectives())
        objectives.push_back(objective_of(shown, scene));
    for (std::size_t i = 0; i < content.button.names.size(); ++i)
        buttons.push_back(
            {content.button.names[i].c_str(), content.button.definitions[i].text.c_str(), 1U << i});
    for (const SeenAgent& agent : scene.agents) {
        const bool own = agent.id == scene.self.identity.entity;
        for (const auto& [name, stacks] : statuses_seen(agent.id, scene.self, scene.view, content))
            effects[agent.id.raw].push_back(
                {texts.keep(name), stacks, own ? seconds_left_of(name, scene) : -1});
    }

    if (!scene.self.identity.entity) return;
    const AbilityUser user = ability_user_of(scene.self, content);
    fill_own_status(status, scene, user);
    for (std::size_t slot = 0; slot < max_slots; ++slot)
        slots.push_back(slot_of(static_cast<std::uint8_t>(slot), scene.self, content));
    user.for_each_ability(
        [&](DefId<AbilityDef> id) { abilities.push_back(ability_of(id, scene, user)); });
}

}  // namespace sortie::c_api
