#pragma once

#include <functional>

#include "shared/rules/content.hpp"

namespace sortie {

inline constexpr int max_wave_nesting = 8;
inline constexpr std::size_t max_pack_wave_members = 262'144;

using WaveFault = std::function<void(const std::string& wave, const std::string& message)>;

/// Works out every wave's members. It stops at the first that is too large or too deep.
void expand_waves(Catalogue<WaveDef>& waves, const WaveFault& report);

/// The TOML of a wave that fires the same projectiles from a single shape each. A list is limited
/// in length, so a large wave becomes several, which the one called `name` holds.
std::string write_expansion(const WaveDef& wave, const std::string& name, const Content& content);

}  // namespace sortie
