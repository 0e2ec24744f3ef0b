#pragma once

#include <functional>

#include "shared/rules/content.hpp"

namespace sortie {

inline constexpr int max_salvo_nesting = 8;
inline constexpr std::size_t max_pack_salvo_members = 262'144;

using SalvoFault = std::function<void(const std::string& wave, const std::string& message)>;

/// Works out every wave's members. It stops at the first that is too large or too deep.
void expand_salvos(Catalogue<SalvoDef>& waves, const SalvoFault& report);

/// The TOML of a wave that fires the same projectiles from a single shape each. A list is limited
/// in length, so a large wave becomes several, which the one called `name` holds.
std::string write_expansion(const SalvoDef& wave, const std::string& name, const Content& content);

}  // namespace sortie
