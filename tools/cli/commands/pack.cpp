
#include "loaders/game/content_keys.hpp"
#include "loaders/game/pack_check.hpp"
#include "loaders/game/pack_folder.hpp"
#include "loaders/game/script_reference.hpp"
#include "loaders/game/templates.hpp"
#include "shared/client/asset_cache.hpp"
#include "shared/core/text.hpp"
#include "tools/cli/commands/commands.hpp"
#include "tools/cli/commands/level_flags.hpp"
#include "tools/cli/output.hpp"

namespace sortie {
namespace {

struct PackFlags {
    std::string folder;
    std::string level;
    std::string destination;
    std::string template_name{template_names.front()};
    LevelFlags bake;
    bool json = false;

    Exit create() const {
        write_template(folder, template_name);
        print_result({{"pack", folder}}, json);
        return Exit::success;
    }

    Exit annotate() const {
        const Content content = folder.empty() ? Content{} : read_content(read_pack_folder(folder));
        print_text(script_annotations(folder.empty() ? nullptr : &content));
        return Exit::success;
    }

    Exit export_assets() const {
        const std::shared_ptr<const Stage> stage =
            open_game({.pack = folder, .level = level, .bake = bake.options()});
        const AssetCache cache{destination, std::numeric_limits<std::uintmax_t>::max()};
        const auto write = [&](AssetKind kind, const Asset& asset) {
            cache.write(kind, asset.digest, asset.bytes);
            return cache.path_of(kind, asset.digest).string();
        };
        Json report{{"pack", write(AssetKind::pack, stage->pack)}, {"levels", Json::object()}};
        if (!stage->id) report["levels"][level] = write(AssetKind::level, stage->level);
        const std::vector<std::string>& names = stage->content.level.names;
        for (std::uint16_t raw = 0; std::cmp_less(raw, names.size()); ++raw) {
            report["levels"][names[raw]] =
                write(AssetKind::level, stage->campaign->level(LevelId::of({raw})).asset);
        }
        print_result(report, json);
        return Exit::success;
    }

    Exit check() const {
        const PackReport report =
            check_pack({.pack = folder, .level = level, .bake = bake.options()});
        Json levels = Json::object();
        for (const auto& [name, digest] : report.levels) levels[name] = to_hex(digest);
        print_result({{"status", "ok"},
                      {"pack_hash", to_hex(report.pack)},
                      {"level_hashes", levels},
                      {"warnings", report.warnings}},
                     json);
        return Exit::success;
    }
};

}  // namespace

void add_pack_commands(CommandLine& root) {
    const auto flags = std::make_shared<PackFlags>();
    CommandLine pack = root.group("pack", "Start, check and test a pack of content");
    pack.command("new", "Write a game out, as a starting point",
                 "sortie pack new my-game --template minimal", [flags] { return flags->create(); })
        .text("DIR", flags->folder, "A new or empty folder")
        .required()
        .text("--template", flags->template_name,
              "campaign, the built-in game; salvage or towers, games in Lua; or minimal, the least "
              "that plays")
        .json(flags->json);
    CommandLine check =
        pack.command("check", "Report the faults in a pack and its levels",
                     "sortie pack check my-game", [flags] { return flags->check(); });
    check.text("DIR", flags->folder, "The folder with pack.toml")
        .required()
        .text("--level", flags->level, "Also check it against this level from outside it")
        .json(flags->json);
    flags->bake.declare(check);
    add_pack_test_command(pack);
    CommandLine exporting = pack.command(
        "export", "Write a pack and its levels as a server sends them, for a game to ship",
        "sortie pack export my-game assets", [flags] { return flags->export_assets(); });
    exporting.text("DIR", flags->folder, "The folder with pack.toml")
        .required()
        .text("TO", flags->destination, "The folder to write to")
        .required()
        .text("--level", flags->level, "Also write this level from outside it")
        .json(flags->json);
    flags->bake.declare(exporting);

    const auto printing = [](std::string (*page)()) {
        return [page] {
            print_text(page());
            return Exit::success;
        };
    };
    pack.command("keys", "Print every key that a pack may have, as Markdown", "sortie pack keys",
                 printing(content_reference));
    pack.command("schema", "Print a JSON Schema of a pack's TOML files, for editors",
                 "sortie pack schema > my-game/pack.schema.json", printing(content_schema));
    pack.command("api", "Print all that a script can call, as Markdown", "sortie pack api",
                 printing(script_reference));
    pack.command("annotations", "Print the same for the Lua language server",
                 "sortie pack annotations my-game > my-game/sortie.d.lua",
                 [flags] { return flags->annotate(); })
        .text("DIR", flags->folder, "A pack, whose variables are then known by name and type");
}

}  // namespace sortie
