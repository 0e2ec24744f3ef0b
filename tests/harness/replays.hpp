#pragma once

#include <functional>
#include <sstream>
#include <string>

#include "sim/replay/framing.hpp"
#include "sim/replay/recorder.hpp"
#include "sim/replay/verify.hpp"

namespace sortie::testing {

inline std::vector<Chunk> chunks_of(const std::string& file, FileKind kind = FileKind::replay) {
    std::istringstream stream{file};
    ChunkReader reader{stream, kind};
    std::vector<Chunk> chunks;
    while (std::optional<Chunk> chunk = reader.next()) chunks.push_back(*std::move(chunk));
    return chunks;
}

inline std::string file_of(const std::vector<Chunk>& chunks, ChunkWriter writer = ChunkWriter{}) {
    std::string file;
    for (const Chunk& chunk : chunks) file += as_text(writer.frame(chunk));
    return file;
}

/// The file with each chunk passed through `alter`, and all its checksums made good.
inline std::string forge(const std::string& file, const std::function<void(Chunk&)>& alter,
                         FileKind kind = FileKind::replay) {
    std::vector<Chunk> chunks = chunks_of(file, kind);
    for (Chunk& chunk : chunks) alter(chunk);
    return file_of(chunks, ChunkWriter{kind});
}

using CommandsAt = std::function<std::vector<Command>(Ticks tick)>;

/// Until the match is decided, or for so many ticks.
inline std::string record(Match match, Ticks ticks, const CommandsAt& commands_at,
                          bool with_view_track = true) {
    std::vector<Chunk> chunks;
    Recorder recorder{match, [&](Chunk chunk) { chunks.push_back(std::move(chunk)); },
                      with_view_track};
    for (Ticks tick = 0; tick < ticks && match.world().score.outcome == Outcome::running; ++tick) {
        const std::vector<Command> commands = commands_at(tick);
        match.step(commands);
        recorder.record(match, commands);
    }
    recorder.finish(match);
    return file_of(chunks);
}

inline std::vector<Command> four_on_autoplay(Ticks tick) {
    std::vector<Command> commands;
    for (std::uint8_t seat = 0; tick == 0 && seat < 4; ++seat)
        commands.push_back({CommandKind::autoplay, seat});
    return commands;
}

inline ReplayVerdict verify(const std::string& file, const VerifyOptions& options = {}) {
    std::istringstream stream{file};
    return verify_replay(stream, options);
}

}  // namespace sortie::testing
