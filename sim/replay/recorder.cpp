#include "sim/replay/recorder.hpp"

#include "shared/rules/version.hpp"
#include "sim/replay/fingerprint.hpp"
#include "sim/state/save.hpp"

namespace sortie {

Recorder::Recorder(const Stage& stage, const MatchSetup& setup, Append append)
    : append_(std::move(append)), tick_rate_(stage.content.match.tick_rate) {
    append_(writer_.frame(StartChunk{rules_version, arithmetic_fingerprint(), setup,
                                     stage.content.match.tick_rate, stage.pack.bytes,
                                     stage.level.bytes}));
}

void Recorder::record(const Match& match, std::span<const Command> commands) {
    pending_.hashes.push_back(match.hash());
    pending_.log.counts.push_back(static_cast<std::uint32_t>(commands.size()));
    pending_.log.commands.insert(pending_.log.commands.end(), commands.begin(), commands.end());
    if (++ticks_ % tick_rate_ == 0) flush_ticks();
    if (ticks_ % (keyframe_seconds * tick_rate_) == 0) {
        append_(writer_.frame(KeyframeChunk{save_world(match.world())}));
    }
}

void Recorder::finish(const Match& match) {
    flush_ticks();
    append_(writer_.frame(KeyframeChunk{save_world(match.world())}));
    append_(writer_.frame(EndChunk{ticks_}));
}

void Recorder::flush_ticks() {
    if (!pending_.hashes.empty()) append_(writer_.frame(std::exchange(pending_, {})));
}

}  // namespace sortie
