#include "shared/core/error.hpp"
#include "sim/replay/embedded_game.hpp"
#include "sim/replay/saved_game.hpp"
#include "sim/state/column_codec.hpp"
#include "sim/state/save.hpp"
#include "tests/harness/replays.hpp"
#include "tests/harness/stages.hpp"

namespace {

using namespace sortie;

/// The built-in game's boss fight, with scripted bullets and fires in it.
struct GoodSave {
    GoodSave() {
        const auto first = testing::built_in_stage();
        Match match{
            std::make_shared<Stage>(first->campaign,
                                    LevelId::of(first->content.level.require("crucible", "level"))),
            MatchSetup{}};
        const World& world = match.world();
        for (Ticks tick = 0; tick < 20'000 && (world.projectiles.scripts.empty() ||
                                               world.projectiles.live.size() < 5);
             ++tick)
            match.step(testing::four_on_autoplay(tick));
        chunks = save_game(match);
        tables = world_columns(world);
        game.emplace(std::get<StartChunk>(chunks[0])).add(std::get<LevelChunk>(chunks[1]));
    }

    std::vector<Chunk> chunks;
    std::vector<ColumnTable> tables;
    std::optional<EmbeddedGame> game;
};

Match through_a_file(std::vector<Chunk> chunks, const Bytes& state, bool older) {
    std::get<KeyframeChunk>(chunks.at(chunks.size() - 2)).state = state;
    std::get<StartChunk>(chunks[0]).rules_version -= older ? 1 : 0;
    std::istringstream stream{std::string{as_text(frame_saved_game(std::move(chunks)))}};
    const LoadedGame loaded = load_game(stream);
    return {loaded.stage, loaded.world};
}

}  // namespace

/// The input is a list of changes to a good save's world: two bytes say which column, two say
/// where, and the fifth what. Reading the pack is slow, so only some go through a whole file.
// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer chooses the name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const GoodSave good;
    std::vector<ColumnTable> tables = good.tables;
    std::vector<Bytes*> columns;
    for (ColumnTable& table : tables) {
        for (Column& column : table.columns) {
            if (!column.values.empty()) columns.push_back(&column.values);
        }
    }
    for (std::size_t i = 0; i + 5 <= size; i += 5) {
        Bytes& values = *columns[(data[i] + std::size_t{256} * data[i + 1]) % columns.size()];
        values[(data[i + 2] + std::size_t{256} * data[i + 3]) % values.size()] = data[i + 4];
    }
    try {
        const Bytes state = encode_columns(tables);
        const bool whole = size % 5 == 1 && data[size - 1] < 32;
        Match match = whole || !good.game ? through_a_file(good.chunks, state, size % 2 == 0)
                                          : good.game->continue_from(load_world(state));
        for (int tick = 0; tick < 8; ++tick) step_warily(match, {});
        ViewFrame::of(match, ViewTrack::most_shots);
    } catch (const InputError&) {
        return 0;
    } catch (const std::out_of_range&) {
        return 0;
    }
    return 0;
}
