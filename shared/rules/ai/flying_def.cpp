#include "shared/rules/ai/flying_def.hpp"

namespace sortie {
namespace {

float piece_seconds(const FlyingDef& def) {
    return def.ramp.seconds / FlyingDef::pieces;
}

float cruising_speed(const FlyingDef& def) {
    return def.speed * sample(def.curve, 1);
}

/// As if it never had to stop.
float flown_from_rest(const FlyingDef& def, float seconds) {
    const auto& table = def.integral.value;
    const float place = std::max(seconds, 0.0F) / piece_seconds(def);
    const auto piece = static_cast<std::size_t>(math::floor_to_int(place));
    if (piece >= FlyingDef::pieces)
        return table.back() + (seconds - def.ramp.seconds) * cruising_speed(def);
    return table[piece] + (table[piece + 1] - table[piece]) * (place - static_cast<float>(piece));
}

}  // namespace

void FlyingDef::integrate() {
    auto& table = integral.value;
    for (std::size_t piece = 0; piece < pieces; ++piece) {
        const float middle = (static_cast<float>(piece) + 0.5F) / pieces;
        table[piece + 1] = table[piece] + speed * sample(curve, middle) * piece_seconds(*this);
    }
}

float FlyingDef::seconds_to_fly(float metres) const {
    const auto& table = integral.value;
    const float half = std::max(metres, 0.0F) / 2;
    if (half >= table.back())
        return 2 * (ramp.seconds + (half - table.back()) / cruising_speed(*this));
    const auto piece =
        static_cast<std::size_t>(std::ranges::upper_bound(table, half) - table.begin() - 1);
    const float into = (half - table[piece]) / (table[piece + 1] - table[piece]);
    return 2 * (static_cast<float>(piece) + into) * piece_seconds(*this);
}

float FlyingDef::flown(float seconds, float metres) const {
    // The second half is the first in reverse, so it stops on the point.
    const float left = seconds_to_fly(metres) - seconds;
    return left > seconds ? flown_from_rest(*this, seconds) : metres - flown_from_rest(*this, left);
}

}  // namespace sortie
