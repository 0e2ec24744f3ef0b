#include "sim/script/script_events.hpp"

namespace sortie::script {

std::span<const EventSpec> event_specs() {
    using enum Filter;
    static constexpr std::array<EventSpec, to_number(Event::brain)> specs{{
        {none, "", "", "The match begins. Players have their agents from the end of this tick."},
        {level, "the level", "level: { name: string?, restarted: boolean }",
         "A level begins, or is built anew after a wipe."},
        {none, "", "", "All damage has landed, and the dead are gone."},
        {none, "", "outcome: 'won'|'lost'", "The run has ended. No handler runs after this."},
        {none, "", "player: Player", "A player or autoplay has taken a seat."},
        {none, "", "player: Player", "They have left it."},
        {message, "the message, which is needed", "player: Player, fields: table",
         "A client has sent a message."},
        {timer, "the timer", "timer: Timer", "A timer has run out."},
        {entity, "the agent's definition", "agent: Entity", "An agent has appeared."},
        {entity, "the target's definition",
         "blow: { target: Entity, source: Entity?, player: Player?, amount: number, type: string, "
         "head: boolean, projectile: string?, weapon: string?, ability: string? }",
         "A blow is about to land on an agent, a prop or a wall, before its armour and "
         "multipliers. Assign "
         "to `amount` to change it."},
        {entity, "the target's definition",
         "hit: { target: Entity, source: Entity?, player: Player?, amount: number, type: string, "
         "projectile: string?, weapon: string?, ability: string? }",
         "A blow has taken that many points from an agent."},
        {entity, "the agent's definition", "agent: Entity, by: Entity?",
         "An agent has been downed."},
        {entity, "the agent's definition", "agent: Entity, by: Entity?",
         "A teammate has revived it."},
        {entity, "the victim's definition",
         "death: { victim: Entity, killer: Entity?, player: Player?, type: string, head: boolean, "
         "weapon: string?, ability: string? }",
         "An agent has died. It can be read until the handler returns. `player` has the credit, "
         "even if their agent is gone."},
        {entity, "the prop's definition, or `wall`", "thing: Entity, by: Entity?",
         "A prop or a wall has broken."},
        {projectile, "the projectile",
         "shot: { projectile: string, position: Position, source: Entity?, player: Player? }",
         "A projectile has been fired."},
        {projectile, "the projectile",
         "shot: { projectile: string, position: Position, source: Entity?, player: Player?, "
         "target: Entity? }",
         "It has met the level, an agent or a prop."},
        {projectile, "the projectile",
         "shot: { projectile: string, position: Position, source: Entity?, player: Player? }",
         "Its life has run out."},
        {entity, "the definition of what burns", "burning: Entity, by: Entity?",
         "Something has caught fire."},
        {entity, "the item or the weapon", "agent: Entity, name: string",
         "An agent has taken a pickup."},
        {entity, "the usable's definition", "usable: Entity, agent: Entity",
         "A player has used something."},
        {marker, "the zone", "entity: Entity, zone: Zone",
         "An agent or a prop has come into a zone."},
        {marker, "the zone", "entity: Entity, zone: Zone", "It has left, or is gone."},
        {marker, "the encounter", "encounter: Encounter, size: integer",
         "An encounter has sent a wave."},
        {marker, "the encounter", "encounter: Encounter", "It has been cleared."},
        {entity, "the agent's definition, or `mover`", "entity: Entity, arrived: boolean",
         "An agent has carried out its order, or found that it cannot; or a mover has got to where "
         "it was sent."},
        {ability, "the ability", "agent: Entity, ability: string, target: Entity?",
         "An agent has begun an ability."},
        {level_script, "the level script", "name: string",
         "One of the level's TOML scripts has run."},
        {ability, "the ability", "agent: Entity, ability: string", "An ability has taken effect."},
        {entity, "the patient's definition",
         "heal: { target: Entity, source: Entity?, player: Player?, amount: number, weapon: "
         "string?, ability: string? }",
         "An agent has been given that many points back."},
        {entity, "the agent's definition", "agent: Entity, by: Entity?",
         "A blow has taken the last of its shield."},
    }};
    static_assert(!specs.back().summary.empty(), "each event needs its entry");
    return specs;
}

std::vector<std::string_view> entity_definitions(const Content& content) {
    std::vector<std::string_view> names{"wall", "mover"};
    for (const auto* kind : {&content.agent.names, &content.prop.names, &content.usable.names,
                             &content.scenery.names, &content.item.names, &content.weapon.names})
        names.insert(names.end(), kind->begin(), kind->end());
    return names;
}

}  // namespace sortie::script
