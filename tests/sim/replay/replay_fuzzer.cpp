#include "shared/core/error.hpp"
#include "sim/replay/replay_reader.hpp"
#include "sim/state/column_codec.hpp"
#include "sim/state/save.hpp"
#include "tests/harness/replays.hpp"
#include "tests/harness/stages.hpp"
#include "tools/replays/columns_json.hpp"

namespace {

using namespace sortie;

std::vector<Bytes> good_chunks() {
    const auto stage = testing::stage_of(
        "agent.soldier.weapons = ['gun']\nweapon.gun.projectile = 'p'\nprojectile.p = {}",
        testing::square_floor(6));
    const std::string file = testing::record({stage, {.seats = 2}}, 64, [](Ticks tick) {
        return std::vector<Command>{
            {tick == 0 ? CommandKind::join : CommandKind::input, 0, {.move_x = 50, .fire = true}}};
    });
    std::vector<Bytes> chunks;
    for (const Chunk& chunk : testing::chunks_of(file)) chunks.push_back(encode_chunk(chunk));
    return chunks;
}

void inspect(const std::string& file) {
    static const ColumnsJson world_json{world_columns(World{}), nullptr};
    static const ColumnsJson view_json{ViewTrack::layout(), nullptr};
    std::istringstream stream{file};
    ReplayReader reader{stream};
    for (const ChunkLocation& place : reader.places(ChunkKind::ticks))
        view_json(reader.view(place));
    world_json(decode_columns(
        reader.read<KeyframeChunk>(reader.keyframe_before(reader.last_tick())).state));
    reader.match_at(reader.first_tick() + 5);
}

}  // namespace

/// The input is a list of changes to a good replay's chunks, which are then framed afresh, and so
/// pass their checksums: a byte says which chunk, two say where, and the fourth what.
// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer chooses the name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const std::vector<Bytes> good = good_chunks();
    testing::verify(std::string{as_text({data, size})});

    std::vector<Bytes> chunks = good;
    for (std::size_t i = 0; i + 4 <= size; i += 4) {
        Bytes& chunk = chunks[data[i] % chunks.size()];
        chunk[(data[i + 1] + std::size_t{256} * data[i + 2]) % chunk.size()] = data[i + 3];
    }
    try {
        ChunkWriter writer;
        std::string file;
        for (const Bytes& chunk : chunks) file += as_text(writer.frame(decode_chunk(chunk)));
        testing::verify(file);
        inspect(file);
    } catch (const InputError&) {
        return 0;
    }
    return 0;
}
