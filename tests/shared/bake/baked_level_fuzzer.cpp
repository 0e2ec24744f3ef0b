#include "exercise_level.hpp"
#include "shared/bake/bake.hpp"
#include "tests/support/shapes.hpp"

namespace {

using namespace sortie;

Bytes good_file() {
    Mesh mesh;
    testing::add_floor(mesh, {0, 0, 0}, {30, 2, 10});
    testing::add_block(mesh, {3, 0, 2}, {9, 4, 8});
    BakedLevel level = bake_mesh(mesh, {}).level;
    level.markers.emplace_back().kind = "prop";
    return encode_level(level);
}

}  // namespace

/// Random bytes would never pass for a level, so the input is a list of changes to a good one:
/// two bytes say where, and the third what.
// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer chooses the name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const Bytes good = good_file();
    Bytes file = good;
    const std::size_t body_size = file.size() - testing::level_header_size;
    for (std::size_t i = 0; i + 3 <= size; i += 3) {
        const std::size_t place = data[i] + std::size_t{256} * data[i + 1];
        file[testing::level_header_size + place % body_size] = data[i + 2];
    }
    testing::reseal(file);
    testing::exercise_level(file);
    return 0;
}
