#include "sim/script/call.hpp"

namespace sortie::script {

namespace {

Seat* seat_at(const Call& call, int index) {
    return seat_of(call.handle(index, Class::Player).id, call.world());
}

std::uint8_t number_of(const Seat& seat, const World& world) {
    return static_cast<std::uint8_t>(&seat - world.seats.list.data());
}

void list_players(Call& call) {
    const World& world = call.world();
    call.push_table();
    for (const Seat& seat : world.seats.list) {
        if (seat.control != Control::empty)
            call.append(Handle{Class::Player, world.roster.key_of(seat.record)});
    }
}

void send_to(const Call& call, int name, std::uint8_t seat) {
    constexpr std::size_t most_messages = 256;
    constexpr std::size_t most_bytes = 16'384;
    const DefId<MessageDef> id = call.def(name, call.content.message, "message");
    const MessageDef& def = call.content.message[id];
    if (def.from != Sender::server)
        throw InputError{"only a client can send '{}'", call.text(name)};
    GameMessage message{id, seat, payload_from(call, name + 1, def)};

    EventList<GameMessage>& sent = call.events().server_message;
    std::size_t bytes = message.payload.size();
    for (const GameMessage& earlier : sent.so_far()) bytes += earlier.payload.size();
    if (sent.size() == most_messages || bytes > most_bytes)
        throw InputError{"scripts may send at most {} messages, of {} bytes in all, in a tick",
                         most_messages, most_bytes};
    sent.push_back(std::move(message));
}

void set_loadout(Call& call) {
    PlayerRecord& player = call.player(1);
    player.loadout = MaybeId<LoadoutDef>::of(call.def(2, call.content.loadout, "loadout"));
    // An agent is changed only as a tick begins, but one that is yet to be made need not wait.
    if (Seat* seat = seat_at(call, 1); seat && !seat->agent) seat->loadout = player.loadout;
}

void read_loadout(Call& call) {
    const Seat* seat = seat_at(call, 1);
    const MaybeId<LoadoutDef> chosen = call.player(1).loadout;
    const MaybeId<LoadoutDef> loadout = chosen || seat == nullptr ? chosen : seat->loadout;
    if (loadout) call.push(call.content.loadout.name(*loadout));
}

template <auto Field>
void read_record(Call& call) {
    call.push(call.player(1).*Field);
}

template <float PlayerModel::* Figure>
void read_model(Call& call) {
    const Seat* seat = seat_at(call, 1);
    call.push(seat ? seat->model.*Figure : 0);
}

}  // namespace

Seat* seat_of(RecordKey player, World& world) {
    for (Seat& seat : world.seats.list) {
        if (seat.control != Control::empty && world.roster.key_of(seat.record) == player)
            return &seat;
    }
    return nullptr;
}

Bytes payload_from(const Call& call, int index, const MessageDef& def) {
    std::vector<std::string_view> names;
    names.reserve(def.layout.value.size());
    for (const TypedField& field : def.layout.value) names.emplace_back(field.name);
    const int top = lua_gettop(call.lua);
    int given = call.options(index, names);
    std::vector<ScriptValue> fields;
    for (const auto& [name, type] : def.layout.value) {
        fields.push_back(call.has(given) ? call.value(given, type, name) : type.zero());
        ++given;
    }
    lua_settop(call.lua, top);
    return encode_payload(def, fields);
}

void push_payload(const Call& call, const MessageDef& def, ByteView payload) {
    const std::vector<ScriptValue> fields =
        decode_payload(def, payload).value_or(std::vector<ScriptValue>{});
    call.push_table();
    for (std::size_t i = 0; i < fields.size(); ++i) {
        call.push(def.layout.value[i].name);
        call.push(fields[i], def.layout.value[i].type);
        lua_rawset(call.lua, -3);
    }
}

std::span<const Binding> player_bindings() {
    using enum Access;
    static const std::vector<Binding> bindings{
        {"players", "(): Player[]", reading,
         "Lists those who hold a seat, with autoplay among them.", &list_players},
        {"send", "(message: string, fields?: table)", acting,
         "Sends one of the pack's messages to every client. A field that is left out is zero or "
         "empty.",
         [](Call& call) { send_to(call, 1, no_seat); }},
        {"Player:send", "(message: string, fields?: table)", acting,
         "Sends a message to this player alone.",
         [](Call& call) {
             if (const Seat* seat = seat_at(call, 1))
                 send_to(call, 2, number_of(*seat, call.world()));
         }},
        {"Player:set_loadout", "(name: string)", acting,
         "Changes their class in the next tick. They keep their position, and their share of "
         "health and ammunition. Their agent is a new entity, with the old one's variables, and "
         "raises `spawn`.",
         &set_loadout},
        {"Player.vars", "PlayerVariables", reading,
         "These stay theirs if they die, or leave and come back.",
         [](Call& call) {
             call.push(Handle{Class::Variables, call.handle(1, Class::Player).id,
                              to_number(Scope::player)});
         }},
        {"Player.name", "string", reading, "Autoplay is named after its seat.",
         [](Call& call) { call.push(call.player(1).shown_name()); }},
        {"Player.id", "string?", reading, "This comes from their join token.",
         [](Call& call) {
             if (const Bytes& id = call.player(1).id; !id.empty()) call.push(as_text(id));
         }},
        {"Player.human", "boolean", reading,
         "This is false for autoplay that stands in for no one.",
         &read_record<&PlayerRecord::human>},
        {"Player.seat", "integer?", reading, "Seats count from 0. It is nil once they have left.",
         [](Call& call) {
             if (const Seat* seat = seat_at(call, 1)) call.push(number_of(*seat, call.world()));
         }},
        {"Player.agent", "Entity?", reading, "This is nil while they are dead or away.",
         [](Call& call) {
             if (const Seat* seat = seat_at(call, 1)) call.push(seat->agent);
         }},
        {"Player.loadout", "string?", reading, "This is their class.", &read_loadout},
        {"Player.kills", "integer", reading, "They have killed this many enemies.",
         &read_record<&PlayerRecord::kills>},
        {"Player.deaths", "integer", reading, "They have died this often.",
         &read_record<&PlayerRecord::deaths>},
        {"Player.revives", "integer", reading, "They have revived teammates this often.",
         &read_record<&PlayerRecord::revives>},
        {"Player.damage_dealt", "number", reading, "They have taken this many points from enemies.",
         &read_record<&PlayerRecord::damage_dealt>},
        {"Player.damage_taken", "number", reading, "They have lost this many points.",
         &read_record<&PlayerRecord::damage_taken>},
        {"Player.stress", "number", reading,
         "This is the damage that they have lately taken, smoothed as `[adaptation]` says.",
         &read_model<&PlayerModel::suffering>},
        {"Player.health_need", "number", reading,
         "From 0 to 1, this is how short of health they have lately been.",
         &read_model<&PlayerModel::health_need>},
        {"Player.ammunition_need", "number", reading, "This is the same for ammunition.",
         &read_model<&PlayerModel::ammunition_need>},
    };
    return bindings;
}

}  // namespace sortie::script
