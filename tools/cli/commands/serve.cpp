#include <cstdio>
#include <limits>

#include "server/http.hpp"
#include "server/udp_server.hpp"
#include "shared/core/error.hpp"
#include "shared/core/text.hpp"
#include "tools/cli/commands/commands.hpp"
#include "tools/cli/commands/game_flags.hpp"
#include "tools/cli/commands/password.hpp"
#include "tools/cli/interrupt.hpp"

namespace sortie {
namespace {

constexpr int last_port = 65'535;

struct Serve {
    GameFlags game;
    ServerOptions given;
    std::string bind = "127.0.0.1";
    int port = 7777;
    std::string http_bind = "127.0.0.1";
    std::optional<int> http_port;
    std::optional<std::uint64_t> seed;
    std::string record;
    std::string password;
    std::string key_file;
    std::string token_key;
    std::vector<std::string> allow;
    std::optional<double> duration;

    ServerOptions options() const {
        if (given.bots > given.setup.seats) {
            throw InputError{"--bots {} is more than the {} seats of a match; raise --players",
                             given.bots, given.setup.seats};
        }
        ServerOptions options = given;
        options.log = stderr_log(LogLevel::info);
        options.record_folder = record;
        options.setup.seed = seed ? *seed : fresh_seed();
        ListenerOptions& listener = options.listener;
        listener.password = password_from(password);
        if (!key_file.empty()) listener.key = read_key_pair(key_file);
        if (!token_key.empty()) listener.token_key = read_public_key(token_key);
        if (!allow.empty()) listener.allow_list.clear();
        for (const std::string& subnet : allow) {
            if (subnet != "none") listener.allow_list.push_back(parse_subnet(subnet));
        }
        return options;
    }

    /// Small enough for a person to type, and for any JSON reader to hold.
    static std::uint64_t fresh_seed() {
        std::array<std::uint8_t, 4> bytes{};
        secure_random(bytes);
        return std::bit_cast<std::uint32_t>(bytes);
    }

    Address http_address() const {
        constexpr int offset = 3;
        const int beside_udp = port == 0 || port + offset > last_port ? 0 : port + offset;
        return resolve_host(http_bind, static_cast<std::uint16_t>(http_port.value_or(beside_udp)));
    }

    Exit run() const {
        const ServerOptions settings = options();
        const Address local = resolve_host(bind, static_cast<std::uint16_t>(port));
        UdpServer server{local, game.open(), settings};
        const HttpEndpoint http{http_address(), [&] { return server.metrics(); }};

        catch_interrupts();
        fmt::print("listening udp={} http={}\n", to_string(server.address()),
                   to_string(http.address()));
        std::fflush(stdout);
        settings.log(LogLevel::info, "the server's public key is " + to_hex(server.public_key()));
        if (is_loopback(local)) {
            settings.log(LogLevel::info, "only this machine can join; --bind 0.0.0.0 opens it up");
        }

        const Time started = monotonic_time();
        server.run([&] {
            const std::chrono::duration<double> served = monotonic_time() - started;
            return interrupted() || (duration && served.count() >= *duration);
        });
        const Metrics last = server.metrics();
        settings.log(
            LogLevel::info,
            fmt::format("stopped after {} ticks, {} of them late; dropped {} junk datagrams",
                        last.server.ticks, last.server.late_ticks, last.listener.junk));
        return Exit::success;
    }
};

}  // namespace

void add_serve_command(CommandLine& root) {
    const auto serve = std::make_shared<Serve>();
    ServerOptions& given = serve->given;
    CommandLine command = root.command("serve", "Run a dedicated server",
                                       "sortie serve --bind 0.0.0.0 --players 4 --record replays",
                                       [serve] { return serve->run(); });
    command.text("--bind", serve->bind, "The address to serve on; 0.0.0.0 or :: for every one")
        .number("--port", serve->port, 0, last_port, "The UDP port; 0 picks a free one")
        .text("--http-bind", serve->http_bind, "The address for /healthz, /readyz and /metrics")
        .number("--http-port", serve->http_port, 0, last_port, "Their port; by default, --port + 3")
        .number("--matches", given.matches, 1, 1024, "The most matches at once")
        .number("--players", given.setup.seats, 1, max_seats, "Seats in each match")
        .number("--bots", given.bots, 0, max_seats, "Seats that autoplay holds until people come")
        .number("--spectators", given.spectators, 0, 256, "The most spectators of each match")
        .number("--seed", serve->seed, 0, std::numeric_limits<std::uint64_t>::max(),
                "The first match's seed, random by default; each later match takes the next")
        .text("--record", serve->record, "Write a replay of each match into this folder")
        .text("--password", serve->password, password_help)
        .text("--token-key", serve->token_key,
              "Ask for join tokens signed with this public key or key file")
        .text("--key", serve->key_file, "The server's own key file, for clients that pin its key")
        .texts("--allow", serve->allow,
               "A subnet free of rate limits, or 'none'; by default, loopback")
        .number("--snapshot-rate", given.snapshots_per_second, 5, 120, "Snapshots a second")
        .number("--client-rate", given.client_bytes_per_second, 4000, 1'000'000,
                "Bytes a second that each client's snapshots are fitted to")
        .number("--duration", serve->duration, 0.001, 1e9, "Stop after this many seconds");
    serve->game.declare(command);
}

}  // namespace sortie
