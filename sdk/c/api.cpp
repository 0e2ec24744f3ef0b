// The functions of sortie.h, in its order.

#include <fstream>
#include <sstream>

#include "sdk/c/hosted_match.hpp"
#include "sdk/c/inputs.hpp"
#include "sdk/c/live_match.hpp"
#include "sdk/c/replay_player.hpp"

namespace sortie::c_api {
namespace {

// Not a string, so that noting a failure cannot itself fail.
thread_local std::array<char, 512> last_error{};

template <class Kind>
Kind& source_of(sortie_client* client) {
    if (auto* source = dynamic_cast<Kind*>(required(client, "client").source.get())) return *source;
    throw StateError{std::same_as<Kind, LiveMatch> ? "the client plays a replay"
                                                   : "the client plays no replay"};
}

Wire& wire_of(sortie_client* client) {
    Wire* wire = source_of<LiveMatch>(client).wire();
    if (wire == nullptr || !wire->is_carried)
        throw StateError{"the client was not made with 'own_transport'"};
    return *wire;
}

/// Writes the list that `pick` takes from the client's frame.
template <class Item, class Pick>
std::int32_t list(const sortie_client* client, Item* items, std::uint32_t capacity,
                  std::uint32_t size, const Pick& pick) {
    return guarded([&] {
        return write_structs(pick(required(client, "client").frame), items, capacity, size);
    });
}

std::unique_ptr<LiveMatch> join(const sortie_options& given) {
    ClientOptions options = options_of(given);
    const LinkProfile link = link_of(given);
    const Time longest_stall = longest_stall_of(given);
    std::shared_ptr<Wire> wire;
    if (given.host) {
        wire = given.host->attach();
        // A match on its own clock then repeats, however long the level takes to open.
        if (wire->clock) options.loading = Loading::at_once;
        const Stage& stage = given.host->first_stage();
        options.assets->give(AssetKind::pack, stage.pack.bytes, options.loading);
        options.assets->give(AssetKind::level, stage.level.bytes, options.loading);
    } else if (given.own_transport != 0) {
        wire = std::make_shared<Wire>();
        wire->is_carried = true;
    }
    return std::make_unique<LiveMatch>(std::move(options), std::move(wire), link, longest_stall);
}

sortie_client* play(std::unique_ptr<std::istream> stream) {
    auto made = std::make_unique<sortie_client>();
    made->source = std::make_unique<ReplayPlayer>(std::move(stream));
    made->source->update({}, made->frame);
    return made.release();
}

/// A datagram that is too long is the network's fault, so its queue drops it with no error.
ByteView datagram_of(const std::uint8_t* bytes, std::uint32_t size) {
    return bytes_of(bytes, size, std::numeric_limits<std::uint32_t>::max());
}

}  // namespace

std::int32_t fail(std::int32_t code, std::string_view cause) {
    last_error.at(cause.copy(last_error.data(), last_error.size() - 1)) = '\0';
    return code;
}

}  // namespace sortie::c_api

namespace api = sortie::c_api;

uint32_t sortie_api_version() {
    return SORTIE_API_VERSION;
}

uint32_t sortie_rules_version() {
    return sortie::rules_version;
}

const char* sortie_last_error() {
    return api::last_error.data();
}

int32_t sortie_connect(const sortie_options* options, uint32_t size, sortie_client** client) {
    return api::guarded([&] {
        api::required(client, "client") = nullptr;
        auto made = std::make_unique<sortie_client>();
        made->source = api::join(api::read_struct(options, size, "options"));
        *client = made.release();
        return SORTIE_OK;
    });
}

int32_t sortie_give_asset(sortie_client* client, int32_t kind, const uint8_t* bytes,
                          uint32_t size) {
    return api::guarded([&] {
        using sortie::AssetKind;
        if (kind != SORTIE_ASSET_PACK && kind != SORTIE_ASSET_LEVEL)
            throw sortie::InputError{"'kind' is {}, which is neither a pack nor a level", kind};
        const AssetKind asset = kind == SORTIE_ASSET_PACK ? AssetKind::pack : AssetKind::level;
        api::source_of<api::LiveMatch>(client).give_asset(
            asset, api::bytes_of(bytes, size, max_asset_bytes(asset)));
        return SORTIE_OK;
    });
}

void sortie_disconnect(sortie_client* client) {
    delete client;
}

int32_t sortie_update(sortie_client* client, const sortie_input* input, uint32_t size) {
    return api::guarded([&] {
        sortie_client& own = api::required(client, "client");
        own.source->update(api::controls_of(api::read_struct(input, size, "input")), own.frame);
        return SORTIE_OK;
    });
}

int32_t sortie_get_status(const sortie_client* client, sortie_status* status, uint32_t size) {
    const auto pick = [](const api::Frame& frame) { return std::span{&frame.hud.status, 1}; };
    return std::min<int32_t>(api::list(client, status, 1, size, pick), SORTIE_OK);
}

int32_t sortie_get_entities(const sortie_client* client, sortie_entity* items, uint32_t capacity,
                            uint32_t size) {
    return api::list(client, items, capacity, size,
                     [](const api::Frame& frame) { return frame.picture.entities(); });
}

int32_t sortie_get_projectiles(const sortie_client* client, sortie_projectile* items,
                               uint32_t capacity, uint32_t size) {
    return api::list(client, items, capacity, size,
                     [](const api::Frame& frame) { return frame.picture.projectiles(); });
}

int32_t sortie_get_events(const sortie_client* client, sortie_event* items, uint32_t capacity,
                          uint32_t size) {
    return api::list(client, items, capacity, size,
                     [](const api::Frame& frame) { return std::span{frame.events.events}; });
}

int32_t sortie_get_players(const sortie_client* client, sortie_player* items, uint32_t capacity,
                           uint32_t size) {
    return api::list(client, items, capacity, size,
                     [](const api::Frame& frame) { return std::span{frame.hud.players}; });
}

int32_t sortie_get_slots(const sortie_client* client, sortie_slot* items, uint32_t capacity,
                         uint32_t size) {
    return api::list(client, items, capacity, size,
                     [](const api::Frame& frame) { return std::span{frame.hud.slots}; });
}

int32_t sortie_get_abilities(const sortie_client* client, sortie_ability* items, uint32_t capacity,
                             uint32_t size) {
    return api::list(client, items, capacity, size,
                     [](const api::Frame& frame) { return std::span{frame.hud.abilities}; });
}

int32_t sortie_get_effects(const sortie_client* client, uint32_t agent, sortie_effect* items,
                           uint32_t capacity, uint32_t size) {
    return api::list(client, items, capacity, size, [&](const api::Frame& frame) {
        const auto found = frame.hud.effects.find(agent);
        return found == frame.hud.effects.end() ? std::vector<sortie_effect>{} : found->second;
    });
}

int32_t sortie_get_objectives(const sortie_client* client, sortie_objective* items,
                              uint32_t capacity, uint32_t size) {
    return api::list(client, items, capacity, size,
                     [](const api::Frame& frame) { return std::span{frame.hud.objectives}; });
}

int32_t sortie_get_buttons(const sortie_client* client, sortie_button* items, uint32_t capacity,
                           uint32_t size) {
    return api::list(client, items, capacity, size,
                     [](const api::Frame& frame) { return std::span{frame.hud.buttons}; });
}

int32_t sortie_get_variable(const sortie_client* client, const char* name, uint32_t subject,
                            sortie_value* items, uint32_t capacity, uint32_t size) {
    return api::list(client, items, capacity, size, [&](const api::Frame& frame) {
        return frame.variable(&api::required(name, "name"), subject);
    });
}

int32_t sortie_get_fields(const sortie_client* client, uint32_t event, sortie_value* items,
                          uint32_t capacity, uint32_t size) {
    return api::list(client, items, capacity, size, [&](const api::Frame& frame) {
        const auto& fields = frame.events.fields;
        if (event >= fields.size())
            throw sortie::InputError{"'event' is {}, and there are {}", event, fields.size()};
        return std::span{fields[event]};
    });
}

int32_t sortie_get_triangles(const sortie_client* client, int32_t kind, uint32_t id,
                             sortie_triangle* items, uint32_t capacity, uint32_t size) {
    return api::list(client, items, capacity, size,
                     [&](const api::Frame& frame) { return frame.triangles(kind, id); });
}

int32_t sortie_get_json(const sortie_client* client, int32_t what, const char** text) {
    return api::guarded([&] {
        api::required(text, "text") = "";
        const std::string& json = api::required(client, "client").frame.json(what);
        *text = json.c_str();
        return static_cast<int32_t>(json.size());
    });
}

int32_t sortie_send_message(sortie_client* client, const char* name, const sortie_value* fields,
                            uint32_t count, uint32_t size) {
    return api::guarded([&] {
        constexpr std::size_t most = sortie::max_typed_fields * sortie::max_value_items;
        if (count > most)
            throw sortie::InputError{"'count' is {}, and the limit is {}", count, most};
        std::vector<sortie_value> values(count);
        for (std::size_t i = 0; i < values.size(); ++i)
            values[i] = api::read_struct(fields, size, "fields", i);
        api::source_of<api::LiveMatch>(client).send_message(&api::required(name, "name"), values);
        return SORTIE_OK;
    });
}

int32_t sortie_send_chat(sortie_client* client, const char* text) {
    return api::guarded([&] {
        api::source_of<api::LiveMatch>(client).send_chat(&api::required(text, "text"));
        return SORTIE_OK;
    });
}

int32_t sortie_take_datagram(sortie_client* client, uint8_t* buffer, uint32_t capacity) {
    return api::guarded([&] {
        uint64_t peer = 0;
        return api::wire_of(client).to_server.take(buffer, capacity, peer);
    });
}

int32_t sortie_give_datagram(sortie_client* client, const uint8_t* bytes, uint32_t size) {
    return api::guarded([&] {
        api::wire_of(client).to_client.push(api::datagram_of(bytes, size));
        return SORTIE_OK;
    });
}

int32_t sortie_host_open(const sortie_host_options* options, uint32_t size, sortie_host** host) {
    return api::guarded([&] {
        api::required(host, "host") = nullptr;
        *host = std::make_unique<sortie_host>(api::read_struct(options, size, "options")).release();
        return SORTIE_OK;
    });
}

void sortie_host_close(sortie_host* host) {
    delete host;
}

int32_t sortie_host_advance(sortie_host* host, double seconds) {
    return api::guarded([&] {
        api::required(host, "host").advance(seconds);
        return SORTIE_OK;
    });
}

int32_t sortie_host_get_status(sortie_host* host, sortie_host_status* status, uint32_t size) {
    return api::guarded([&] {
        api::write_structs(std::array{api::required(host, "host").status()}, status, 1, size);
        return SORTIE_OK;
    });
}

int32_t sortie_host_take_datagram(sortie_host* host, uint64_t* peer, uint8_t* buffer,
                                  uint32_t capacity) {
    return api::guarded([&] {
        return api::required(host, "host")
            .to_peers.take(buffer, capacity, api::required(peer, "peer"));
    });
}

int32_t sortie_host_give_datagram(sortie_host* host, uint64_t peer, const uint8_t* bytes,
                                  uint32_t size) {
    return api::guarded([&] {
        api::required(host, "host").from_peers.push(api::datagram_of(bytes, size), peer);
        return SORTIE_OK;
    });
}

int32_t sortie_replay_open(const char* path, sortie_client** client) {
    return api::guarded([&] {
        api::required(client, "client") = nullptr;
        const std::filesystem::path file = api::path_of(&api::required(path, "path"));
        std::error_code ignored;
        // Opening a pipe would wait for its writer.
        auto stream = std::filesystem::is_regular_file(file, ignored)
                          ? std::make_unique<std::ifstream>(file, std::ios::binary)
                          : nullptr;
        if (!stream || !*stream) throw sortie::InputError{"cannot read the file {}", path};
        *client = api::play(std::move(stream));
        return SORTIE_OK;
    });
}

int32_t sortie_replay_open_bytes(const uint8_t* bytes, uint64_t size, sortie_client** client) {
    return api::guarded([&] {
        constexpr std::uint64_t most = std::uint64_t{2} << 30U;
        api::required(client, "client") = nullptr;
        *client = api::play(std::make_unique<std::istringstream>(
            std::string{sortie::as_text(api::bytes_of(bytes, size, most))}));
        return SORTIE_OK;
    });
}

int32_t sortie_replay_seek(sortie_client* client, double seconds) {
    return api::guarded([&] {
        api::source_of<api::ReplayPlayer>(client).seek(seconds);
        return SORTIE_OK;
    });
}

int32_t sortie_replay_set_speed(sortie_client* client, float speed) {
    return api::guarded([&] {
        api::source_of<api::ReplayPlayer>(client).set_speed(speed);
        return SORTIE_OK;
    });
}

int32_t sortie_replay_follow(sortie_client* client, int32_t seat) {
    return api::guarded([&] {
        api::source_of<api::ReplayPlayer>(client).follow(seat);
        return SORTIE_OK;
    });
}
