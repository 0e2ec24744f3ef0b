#pragma once

#include <memory>
#include <string_view>

#include "shared/content/pack.hpp"
#include "sim/stage.hpp"
#include "tests/support/shapes.hpp"

namespace sortie::testing {

/// A floor from -30 to 30 each way, at height 0.
Mesh open_floor();

/// That floor with a square pit in its middle, which has upright sides and a flat bottom.
Mesh floor_with_pit(float width, float depth);

/// Players are the agent "soldier". Unless `toml` defines that, it has the default of everything.
/// There is also a "dummy", which has 100 points and sees nothing. Unless it has `tactics`, there
/// are tickets for all.
std::shared_ptr<const Stage> stage_of(std::string_view toml, Mesh mesh = open_floor(),
                                      std::vector<Marker> markers = {}, Pack more_files = {});

/// As stage_of, but the mesh is the pack's level "one", and so has scripts. The level "two" is a
/// bare floor on which players start at (110, 0, 10). Each load of a level adds to `loads`.
std::shared_ptr<const Stage> scripted_stage(std::string_view toml, Mesh mesh,
                                            std::vector<Marker> markers, int* loads = nullptr);

/// `more` is one more file in its pack.
std::shared_ptr<const Stage> built_in_stage(std::string_view more = "");

}  // namespace sortie::testing
