#include "tools/cli/commands/reloader.hpp"

#include <sstream>

#include <fmt/format.h>

#include "loaders/game/level_script_check.hpp"
#include "shared/core/error.hpp"
#include "shared/core/text.hpp"
#include "tools/cli/interrupt.hpp"

namespace sortie {

namespace {

/// Otherwise the first match to ask for one would bake it on the ticks' thread.
void load_every_level(const Campaign& campaign, const Log& log) {
    for (DefId<LevelDef> id; campaign.content.level.contains(id); ++id.raw) {
        try {
            campaign.level(LevelId::of(id));
        } catch (const InputError& error) {
            log(LogLevel::warning, fmt::format("no match can start on the level '{}': {}",
                                               campaign.content.level.name(id), error.what()));
        }
    }
}

}  // namespace

std::shared_future<std::string> Reloader::request() {
    if (!waiting_) waiting_ = std::make_unique<Request>();
    return waiting_->future;
}

std::shared_ptr<const Stage> Reloader::load(const Log& log) {
    auto stage = game_.open([log](const std::string& warning) { log(LogLevel::warning, warning); });
    Faults faults;
    for (const LevelId level : stage->campaign->levels_from(stage->id))
        check_level_scripts(stage->campaign->level(level), stage->content, faults);
    // That check knows nothing of jumps, so it refuses only a pack that has got worse.
    try {
        faults.raise_if_any();
        scripts_were_sound_ = true;
    } catch (const InputError& error) {
        if (scripts_were_sound_) throw;
        log(LogLevel::warning,
            fmt::format("it may not be possible to win; 'sortie pack check' says why: {}",
                        printable(error.what())));
    }
    if (any_level_) load_every_level(*stage->campaign, log);
    return stage;
}

void Reloader::poll(Server& server) {
    if (!loading_.valid() && (take_reload_request() || waiting_)) {
        under_way_ = waiting_ ? std::move(waiting_) : std::make_unique<Request>();
        loading_ = std::async(std::launch::async, [this] {
            return load([this](LogLevel /*level*/, std::string_view line) {
                warnings_.emplace_back(line);
            });
        });
    }
    if (!loading_.valid() || is_busy()) return;
    const Log& log = server.options().log;
    for (const std::string& warning : std::exchange(warnings_, {})) log(LogLevel::warning, warning);
    try {
        const std::shared_ptr<const Stage> stage = loading_.get();
        server.replace_stage(stage);
        log(LogLevel::info,
            "reloaded the pack for new matches; its hash is " + to_hex(stage->pack.digest));
        under_way_->promise.set_value(to_hex(stage->pack.digest));
    } catch (const std::exception& error) {
        under_way_->promise.set_exception(std::current_exception());
        std::istringstream lines{error.what()};
        for (std::string line; std::getline(lines, line);)
            log(LogLevel::error, "keeping the old pack: " + line);
    }
}

}  // namespace sortie
