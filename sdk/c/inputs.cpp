#include "sdk/c/inputs.hpp"

namespace sortie::c_api {

ClientOptions options_of(const sortie_options& given) {
    ClientOptions options;
    ConnectOptions& connect = options.dial;
    const bool has_socket = given.host == nullptr && given.own_transport == 0;
    if (!has_socket && (!text_or_empty(given.address).empty() ||
                        (given.host != nullptr && given.own_transport != 0)))
        throw InputError{"give only one of 'address', 'host' and 'own_transport'"};
    // With no socket, the server's address is only a label.
    connect.addresses = has_socket ? resolve_addresses(text_or_empty(given.address))
                                   : std::vector{ipv4({127, 0, 0, 1}, 1)};
    connect.server = connect.addresses.front();
    connect.password = text_or_empty(given.password);
    connect.token = text_or_empty(given.token);
    connect.request = {text_or_empty(given.name), given.spectator != 0, text_or_empty(given.match)};
    connect.request.loadout = text_or_empty(given.loadout);
    if (given.server_key) {
        PublicKey& key = connect.server_key.emplace();
        std::copy_n(given.server_key, key.size(), key.begin());
    }
    if (given.ticket) {
        ReconnectKey& reconnect_key = connect.request.ticket.emplace();
        std::copy_n(given.ticket, reconnect_key.size(), reconnect_key.begin());
    }
    options.assets = library_with_cache(path_of(given.cache_folder));
    return options;
}

LinkProfile link_of(const sortie_options& given) {
    const float added = given.added_latency_ms;
    if (std::isnan(added) || added < 0 || added > 5000)
        throw InputError{"'added_latency_ms' is {}, and must be from 0 to 5000", added};
    return {.delay = std::chrono::round<Time>(std::chrono::duration<float, std::milli>{added / 2})};
}

Time longest_stall_of(const sortie_options& given) {
    constexpr float usual = 300;
    constexpr float most = 86'400;
    const float seconds = given.longest_stall == 0 ? usual : given.longest_stall;
    if (std::isnan(seconds) || seconds > most)
        throw InputError{"'longest_stall' is {}, and must be at most {}", seconds, most};
    return std::chrono::round<Time>(std::chrono::duration<float>{std::max(seconds, 0.0F)});
}

Controls controls_of(const sortie_input& input) {
    if (input.weapon_slot < 0 || std::cmp_greater_equal(input.weapon_slot, max_slots))
        throw InputError{"'weapon_slot' is {}, and must be from 0 to {}", input.weapon_slot,
                         max_slots - 1};
    const auto held = [&](std::uint32_t button) { return (input.buttons & button) != 0; };
    const auto angle = [](float degrees) {
        return Angle::of(std::isfinite(degrees) ? std::fmod(degrees, 360.0F) : 0);
    };
    return {.move = {input.move_x, 0, input.move_z},
            .yaw = input.yaw,
            .pitch = input.pitch,
            .weapon = static_cast<std::uint8_t>(input.weapon_slot),
            .jump = held(SORTIE_BUTTON_JUMP),
            .fire = held(SORTIE_BUTTON_FIRE),
            .buttons = {.dash = held(SORTIE_BUTTON_DASH),
                        .crouch = held(SORTIE_BUTTON_CROUCH),
                        .sprint = held(SORTIE_BUTTON_SPRINT),
                        .reload = held(SORTIE_BUTTON_RELOAD),
                        .swap_projectile = held(SORTIE_BUTTON_SWAP_PROJECTILE),
                        .drop = held(SORTIE_BUTTON_DROP),
                        .scope = held(SORTIE_BUTTON_SCOPE),
                        .light = held(SORTIE_BUTTON_LIGHT),
                        .lock_on = held(SORTIE_BUTTON_LOCK_ON),
                        .melee = held(SORTIE_BUTTON_MELEE),
                        .block = held(SORTIE_BUTTON_BLOCK),
                        .use = held(SORTIE_BUTTON_USE),
                        .proceed = held(SORTIE_BUTTON_PROCEED)},
            .stick = {input.twin_stick != 0,
                      {angle(input.yaw), angle(input.pitch)},
                      angle(input.stick_direction)},
            .pack_buttons = static_cast<std::uint16_t>(input.pack_buttons)};
}

}  // namespace sortie::c_api
