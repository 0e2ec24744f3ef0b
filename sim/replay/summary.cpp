#include "sim/replay/summary.hpp"

#include "shared/core/error.hpp"
#include "sim/replay/framing.hpp"

namespace sortie {

ReplaySummary summarise_replay(std::istream& stream) {
    ChunkReader reader{stream};
    const std::optional<Chunk> first = reader.next();
    if (!first) throw InputError{"it is cut short before its match begins"};
    const auto& start = std::get<StartChunk>(*first);
    ReplaySummary summary{.rules_version = start.rules_version,
                          .arithmetic_fingerprint = start.arithmetic_fingerprint,
                          .setup = start.setup,
                          .tick_rate = start.tick_rate,
                          .pack = digest_of({start.pack}),
                          .level = digest_of({start.level})};
    while (const std::optional<Chunk> chunk = reader.next()) {
        if (const auto* ticks = std::get_if<TicksChunk>(&*chunk)) {
            summary.ticks += std::ssize(ticks->hashes);
            summary.commands += std::ssize(ticks->log.commands);
            if (!ticks->hashes.empty()) summary.hash = ticks->hashes.back();
        }
        if (std::holds_alternative<KeyframeChunk>(*chunk)) ++summary.keyframes;
    }
    summary.complete = reader.ended();
    return summary;
}

}  // namespace sortie
