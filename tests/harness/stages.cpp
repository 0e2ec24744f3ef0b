#include "tests/harness/stages.hpp"

#include "loaders/game/open_game.hpp"
#include "loaders/game/pack_folder.hpp"
#include "sim/campaign/marker_check.hpp"

namespace sortie::testing {

Mesh open_floor() {
    return square_floor(60, {-30, 0, -30});
}

Mesh floor_with_pit(float width, float depth) {
    const float edge = width / 2;
    Mesh mesh = square_floor(width, {-edge, -depth, -edge});
    add_block(mesh, {-30, -depth, -30}, {-edge, 0, 30});
    add_block(mesh, {edge, -depth, -30}, {30, 0, 30});
    add_block(mesh, {-edge, -depth, -30}, {edge, 0, -edge});
    add_block(mesh, {-edge, -depth, edge}, {edge, 0, 30});
    return mesh;
}

namespace {

Bytes pack_of(std::string_view toml, Pack more_files) {
    std::string base = "match.player = 'soldier'\nagent.dummy.senses.sight_range = 0\n";
    if (toml.find("agent.soldier") == std::string_view::npos) base += "agent.soldier = {}\n";
    if (toml.find("tactics") == std::string_view::npos)
        base += "tactics = { engagement_tickets = 1000, attack_tickets = 1000 }\n";
    Pack pack = std::move(more_files);
    pack["pack.toml"] = to_bytes(as_bytes(base));
    pack["test.toml"] = to_bytes(as_bytes(toml));
    return encode_pack(pack);
}

}  // namespace

std::shared_ptr<const Stage> stage_of(std::string_view toml, Mesh mesh, std::vector<Marker> markers,
                                      Pack more_files) {
    const auto source = [mesh = std::move(mesh), markers = std::move(markers)](
                            LevelId /*id*/, const Content& content) {
        return LevelFile{
            encode_level(bake_mesh(mesh, {.needs = nav_needs_of(content)}, markers).level)};
    };
    return std::make_shared<Stage>(
        std::make_shared<Campaign>(pack_of(toml, std::move(more_files)), source), LevelId{});
}

std::shared_ptr<const Stage> scripted_stage(std::string_view toml, Mesh mesh,
                                            std::vector<Marker> markers, int* loads) {
    const Bytes one = encode_level(bake_mesh(std::move(mesh), {}, std::move(markers)).level);
    const auto source = [=](LevelId id, const Content& content) {
        if (loads) ++*loads;
        if (content.level.name(*id) == "one") return LevelFile{one};
        return LevelFile{
            encode_level(bake_mesh(square_floor(20, {100, 0, 0}), {},
                                   {{.kind = "player_spawn", .position = {110, 0, 10}}})
                             .level)};
    };
    const Pack levels{
        {"levels.toml", to_bytes(as_bytes("level = { one.file = 'one', two.file = 'two' }"))}};
    return std::make_shared<Stage>(std::make_shared<Campaign>(pack_of(toml, levels), source),
                                   LevelId::of({0}));
}

std::shared_ptr<const Stage> built_in_stage(std::string_view more) {
    static const std::shared_ptr<const Stage> stage = open_game({});
    if (more.empty()) return stage;
    Pack pack = built_in_pack();
    pack["test.toml"] = to_bytes(as_bytes(more));
    const auto source = [](LevelId id, const Content& /*content*/) {
        return LevelFile{stage->campaign->level(id).asset.bytes};
    };
    return std::make_shared<Stage>(std::make_shared<Campaign>(encode_pack(pack), source),
                                   stage->id);
}

}  // namespace sortie::testing
