#include "tests/harness/stages.hpp"

#include "tools/game/open_game.hpp"
#include "tools/game/pack_folder.hpp"

namespace sortie::testing {

Mesh open_floor() {
    return square_floor(60, {-30, 0, -30});
}

std::shared_ptr<const Stage> stage_of(std::string_view toml, Mesh mesh, std::vector<Marker> markers,
                                      Pack more_files) {
    std::string base = "match.player = 'soldier'\nagent.dummy.senses.sight_range = 0\n";
    if (toml.find("agent.soldier") == std::string_view::npos) base += "agent.soldier = {}\n";
    if (toml.find("tactics") == std::string_view::npos)
        base += "tactics = { engagement_tickets = 1000, attack_tickets = 1000 }\n";
    BakedLevel level = bake_mesh(std::move(mesh), {}).level;
    level.markers = std::move(markers);
    Pack pack = std::move(more_files);
    pack["pack.toml"] = to_bytes(as_bytes(base));
    pack["test.toml"] = to_bytes(as_bytes(toml));
    return std::make_shared<Stage>(encode_pack(pack), encode_level(level));
}

std::shared_ptr<const Stage> built_in_stage(std::string_view more) {
    static const std::shared_ptr<const Stage> stage = open_game({}).stage;
    if (more.empty()) return stage;
    Pack pack = built_in_pack();
    pack["test.toml"] = to_bytes(as_bytes(more));
    return std::make_shared<Stage>(encode_pack(pack), stage->level.bytes);
}

}  // namespace sortie::testing
