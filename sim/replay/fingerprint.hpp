#pragma once

#include <cstdint>

namespace sortie {

/// The hash of a fixed set of Bullet and Detour answers. Builds of those libraries that round
/// differently, as with fused multiply-add, give another.
std::uint64_t arithmetic_fingerprint();

}  // namespace sortie
