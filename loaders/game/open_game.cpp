#include "loaders/game/open_game.hpp"

#include "loaders/levels/open_level.hpp"
#include "shared/core/error.hpp"
#include "sim/campaign/marker_check.hpp"
#include "sim/scripts.hpp"

namespace sortie {

namespace {

LevelId first_level(const GameSource& source, const Content& content) {
    if (!source.level.empty() && !source.start_level.empty())
        throw InputError{"give --level or --start-level, not both"};
    if (!source.level.empty()) return {};
    if (!source.start_level.empty())
        return LevelId::of(content.level.require(source.start_level, "level"));
    if (!content.match.level)
        throw InputError{"the pack names no level; set 'level' in its [match], or give --level"};
    return LevelId::of(*content.match.level);
}

Pack pack_of(const GameSource& source) {
    if (source.files) return read_pack_files(*source.files);
    return source.pack.empty() ? built_in_pack() : read_pack_folder(source.pack);
}

}  // namespace

BakeResult open_pack_level(const GameSource& source, const std::string& path) {
    const FileSource files = [&](const std::string& wanted) -> std::optional<Bytes> {
        if (!source.files) return read_pack_file(source.pack, wanted);
        const auto found = source.files->find(plain_path(wanted));
        return found == source.files->end() ? std::nullopt : std::optional{found->second};
    };
    const std::optional<Bytes> contents = files(path);
    if (!contents)
        throw InputError{"the pack has no file '{}'; give its path from the pack's root", path};
    if (!is_baked_level(*contents)) return bake_level(path, files, source.bake);
    try {
        BakeResult opened{decode_level(*contents)};
        meet_needs(opened.level, source.bake, opened.warnings);
        return opened;
    } catch (const InputError& error) {
        throw InputError{"{}: {}", path, error.what()};
    }
}

LevelFile load_level(const GameSource& source, LevelId id, const Content& content) {
    const std::string name = id ? plain_path(content.level[*id].file.text) : source.level.string();
    GameSource declared = source;
    declared.bake.pack_markers = pack_markers_of(content);
    declared.bake.needs = nav_needs_of(content);
    BakeResult baked =
        id ? open_pack_level(declared, name) : open_level(source.level, declared.bake);
    for (const std::string& warning : baked.warnings)
        source.warn(id ? fmt::format("{}: {}", name, warning) : warning);
    return {encode_level(baked.level), name, std::move(baked.marker_places)};
}

std::shared_ptr<const Stage> open_game(const GameSource& source) {
    const auto campaign = std::make_shared<Campaign>(
        encode_pack(pack_of(source)),
        [source](LevelId id, const Content& content) { return load_level(source, id, content); });
    // A fault in the scripts is better found now than as the first match begins.
    Scripts::load(*campaign);
    return std::make_shared<Stage>(campaign, first_level(source, campaign->content));
}

}  // namespace sortie
