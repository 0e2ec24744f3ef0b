#include "tools/game/open_game.hpp"

#include "shared/core/error.hpp"
#include "tools/game/built_in.hpp"
#include "tools/game/pack_folder.hpp"
#include "tools/levels/open_level.hpp"

namespace sortie {
namespace {

std::optional<Bytes> built_in_file(const std::string& path) {
    const auto found = built_in_files().find(path);
    if (found == built_in_files().end()) return std::nullopt;
    return to_bytes(as_bytes(found->second));
}

BakeResult level_of(const GameSource& source, const MatchRules& rules) {
    if (!source.level.empty()) return open_level(source.level, source.bake);
    if (source.pack.empty()) return bake_level(rules.level, built_in_file, source.bake);

    const auto path = std::filesystem::path{rules.level}.lexically_normal();
    if (path.empty()) {
        throw InputError{"the pack names no level; set 'level' in its [match], or give --level"};
    }
    if (path.has_root_path() || *path.begin() == "..") {
        throw InputError{"the pack's level '{}' is outside it; copy the file in, or give --level",
                         rules.level};
    }
    return open_level(source.pack / path, source.bake);
}

}  // namespace

Game open_game(const GameSource& source) {
    const Pack pack = source.pack.empty() ? built_in_pack() : read_pack_folder(source.pack);
    BakeResult baked = level_of(source, read_content(pack).match);
    return {std::make_shared<Stage>(encode_pack(pack), encode_level(baked.level)),
            std::move(baked.warnings)};
}

}  // namespace sortie
