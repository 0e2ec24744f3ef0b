#include "sdk/c/inputs.hpp"

#include "shared/core/error.hpp"

namespace sortie::c_api {

ClientOptions options_of(const sortie_options& given) {
    const auto text = [](const char* pointer) { return std::string{pointer ? pointer : ""}; };
    ClientOptions options;
    ConnectOptions& connect = options.dial;
    connect.addresses = resolve_addresses(text(given.address));
    connect.server = connect.addresses.front();
    connect.password = text(given.password);
    connect.token = text(given.token);
    connect.request = {text(given.name), given.spectator != 0, text(given.match)};
    if (given.server_key) {
        PublicKey& key = connect.server_key.emplace();
        std::copy_n(given.server_key, key.size(), key.begin());
    }
    if (given.ticket) {
        ReconnectKey& reconnect_key = connect.request.ticket.emplace();
        std::copy_n(given.ticket, reconnect_key.size(), reconnect_key.begin());
    }
    const std::string folder = text(given.cache_folder);
    options.assets = library_with_cache(std::u8string{folder.begin(), folder.end()});
    return options;
}

LinkProfile link_of(const sortie_options& given) {
    const float added = given.added_latency_ms;
    if (std::isnan(added) || added < 0 || added > 5000)
        throw InputError{"'added_latency_ms' is {}, and must be from 0 to 5000", added};
    return {.delay = std::chrono::round<Time>(std::chrono::duration<float, std::milli>{added / 2})};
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
                      angle(input.stick_direction)}};
}

}  // namespace sortie::c_api
