#include <memory>
#include <optional>
#include <string>

#include "loaders/game/pack_folder.hpp"
#include "shared/core/error.hpp"
#include "shared/core/files.hpp"
#include "shared/core/number_within.hpp"
#include "shared/rules/combat/patterns/bulletml/trace.hpp"
#include "shared/rules/combat/patterns/salvos.hpp"
#include "shared/rules/content.hpp"
#include "tools/cli/commands/commands.hpp"
#include "tools/cli/output.hpp"

namespace sortie {
namespace {

bulletml::Vec2d parse_target(const std::string& text) {
    const auto number = [&](std::string_view digits) {
        constexpr double limit = bulletml::largest_value;
        if (const auto value = number_within(digits, -limit, limit)) return *value;
        throw InputError{"--target: expected two numbers, as in 30,100, and found '{}'", text};
    };
    const std::size_t comma = std::min(text.find(','), text.size());
    const std::string_view whole{text};
    const double x = number(whole.substr(0, comma));
    return {x, number(whole.substr(std::min(comma + 1, text.size())))};
}

struct TraceFlags {
    std::string file;
    int frames = 0;
    double rank = 0.5;
    std::optional<double> rand;
    std::uint64_t seed = 1;
    std::string target = "0,100";
    bool json = false;

    Exit run() const {
        const bulletml::Surroundings surroundings{parse_target(target), rank, rand};
        const bulletml::Document script =
            bulletml::parse_script(file, read_file(file, bulletml::max_file_bytes));
        const bulletml::Trace trace =
            bulletml::trace(script, file, frames, surroundings, Random{seed});

        Json report{{"fired", trace.fired}, {"alive", trace.bullets.size()}};
        if (json) {
            Json& bullets = report["bullets"] = Json::array();
            for (const auto [x, y] : trace.bullets) bullets.push_back({x, y});
        }
        print_result(report, json);
        return Exit::success;
    }
};

struct ExpandFlags {
    std::string wave;
    std::string pack;

    Exit run() const {
        const Content content =
            read_content(pack.empty() ? built_in_pack() : read_pack_folder(pack));
        const DefId<SalvoDef> id = content.wave.require(wave, "wave");
        print_text(write_expansion(content.wave[id], wave + "_expanded", content));
        return Exit::success;
    }
};

}  // namespace

void add_pattern_commands(CommandLine& root) {
    CommandLine pattern = root.group("pattern", "Look into bullet patterns");

    const auto trace = std::make_shared<TraceFlags>();
    pattern
        .command("trace", "Run a BulletML file by itself, and report its bullets",
                 "sortie pattern trace spiral.xml --frames 120 --json",
                 [trace] { return trace->run(); })
        .text("FILE", trace->file, "A BulletML file")
        .required()
        .number("--frames", trace->frames, 0, 36'000, "Frames to run, at 60 a second")
        .required()
        .number("--rank", trace->rank, 0, 1, "The value of $rank")
        .number("--rand", trace->rand, 0, 1, "A fixed value for $rand")
        .number("--seed", trace->seed, 0, ~std::uint64_t{0}, "Seeds $rand, unless that is fixed")
        .text("--target", trace->target, "X,Y of what it aims at; Y is down")
        .json(trace->json);

    const auto expand = std::make_shared<ExpandFlags>();
    pattern
        .command("expand", "Print a wave as TOML, with a single shape for each projectile",
                 "sortie pattern expand halo --pack my-game", [expand] { return expand->run(); })
        .text("WAVE", expand->wave, "The wave's name")
        .required()
        .text("--pack", expand->pack, "A pack's folder; without it, the built-in game");
}

}  // namespace sortie
