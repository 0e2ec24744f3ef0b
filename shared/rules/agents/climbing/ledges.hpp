#pragma once

#include "shared/rules/agents/climbing/traversal.hpp"

namespace sortie {

/// The way onto the obstacle that the body faces, if it can climb that. In the open it costs a ray.
std::optional<Glide> find_ledge(const Body& body, Aim aim, const BodyDef& def,
                                const ClimbDef& climb, const Collision& level);

}  // namespace sortie
