// Usage: other_rules FROM TO
// Copies a replay so that it claims other rules, and holds a pack that this build cannot read.
#include <iostream>

#include "shared/core/files.hpp"
#include "sim/replay/framing.hpp"

int main(int argc, char** argv) try {
    using namespace sortie;
    const std::vector<std::string> arguments(argv + 1, argv + argc);
    std::ifstream from = open_for_reading(arguments.at(0));
    std::string copy;
    ChunkReader reader{from};
    ChunkWriter writer;
    while (std::optional<Chunk> chunk = reader.next()) {
        if (auto* start = std::get_if<StartChunk>(&*chunk)) {
            --start->rules_version;
            start->pack = {1, 2, 3};
        }
        copy += as_text(writer.frame(*std::move(chunk)));
    }
    write_file(arguments.at(1), as_bytes(copy));
    return 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
}
