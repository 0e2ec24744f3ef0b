#pragma once

#include <functional>
#include <sstream>

#include "sim/replay/framing.hpp"

namespace sortie::testing {

/// The replay with each chunk passed through `alter`, and all its checksums made good.
inline std::string forge(const std::string& file, const std::function<void(Chunk&)>& alter) {
    std::istringstream stream{file};
    ChunkReader reader{stream};
    ChunkWriter writer;
    std::string forged;
    while (std::optional<Chunk> chunk = reader.next()) {
        alter(*chunk);
        forged += as_text(writer.frame(*chunk));
    }
    return forged;
}

}  // namespace sortie::testing
