#pragma once

#include "shared/rules/agents/climbing/traversal.hpp"

namespace sortie {

/// The start of a climb on the nearest ladder that the intent moves onto, from in front of it or
/// from the surface behind its top.
std::optional<Traversal> mount_ladder(const Body& body, const Intent& intent, const BodyDef& def,
                                      const ClimbDef& climb, const Terrain& terrain);

/// One tick on a ladder. False if the body let go instead, and is to move in the ordinary way.
bool climb_ladder(Body& body, Traversal& traversal, const Intent& intent, const BodyDef& def,
                  const ClimbDef& climb, const Terrain& terrain, const MatchRules& rules);

}  // namespace sortie
