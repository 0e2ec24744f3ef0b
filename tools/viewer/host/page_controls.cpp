#include "tools/viewer/host/page_controls.hpp"

#include <algorithm>

#include "shared/rules/combat/weapons/arsenal.hpp"
#include "tools/viewer/host/show.hpp"

namespace sortie::viewer {

Controls controls_in(const Json& request) {
    const Json given = request.value("controls", Json::object());
    const auto held = given.value("held", std::vector<std::string>{});
    const auto is_held = [&](std::string_view name) {
        return std::ranges::find(held, name) != held.end();
    };
    const auto real = [&](const char* key, double limit) {
        return static_cast<float>(number_in(given, key, -limit, limit));
    };
    Controls controls{
        .move = {real("x", 1), 0, real("z", 1)},
        .yaw = real("yaw", 360),
        .pitch = real("pitch", 90),
        .weapon = static_cast<std::uint8_t>(number_in(given, "weapon", 0, max_slots - 1)),
        .jump = is_held("jump"),
        .fire = is_held("fire"),
        .pack_buttons = static_cast<std::uint16_t>(number_in(given, "pack_buttons", 0, 65'535))};
    for_each_field<Buttons>(
        [&](std::string_view name, auto button) { controls.buttons.*button = is_held(name); });
    if (given.contains("stick")) {
        controls.stick = {true,
                          {Angle::of(controls.yaw), Angle::of(controls.pitch)},
                          Angle::of(real("stick", 360))};
    }
    return controls;
}

}  // namespace sortie::viewer
