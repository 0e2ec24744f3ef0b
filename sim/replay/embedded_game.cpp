#include "sim/replay/embedded_game.hpp"

#include <fmt/format.h>

#include "shared/core/error.hpp"
#include "shared/core/text.hpp"
#include "shared/rules/version.hpp"
#include "sim/replay/fingerprint.hpp"
#include "sim/state/world_check.hpp"

namespace sortie {

std::optional<std::string> incompatibility_of(const StartChunk& start) {
    if (start.rules_version != rules_version)
        return fmt::format("it was played under rules version {}, and this build has {}",
                           start.rules_version, rules_version);
    if (start.arithmetic_fingerprint == arithmetic_fingerprint()) return std::nullopt;
    return fmt::format(
        "it was played with arithmetic {}, and this build's Bullet and Detour give {}; verify it "
        "on the server's kind of machine",
        to_hex(start.arithmetic_fingerprint), to_hex(arithmetic_fingerprint()));
}

EmbeddedGame::EmbeddedGame(const StartChunk& start)
    : campaign_(std::make_shared<Campaign>(
          start.pack, [levels = levels_](LevelId id, const Content& /*content*/) {
              const auto found = levels->find(id.raw);
              if (found == levels->end()) throw InputError{"it lacks a level that its match needs"};
              return LevelFile{found->second};
          })) {
    if (start.tick_rate != campaign_->content.match.tick_rate)
        throw InputError{"its tick rate is not its pack's"};
    if (!validate_ids(campaign_->content, start.setup.difficulty))
        throw InputError{"its difficulty is not in its pack"};
}

void EmbeddedGame::add(LevelChunk level) {
    Bytes baked = std::move(level.baked);
    level_bytes_ += baked.size();
    if (level_bytes_ > most_level_bytes)
        throw InputError{"its levels are over the limit of {} bytes", most_level_bytes};
    if (!validate_ids(campaign_->content, level.level) ||
        !levels_->try_emplace(level.level.raw, std::move(baked)).second)
        throw InputError{"it has a level twice, or one that its pack lacks"};
}

Match EmbeddedGame::begin(const StartChunk& start) const {
    return {std::make_shared<Stage>(campaign_, start.level), start.setup};
}

Match EmbeddedGame::continue_from(World world) const {
    const auto stage = std::make_shared<Stage>(campaign_, world.run.level);
    check_world(world, *stage);
    return {stage, std::move(world)};
}

void step_warily(Match& match, std::span<const Command> commands) {
    try {
        match.step(commands);
    } catch (const std::out_of_range&) {
        throw InputError{"its saved state is impossible: a row is missing at tick {}",
                         match.world().now};
    }
}

}  // namespace sortie
