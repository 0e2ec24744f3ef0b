#include "sim/script/dispatcher.hpp"

namespace sortie::script {

namespace {

void no_arguments(Call& /*call*/) {}

void set_credit(const Call& call, const char* key, const Identity& source) {
    call.set(key, source.entity);
    call.push_player(source.record);
    lua_setfield(call.lua, -2, "player");
    if (source.means.raw != 0)
        call.set(source.means.weapon() ? "weapon" : "ability", name_of(source.means, call.content));
}

/// The pack's own type is more telling, where there is one.
void set_type(const Call& call, DamageType type, MaybeId<DamageTypeDef> own) {
    call.set("type", own ? std::string_view{call.content.damage_type.name(*own)} : name_of(type));
}

void set_projectile(const Call& call, MaybeId<ProjectileDef> projectile) {
    if (projectile) call.set("projectile", call.content.projectile.name(*projectile));
}

/// Turns the events of a tick into the arguments of handlers.
struct EventRaiser {
    Dispatcher& dispatcher;
    World& world = dispatcher.scene().world;
    Events& events = dispatcher.scene().events;
    const Stage& stage = dispatcher.scene().stage;
    const Content& content = stage.content;

    /// A handler may add to the list, which moves its events, and those that it adds are not
    /// raised.
    template <class Item, class Raise>
    void for_each(Event event, const EventList<Item>& list, const Raise& raise) const {
        if (!dispatcher.wants(event)) return;
        for (std::size_t i = 0, count = list.size(); i < count; ++i) raise(Item{list[i]});
    }

    /// Raises an event about one entity, and another that is to do with it.
    void raise_pair(Event event, EntityId subject, EntityId other) const {
        const std::string_view name = definition_of(subject, world, content);
        if (name.empty()) return;
        dispatcher.emit(event, name, [&](Call& call) {
            call.push(subject);
            call.push(other);
        });
    }

    void raise_beginnings() const {
        GameScriptState& state = world.scripts;
        if (!std::exchange(state.started, true)) dispatcher.emit(Event::start, "", no_arguments);
        if (std::exchange(state.level_started, true)) return;
        const auto name = stage.id ? std::optional<std::string_view>{content.level.name(*stage.id)}
                                   : std::nullopt;
        dispatcher.emit(Event::level, name.value_or(""), [&](Call& call) {
            call.push_table();
            call.set("name", name);
            call.set("restarted", state.restarted);
        });
    }

    void raise_joins() const {
        boost::container::static_vector<RecordKey, max_seats> here;
        for (const Seat& seat : world.seats.list) {
            if (seat.control != Control::empty) here.push_back(world.roster.key_of(seat.record));
        }
        std::ranges::sort(here);
        if (std::ranges::equal(here, world.scripts.joined)) return;
        const std::vector<RecordKey> before =
            std::exchange(world.scripts.joined, {here.begin(), here.end()});
        const auto raise_missing = [&](Event event, const auto& keys, const auto& from) {
            for (const RecordKey key : keys) {
                if (!std::ranges::binary_search(from, key) && world.roster.find(key))
                    dispatcher.emit(event, "", [&](Call& call) { call.push_player(key); });
            }
        };
        raise_missing(Event::leave, before, here);
        raise_missing(Event::join, here, before);
    }

    void raise_messages() const {
        for_each(Event::message, events.client_message, [&](const GameMessage& message) {
            dispatcher.emit(Event::message, content.message.name(message.def), [&](Call& call) {
                call.push_player(world.roster.key_of(world.seats.list.at(message.seat).record));
                push_payload(call, content.message[message.def], message.payload);
            });
        });
    }

    void raise_damage(Damage& blow) const {
        const bool kills_outright = blow.type == DamageType::out_of_bounds ||
                                    blow.type == DamageType::takedown ||
                                    blow.type == DamageType::bleeding;
        const bool can_be_hurt = world.agents.contains(blow.target) ||
                                 world.props.contains(blow.target) ||
                                 world.walls.contains(blow.target);
        if (kills_outright || !can_be_hurt || blow.share <= 0 || blow.amount <= 0) return;
        const auto amount = [&] { return static_cast<double>(blow.amount) * blow.share; };
        const auto push = [&](Call& call) {
            call.push_table();
            call.set("target", blow.target);
            set_credit(call, "source", blow.source);
            call.set("amount", amount());
            set_type(call, blow.type, blow.own_type());
            call.set("head", blow.zone == HitZone::head);
            set_projectile(call, blow.projectile);
        };
        const auto read = [&](Call& call) {
            call.binding = "a blow's amount";
            lua_getfield(call.lua, 1, "amount");
            const double wanted = call.number(-1);
            if (wanted != amount())
                blow.amount = static_cast<float>(std::clamp(wanted / blow.share, 0.0, 1e12));
        };
        dispatcher.emit(Event::damage, definition_of(blow.target, world, content), push, read);
    }

    void raise_shot(Event event, const FlightEnd& shot) const {
        dispatcher.emit(event, content.projectile.name(shot.def), [&](Call& call) {
            call.push_table();
            set_projectile(call, MaybeId<ProjectileDef>::of(shot.def));
            call.set("position", shot.position);
            set_credit(call, "source", shot.owner);
            call.set("target", shot.target);
        });
    }

    void raise_attacks() const {
        for_each(Event::ability, events.tell, [&](const Tell& tell) {
            const std::string& name = content.ability.name(tell.ability);
            dispatcher.emit(Event::ability, name, [&](Call& call) {
                call.push(tell.caster);
                call.push(name);
                call.push(tell.target);
            });
        });
        for_each(Event::cast, events.cast, [&](const Cast& cast) {
            const std::string& name = content.ability.name(cast.ability);
            dispatcher.emit(Event::cast, name, [&](Call& call) {
                call.push(cast.user.entity);
                call.push(name);
            });
        });
        for_each(Event::launch, events.launch, [&](const Projectile& shot) {
            raise_shot(Event::launch,
                       {shot.launch.owner, shot.launch.def, shot.launch.origin.value()});
        });
        for (const Event event : {Event::impact, Event::expiry}) {
            for_each(event, events.flight_end, [&](const FlightEnd& end) {
                if (end.expired == (event == Event::expiry)) raise_shot(event, end);
            });
        }
        for_each(Event::fire, events.ignition, [&](const Ignition& ignition) {
            raise_pair(Event::fire, ignition.host, ignition.igniter.entity);
        });
    }

    void raise_errands() const {
        for_each(Event::arrival, events.order_result, [&](const OrderResult& result) {
            dispatcher.emit(Event::arrival, definition_of(result.agent, world, content),
                            [&](Call& call) {
                                call.push(result.agent);
                                call.push(result.succeeded);
                            });
        });
        for_each(Event::use, events.use,
                 [&](const Use& use) { raise_pair(Event::use, use.object, use.user.entity); });
        for_each(Event::pickup, events.collection, [&](const Collection& taken) {
            const std::string& name =
                taken.weapon ? content.weapon.name(*taken.weapon) : content.item.name(*taken.item);
            dispatcher.emit(Event::pickup, name, [&](Call& call) {
                call.push(taken.agent);
                call.push(name);
            });
        });
    }

    void raise_harm() const {
        for_each(Event::hit, events.wound, [&](const Wound& wound) {
            dispatcher.emit(Event::hit, content.agent.name(wound.victim.def), [&](Call& call) {
                call.push_table();
                call.set("target", wound.victim.entity);
                set_credit(call, "source", wound.source);
                call.set("amount", wound.points);
                set_type(call, wound.type, wound.own_type);
                set_projectile(call, wound.projectile);
            });
        });
        for_each(Event::shield_broken, events.cue, [&](const Cue& cue) {
            if (cue.kind == CueKind::shield_broken)
                raise_pair(Event::shield_broken, cue.subject, cue.object);
        });
        for_each(Event::heal, events.healing, [&](const Healing& healing) {
            dispatcher.emit(Event::heal, content.agent.name(healing.patient.def), [&](Call& call) {
                call.push_table();
                call.set("target", healing.patient.entity);
                set_credit(call, "source", healing.source);
                call.set("amount", healing.points);
            });
        });
        for_each(Event::revive, events.cue, [&](const Cue& cue) {
            if (cue.kind == CueKind::revived && cue.object)
                raise_pair(Event::revive, cue.subject, cue.object);
        });
        for_each(Event::down, events.cue, [&](const Cue& cue) {
            if (cue.kind == CueKind::downed) raise_pair(Event::down, cue.subject, cue.object);
        });
        for_each(Event::broken, events.cue, [&](const Cue& cue) {
            if (cue.kind == CueKind::prop_broken || cue.kind == CueKind::wall_broken)
                raise_pair(Event::broken, cue.object, cue.subject);
        });
        for_each(Event::death, events.death, [&](const Death& death) {
            dispatcher.emit(Event::death, content.agent.name(death.victim.def), [&](Call& call) {
                call.push_table();
                call.set("victim", death.victim.entity);
                set_credit(call, "killer", death.killer);
                set_type(call, death.cause, death.own_type);
                call.set("head", death.zone == HitZone::head);
            });
        });
    }

    /// An encounter that was furnished has no marker, and so no name by which a script knows it.
    void raise_encounter(Event event, EntityId id, std::optional<std::int32_t> size) const {
        const auto placed = std::span{world.story.placed}.first(stage.markers.size());
        const auto found = std::ranges::find(placed, id, &MarkerInstance::entity);
        if (found == placed.end()) return;
        const std::string& name = stage.markers[found - placed.begin()].name;
        dispatcher.emit(event, name, [&](Call& call) {
            call.push(Handle{Class::Encounter, call.runtime.intern(name)});
            call.push(size);
        });
    }

    void raise_game_mode() const {
        for_each(Event::level_script, events.level_script, [&](DefId<LevelScriptDef> def) {
            const std::string& name = content.script.name(def);
            dispatcher.emit(Event::level_script, name, [&](Call& call) { call.push(name); });
        });
        for_each(Event::cleared, events.cue, [&](const Cue& cue) {
            if (cue.kind == CueKind::encounter_cleared)
                raise_encounter(Event::cleared, cue.subject, {});
        });
        for_each(Event::wave, events.wave, [&](const Wave& wave) {
            raise_encounter(Event::wave, wave.encounter, wave.size);
        });
        for_each(Event::spawn, events.spawn,
                 [&](const Identity& agent) { raise_pair(Event::spawn, agent.entity, {}); });
        raise_zone_events(dispatcher);
        for_each(Event::timer, events.timer, [&](const std::string& name) {
            dispatcher.emit(Event::timer, name, [&](Call& call) {
                call.push(Handle{Class::Timer, call.runtime.intern(name)});
            });
        });
        for (const std::size_t index : dispatcher.handlers_of(Event::tick)) {
            if ((world.now - world.run.began) % dispatcher.handler(index).interval == 0)
                dispatcher.invoke(index, no_arguments, no_arguments);
        }
    }
};

}  // namespace

void raise_events(Dispatcher& dispatcher, ScriptPoint point) {
    const EventRaiser raiser{dispatcher};
    switch (point) {
        case ScriptPoint::commands_taken:
            raiser.raise_beginnings();
            raiser.raise_joins();
            raiser.raise_messages();
            break;
        case ScriptPoint::damage_scaled:
            if (!dispatcher.wants(Event::damage)) break;
            // No handler adds to this list, since its own damage waits for the next tick.
            for (Damage& blow : raiser.events.damage) raiser.raise_damage(blow);
            break;
        case ScriptPoint::damage_landed:
            raiser.raise_errands();
            raiser.raise_attacks();
            raiser.raise_harm();
            break;
        case ScriptPoint::agents_spawned: raiser.raise_game_mode(); break;
        case ScriptPoint::run_judged:
            raiser.for_each(Event::finish, raiser.events.ending, [&](Outcome outcome) {
                dispatcher.emit(Event::finish, "",
                                [&](Call& call) { call.push(name_of(outcome)); });
            });
            break;
    }
}

}  // namespace sortie::script
