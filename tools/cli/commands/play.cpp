#include "server/log.hpp"
#include "server/storage/replay_folder.hpp"
#include "tools/cli/commands/commands.hpp"
#include "tools/cli/commands/game_flags.hpp"
#include "tools/cli/commands/page_flags.hpp"
#include "tools/cli/commands/secrets.hpp"
#include "tools/loadtest/local_server.hpp"
#include "tools/viewer/host/play_show.hpp"

namespace sortie {
namespace {

struct PlayFlags {
    static constexpr int usual_teammates = 3;

    std::string connect;
    JoinRequest request{.name = "Player"};
    std::string password;
    std::string token;
    std::string server_key;
    std::string cache;
    std::optional<int> teammates;
    std::optional<std::uint64_t> seed;
    std::string record;
    GameFlags game;
    PageFlags page;

    ConnectOptions dial() const {
        ConnectOptions options{.rules_version = rules_version, .request = request};
        if (connect.empty()) return options;
        options.password = password_from(password);
        options.token = token;
        if (!server_key.empty()) options.server_key = read_public_key(server_key);
        return options;
    }

    Exit play_remotely() const {
        if (game.given() || teammates || seed || !record.empty())
            throw InputError{
                "with --connect the server chooses the game; leave out --pack, --level, "
                "--start-level, --difficulty, --param, --teammates, --seed and --record"};
        ConnectOptions options = dial();
        options.addresses = resolve_addresses(connect);
        viewer::PlayShow show{options, [&] { return options.addresses.front(); },
                              library_with_cache(cache)};
        return page.serve(show);
    }

    Exit play_locally() const {
        if (!(password + token + server_key + request.match + cache).empty())
            throw InputError{
                "--match, --password, --token, --server-key and --cache need --connect"};
        // The server starts later, and a fault should show now.
        if (!record.empty()) static_cast<void>(ReplayFolder{record, 0});
        const std::shared_ptr<const Stage> stage = game.open();
        // Autoplay holds every seat until the player takes one.
        const int seats = teammates.value_or(usual_teammates) + 1;
        const MatchSetup setup = game.setup(*stage, {.seed = seed.value_or(1), .seats = seats});
        const ServerOptions options{.setup = setup,
                                    .bots = seats,
                                    .record_folder = record,
                                    .log = stderr_log(LogLevel::warning)};
        std::optional<LocalServer> server;
        {
            viewer::PlayShow show{dial(), [&] {
                                      if (!server) server.emplace(stage, options);
                                      return server->address();
                                  }};
            page.serve(show);
        }
        if (server) server->stop();
        return Exit::success;
    }

    Exit run() const {
        viewer::require_page();
        return connect.empty() ? play_locally() : play_remotely();
    }
};

}  // namespace

void add_play_command(CommandLine& root) {
    const auto flags = std::make_shared<PlayFlags>();
    CommandLine command = root.command("play", "Play or spectate in a browser",
                                       "sortie play\n  sortie play --connect 127.0.0.1:7777",
                                       [flags] { return flags->run(); });
    command.text("--connect", flags->connect, "HOST:PORT of a server; without it, one is started")
        .text("--name", flags->request.name, "Your name")
        .flag("--spectate", flags->request.spectator, "Watch, and take no seat")
        .text("--match", flags->request.match, "The match to join, by name")
        .text("--password", flags->password, password_help)
        .text("--cache", flags->cache, "A folder in which to keep what is downloaded")
        .text("--token", flags->token, "A join token")
        .text("--server-key", flags->server_key, "The server's public key, in hex or as a file")
        .number("--teammates", flags->teammates, 0, max_seats - 1,
                "Autoplay players on the local server; by default, 3")
        .number("--seed", flags->seed, 0, std::numeric_limits<std::uint64_t>::max(),
                "The local match's seed; by default, 1")
        .text("--record", flags->record, "A folder for the local server's replays");
    flags->game.declare(command);
    flags->page.declare(command);
}

}  // namespace sortie
