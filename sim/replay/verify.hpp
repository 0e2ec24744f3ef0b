#pragma once

#include <functional>
#include <istream>
#include <optional>
#include <string>
#include <vector>

#include "shared/core/diff.hpp"
#include "shared/core/signature.hpp"
#include "sim/mode/result.hpp"

namespace sortie {

SORTIE_ENUM(ReplayStatus, ok, diverged, damaged, truncated, incompatible, refused);

/// What a replay must be, besides true. An empty list allows any.
struct VerifyOptions {
    std::vector<Digest> packs;
    std::vector<Digest> levels;  ///< Each that it plays must be one of these.
    std::vector<PublicKey> server_keys;
    /// Called for each chunk and tick, with how many ticks are done. It may throw an InputError,
    /// which refuses the replay.
    std::function<void(Tick done)> check_budget;
};

struct ReplayVerdict {
    ReplayStatus status = ReplayStatus::ok;
    std::string cause;  ///< One line, for any status but ok.

    // What the file says of itself.
    std::uint32_t rules_version = 0;
    int tick_rate = 0;
    std::optional<Digest> pack;
    std::vector<Digest> levels;
    std::optional<PublicKey> server_key;  ///< Each chunk that was read bore its signature.

    // As far as the simulation agreed with the file. All of it comes from the simulation.
    Tick ticks = 0;
    std::uint64_t hash = 0;
    std::optional<MatchResult> result;

    std::optional<Tick> first_bad_tick;
    /// At the keyframe after a divergence: the simulation on the left, the file on the right.
    std::vector<Difference> differences;
    std::optional<Tick> differences_tick;
};

/// Plays the replay from its seed, and checks every hash, keyframe, view and event.
ReplayVerdict verify_replay(std::istream& stream, const VerifyOptions& options = {});

}  // namespace sortie
