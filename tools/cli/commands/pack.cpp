
#include "loaders/game/content_keys.hpp"
#include "loaders/game/pack_check.hpp"
#include "loaders/game/pack_folder.hpp"
#include "shared/core/text.hpp"
#include "tools/cli/commands/commands.hpp"
#include "tools/cli/commands/level_flags.hpp"
#include "tools/cli/output.hpp"

namespace sortie {
namespace {

struct PackFlags {
    std::string folder;
    LevelFlags bake;
    bool json = false;

    Exit create() const {
        write_built_in_pack(folder);
        print_result({{"pack", folder}}, json);
        return Exit::success;
    }

    Exit check() const {
        const PackReport report = check_pack({.pack = folder, .bake = bake.options()});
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
    CommandLine pack = root.group("pack", "Start and check a pack of content");
    pack.command("new", "Write the built-in game out, as a starting point",
                 "sortie pack new my-game", [flags] { return flags->create(); })
        .text("DIR", flags->folder, "A new or empty folder")
        .required()
        .json(flags->json);
    CommandLine check =
        pack.command("check", "Report the faults in a pack and its levels",
                     "sortie pack check my-game", [flags] { return flags->check(); });
    check.text("DIR", flags->folder, "The folder with pack.toml").required().json(flags->json);
    flags->bake.declare(check);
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
}

}  // namespace sortie
