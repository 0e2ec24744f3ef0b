#include <bit>
#include <cstdlib>
#include <limits>
#include <thread>

#include <fmt/format.h>
#include <unistd.h>

#include "server/buffer_warnings.hpp"
#include "server/line_writer.hpp"
#include "server/operation/agones.hpp"
#include "server/operation/routes.hpp"
#include "server/recovery/crash_note.hpp"
#include "server/udp_server.hpp"
#include "shared/core/error.hpp"
#include "shared/core/text.hpp"
#include "tools/cli/commands/commands.hpp"
#include "tools/cli/commands/game_flags.hpp"
#include "tools/cli/commands/link_flags.hpp"
#include "tools/cli/commands/reloader.hpp"
#include "tools/cli/commands/save_files.hpp"
#include "tools/cli/commands/secrets.hpp"
#include "tools/cli/hex.hpp"
#include "tools/cli/interrupt.hpp"
#include "tools/cli/settings.hpp"

namespace sortie {

namespace {

constexpr int last_port = 65'535;

struct Serve {
    GameFlags game;
    ServerOptions given{.threads =
                            static_cast<int>(std::max(std::thread::hardware_concurrency(), 1U))};
    std::string bind = "127.0.0.1";
    int port = 7777;
    std::string http_bind = "127.0.0.1";
    std::optional<int> http_port;
    std::optional<std::uint64_t> seed;
    std::string record;
    double record_limit_mb = 0;
    bool no_view_track = false;
    SaveFiles files;
    std::string bans;
    std::string key_file;
    std::string token_key;
    std::string admin_token;
    std::vector<std::string> allow;
    std::string log_format = "plain";
    double reclaim_time = 60;
    double grace = 5;
    double match_wait = 30;
    std::string result_url;
    std::string public_address;
    bool agones = false;
    std::optional<double> duration;

    template <class Parse>
    static auto parse_flag(std::string_view flag, const std::string& text, const Parse& parse) {
        try {
            return parse(text);
        } catch (const InputError& error) {
            throw InputError{"{}: {}", flag, error.what()};
        }
    }

    void add_hosting(ServerOptions& options) const {
        if (given.recover || given.hand_over) {
            const char* flag = given.recover ? "--recover" : "--hand-over";
            if (record.empty()) throw InputError{"{} needs --record", flag};
            if (!(files.save + files.resume).empty())
                throw InputError{"{} goes on from replays, so leave --save and --resume out", flag};
        }
        options.on_demand = agones && (files.save + files.resume).empty();
        options.match_wait = from_seconds(match_wait);
        if (!result_url.empty())
            options.result_url = parse_flag("--result-url", result_url, parse_http_url);
        if (!public_address.empty())
            options.public_address =
                parse_flag("--public-address", public_address, resolve_address);
    }

    ServerOptions options(const Log& log) const {
        if (given.bots > given.setup.seats)
            throw InputError{"--bots {} is more than the {} seats of a match; raise --players",
                             given.bots, given.setup.seats};
        if (!files.save.empty() && given.matches > 1)
            throw InputError{"--save holds one match, so it needs --matches 1"};
        if (record_limit_mb > 0 && record.empty())
            throw InputError{"--record-limit needs --record"};
        ServerOptions options = given;
        options.log = log;
        add_hosting(options);
        options.record_folder = record;
        options.record_limit = static_cast<std::uintmax_t>(record_limit_mb * 1e6);
        options.view_track = !no_view_track;
        options.save_file = files.save;
        options.bans_file = bans;
        options.reclaim_time = from_seconds(reclaim_time);
        options.setup.seed = seed ? *seed : fresh_seed();

        ListenerOptions& listener = options.listener;
        listener.max_sessions =
            std::max<std::size_t>(listener.max_sessions, static_cast<std::size_t>(given.matches) *
                                                             (max_seats + given.spectators));
        if (!key_file.empty()) listener.key = read_key_pair(key_file);
        if (!token_key.empty()) listener.token_key = read_public_key(token_key);
        if (!allow.empty()) listener.allow_list.clear();
        for (const std::string& subnet : allow) {
            if (subnet != "none") listener.allow_list.push_back(parse_subnet(subnet));
        }
        return options;
    }

    /// The seed is small enough for a person to type, and for any JSON reader to hold.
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

    static Address sidecar_address() {
        const char* variable = std::getenv("AGONES_SDK_HTTP_PORT");
        return resolve_address(std::string{"127.0.0.1:"} + (variable ? variable : "9358"));
    }

    void take_up_save(Server& server, const Log& log) const {
        const std::string& resume = files.resume;
        if (files.resumes()) {
            const LoadedGame saved = files.load();
            naming(resume, [&] { server.resume(saved); });
            if (saved.from_checkpoint) log(LogLevel::warning, saved.warning);
            log(LogLevel::info,
                fmt::format("the first match goes on from {} of {}",
                            saved.from_checkpoint ? "the last checkpoint"
                                                  : fmt::format("tick {}", saved.world.now),
                            resume));
        }
        if (const auto warning = files.keep_previous()) log(LogLevel::warning, *warning);
    }

    void serve(UdpServer& server, Reloader& reloader, std::optional<Agones>& sidecar) const {
        const Time started = monotonic_time();
        server.run([&] {
            Server& core = server.server();
            reloader.poll(core);
            if (sidecar) sidecar->poll(core);
            const bool drains = take_drain_request();
            if (drains && given.hand_over) core.hand_over();
            if (drains && !given.hand_over) core.drain(from_seconds(grace));
            return interrupted() || (sidecar && sidecar->is_spent()) ||
                   (duration && monotonic_time() - started >= from_seconds(*duration));
        });
        if (sidecar) sidecar->report_end(server.server());
    }

    Exit run() const {
        catch_reload_signal();
        Reloader reloader{game, agones || given.recover || !admin_token.empty()};
        host_and_report(reloader);
        // Every file is closed by now, and no one wants the pack that is still being read.
        if (reloader.is_busy()) std::_Exit(static_cast<int>(Exit::success));
        return Exit::success;
    }

    void host_and_report(Reloader& reloader) const {
        const Log log = stderr_log(LogLevel::info, log_format == "json");
        std::optional<Agones> sidecar;
        if (agones) sidecar.emplace(sidecar_address(), log);
        try {
            host(reloader, sidecar, log);
        } catch (const std::exception& error) {
            if (sidecar) sidecar->report_failure(error.what());
            throw;
        }
    }

    void host(Reloader& reloader, std::optional<Agones>& sidecar, const Log& log) const {
        ServerOptions settings = options(log);
        for (const std::string& warning : service_link_warnings({"port", "http-port"}))
            log(LogLevel::warning, warning);
        if (!result_url.empty() && record.empty())
            log(LogLevel::warning, "without --record, results that wait do not outlast the server");

        const std::shared_ptr<const Stage> stage = reloader.load(log);
        settings.setup = game.setup(*stage, settings.setup);
        const Address local = resolve_host(bind, static_cast<std::uint16_t>(port));
        const auto server = std::make_shared<UdpServer>(local, stage, settings);
        warn_of_small_buffers(server->socket().receive_buffer_bytes(),
                              server->socket().send_buffer_bytes(), log);
        take_up_save(server->server(), log);
        const auto metrics = [server] { return server->metrics(); };
        const HttpEndpoint http{
            http_address(),
            Routes{metrics, [server](auto action) { return server->call(std::move(action)); },
                   checked_admin_token(admin_token), from_seconds(grace),
                   [&reloader] { return reloader.request(); }}};
        if (!record.empty()) CrashNote::catch_crashes();
        server->server().recover();
        catch_server_signals();

        LineWriter output{STDOUT_FILENO};
        output.write(fmt::format("listening udp={} http={}\n", to_string(server->address()),
                                 to_string(http.address())));
        log(LogLevel::info,
            "the server's public key is " + to_hex(server->server().listener().public_key()));
        if (is_loopback(local))
            log(LogLevel::info, "only this machine can join; --bind 0.0.0.0 opens it up");
        serve(*server, reloader, sidecar);

        const Metrics last = server->metrics();
        log(LogLevel::info,
            fmt::format("stopped after {} ticks, {} of them late; dropped {} junk datagrams",
                        last.server.ticks, last.server.late_ticks,
                        last.listener.junk + last.server.junk_packets));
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
        .text("--http-bind", serve->http_bind, "The address for health, metrics and the admin API")
        .number("--http-port", serve->http_port, 0, last_port, "Their port; by default, --port + 3")
        .text("--name", given.name, "What server browsers call it")
        .number("--matches", given.matches, 1, 1024, "The most matches at once")
        .number("--threads", given.threads, 1, 1024,
                "Threads that step them; a heavy match gets one more, to itself")
        .number("--players", given.setup.seats, 1, max_seats, "Seats in each match")
        .number("--bots", given.bots, 0, max_seats, "Seats that autoplay holds until people come")
        .number("--spectators", given.spectators, 0, 256, "The most spectators of each match")
        .number("--reclaim-time", serve->reclaim_time, 0, 86'400,
                "Seconds that a seat is kept for a player who dropped")
        .number("--seed", serve->seed, 0, std::numeric_limits<std::uint64_t>::max(),
                "The first match's seed, random by default; each later match takes the next")
        .text("--record", serve->record,
              "Write a replay and a result of each match into this folder")
        .path()
        .number("--record-limit", serve->record_limit_mb, 0, 1e9,
                "Remove the oldest to keep that folder under so many megabytes; 0 never does")
        .flag("--no-view-track", serve->no_view_track,
              "Leave what a spectator saw out of the replays")
        .flag("--made-only", given.made_only,
              "Run only matches that a backend made, and refuse a join that would start one")
        .flag("--recover", given.recover,
              "Take up the matches that a server left in that folder when it died or handed over")
        .flag("--hand-over", given.hand_over,
              "On SIGTERM, leave the matches for a server with --recover instead of draining")
        .text("--public-address", serve->public_address,
              "HOST:PORT to which other servers send this one's clients; by default, what it binds")
        .text("--result-url", serve->result_url,
              "Post each result to this http:// address, signed, until it is accepted")
        .number("--match-wait", serve->match_wait, 1, 86'400,
                "Seconds that a match which was made or recovered waits for its players")
        .text("--save", serve->files.save,
              "Save the run to this file at each checkpoint, and when it stops")
        .path()
        .text("--resume", serve->files.resume, "The first match goes on from this saved game")
        .path()
        .text("--password", given.listener.password, password_help)
        .text("--token-key", serve->token_key,
              "Ask for join tokens signed with this public key or key file")
        .path(is_64_hex_digits)
        .text("--key", serve->key_file,
              "The server's own key file: clients can pin it, and it signs the replays")
        .path()
        .text("--admin-token", serve->admin_token,
              "Turns the admin API on, for whoever has this; better given as SORTIE_ADMIN_TOKEN")
        .text("--bans", serve->bans, "Keep bans in this file")
        .path()
        .texts("--allow", serve->allow,
               "A subnet free of rate limits, or 'none'; by default, loopback")
        .number("--snapshot-rate", given.snapshots_per_second, 5, 120, "Snapshots a second")
        .number("--client-rate", given.client_bytes_per_second, 4000, 1'000'000,
                "Bytes a second that each client's snapshots are fitted to")
        .choice("--log-format", serve->log_format, {"plain", "json"}, "Of the lines on stderr")
        .number("--grace", serve->grace, 0, 86'400,
                "Seconds that players get to finish after SIGTERM")
        .flag("--agones", serve->agones, "Report to an Agones sidecar")
        .number("--duration", serve->duration, 0.001, 1e9, "Stop after this many seconds");
    serve->game.declare(command);
    command.settings();
}

}  // namespace sortie
