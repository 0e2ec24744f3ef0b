#include "sim/replay/saved_game.hpp"

#include <fmt/format.h>

#include "shared/core/error.hpp"
#include "shared/rules/version.hpp"
#include "sim/mode/checkpoints.hpp"
#include "sim/replay/embedded_game.hpp"
#include "sim/replay/framing.hpp"
#include "sim/replay/recorder.hpp"
#include "sim/state/migration.hpp"
#include "sim/state/save.hpp"
#include "sim/state/world_check.hpp"

namespace sortie {

namespace {

LoadedGame resumed_whole(const EmbeddedGame& game, const World& saved) {
    // A row that is missing is better found now than by a server with players on it.
    Match trial = game.continue_from(saved);
    step_warily(trial, {});
    return {std::make_shared<Stage>(game.campaign(), saved.run.level), saved};
}

/// This is the last resort, since it loses all that happened after the checkpoint.
LoadedGame rebuilt_from_checkpoint(const EmbeddedGame& game, const World& saved,
                                   std::string warning) {
    World progress = lasting_part_of(saved);
    // The free ids of a world that cannot be stepped may be wrong too, and no entity outlasts it.
    progress.entities = {};
    check_values(progress, game.campaign()->content);
    Match match{std::make_shared<Stage>(game.campaign(), progress.run.level), progress};
    match.restart();
    return {match.stage(), match.world(), true, std::move(warning)};
}

}  // namespace

std::vector<Chunk> save_game(const Match& match) {
    const Campaign& campaign = *match.stage()->campaign;
    StartChunk start = start_chunk_of(match);
    start.resumed = true;
    std::vector<Chunk> chunks{std::move(start)};
    for (const LevelId level : campaign.levels_from(match.stage()->id))
        chunks.emplace_back(LevelChunk{level, campaign.level(level).asset.bytes});
    chunks.emplace_back(KeyframeChunk{save_world(match.world())});
    chunks.emplace_back(EndChunk{});
    return chunks;
}

Bytes frame_saved_game(std::vector<Chunk> chunks) {
    ChunkWriter writer{FileKind::save};
    Bytes file;
    for (Chunk& chunk : chunks)
        std::ranges::copy(writer.frame(std::move(chunk)), std::back_inserter(file));
    return file;
}

LoadedGame load_game(std::istream& stream) {
    ChunkReader reader{stream, FileKind::save};
    const std::optional<Chunk> first = reader.next();
    if (!first) throw InputError{"it is cut short"};
    const auto& start = std::get<StartChunk>(*first);
    if (start.rules_version > rules_version)
        throw InputError{
            "it was saved under rules version {}, and this build has {}; upgrade Sortie",
            start.rules_version, rules_version};

    EmbeddedGame game{start};
    Bytes state;
    while (std::optional<Chunk> chunk = reader.next()) {
        if (auto* level = std::get_if<LevelChunk>(&*chunk)) game.add(std::move(*level));
        if (auto* keyframe = std::get_if<KeyframeChunk>(&*chunk))
            state = std::move(keyframe->state);
    }
    if (!reader.ended()) throw InputError{"it is cut short"};

    World saved = load_world(state);
    for (const LevelId level : game.campaign()->levels_from(saved.run.level))
        game.campaign()->level(level);
    if (start.rules_version == rules_version) return resumed_whole(game, saved);

    migrate_world(saved, start.rules_version, game.campaign()->content);
    try {
        return resumed_whole(game, saved);
    } catch (const InputError& error) {
        return rebuilt_from_checkpoint(
            game, saved,
            fmt::format(
                "the game was saved under rules version {} and cannot go on from tick {}, as {}; "
                "it goes back to its last checkpoint, and loses what happened since",
                start.rules_version, saved.now, error.what()));
    }
}

}  // namespace sortie
