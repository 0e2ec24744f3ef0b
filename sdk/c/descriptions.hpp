#pragma once

#include "shared/level/baked_level.hpp"
#include "shared/rules/content.hpp"

// These give JSON, which every engine can read, so that a new key of a pack needs no new call.
namespace sortie::c_api {

std::string describe_pack(const Content& content);
std::string describe_markers(std::span<const Marker> markers);

}  // namespace sortie::c_api
