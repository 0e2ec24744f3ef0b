#include <limits>
#include <map>

#include "server/http/http.hpp"
#include "server/http/url.hpp"
#include "shared/core/error.hpp"
#include "shared/core/parse_json.hpp"
#include "shared/core/text.hpp"
#include "shared/net/transport/udp_socket.hpp"
#include "shared/rules/match_rules.hpp"
#include "tools/cli/commands/commands.hpp"
#include "tools/cli/commands/secrets.hpp"
#include "tools/cli/output.hpp"

namespace sortie {

namespace {

struct AdminFlags {
    std::string connect = "127.0.0.1:7780";
    std::string token;
    std::map<std::string, std::string> texts;  // These become the request's keys.
    std::optional<double> grace;
    bool hand_over = false;
    std::string match;  // This goes in the path.
    std::optional<std::uint64_t> seed;
    std::optional<int> seats;
    std::vector<std::string> params;
    std::vector<std::string> players;
    bool json = false;

    Json body() const {
        Json keys = Json::object();
        for (const auto& [key, text] : texts) {
            if (!text.empty()) keys[key] = text;
        }
        if (grace) keys["grace"] = *grace;
        if (hand_over) keys["hand_over"] = true;
        if (seed) keys["seed"] = *seed;
        if (seats) keys["seats"] = *seats;
        if (!players.empty()) keys["players"] = players;
        for (const std::string& param : params) {
            const std::size_t equals = param.find('=');
            if (equals == std::string::npos)
                throw InputError{"--param must be written NAME=VALUE, not '{}'", param};
            keys["params"][param.substr(0, equals)] = param.substr(equals + 1);
        }
        return keys;
    }

    HttpRequest request(const std::string& method, const std::string& route) const {
        const std::string secret = checked_admin_token(secret_from(token, "SORTIE_ADMIN_TOKEN"));
        if (secret.empty())
            throw InputError{
                "give the server's admin token, with --token or in SORTIE_ADMIN_TOKEN"};
        return {method, "/admin/" + route + percent_encode(match), "Bearer " + secret,
                method == "POST" ? one_line(body()) : ""};
    }

    Exit send(const HttpRequest& message) const {
        const std::vector<Address> server = resolve_addresses(connect);
        HttpResponse response;
        try {
            response = http_request(server, message, std::chrono::seconds{10});
        } catch (const InputError& error) {
            print_error(std::string{error.what()} + "; --connect takes the server's HTTP port",
                        json);
            return Exit::check_failed;
        }
        const Json reply = parse_json_or_null(response.body);
        if (response.status / 100 != 2 || !reply.is_object()) {
            const bool explained = reply.contains("error") && reply["error"].is_string();
            print_error(
                printable(explained ? reply.value("error", "") : connect + " is no Sortie server"),
                json);
            const unsigned status = response.status;
            const bool mistaken = status == 400 || (explained && (status == 404 || status == 409));
            return mistaken ? Exit::bad_input : Exit::check_failed;
        }
        if (reply.contains("kept") && reply["kept"] == false)
            print_warning(
                "this is not on the disk, and may last only until the server stops; start it with "
                "--bans FILE, or else see its log");
        if (json || !reply.contains("matches") || !reply["matches"].is_array()) {
            print_result(reply, json);
        } else {
            if (reply["matches"].empty()) print_text("no match is running\n");
            for (const Json& listed : reply["matches"]) print_result(listed, false);
        }
        return Exit::success;
    }

    /// This needs no token, so that a container's health check can use it.
    Exit health() const {
        const std::vector<Address> server = resolve_addresses(connect);
        try {
            const HttpResponse response =
                http_request(server, {"GET", "/healthz"}, std::chrono::seconds{3});
            print_result({{"healthy", response.status == 200}}, json);
            return response.status == 200 ? Exit::success : Exit::check_failed;
        } catch (const InputError& error) {
            print_error(error.what(), json);
            return Exit::check_failed;
        }
    }
};

}  // namespace

void add_admin_commands(CommandLine& root) {
    const auto flags = std::make_shared<AdminFlags>();
    CommandLine admin = root.group("admin", "Look into a running server, and act on it");
    const auto connecting = [&](CommandLine command) {
        return command.text("--connect", flags->connect, "HOST:PORT of the server's HTTP")
            .json(flags->json);
    };
    const auto add = [&](const std::string& name, const char* method, const std::string& route,
                         const char* summary, const std::string& example) {
        return connecting(admin.command(name, summary, "sortie admin " + name + example,
                                        [=] { return flags->send(flags->request(method, route)); }))
            .text(
                "--token", flags->token,
                "The server's --admin-token. SORTIE_ADMIN_TOKEN keeps it out of the process list");
    };
    constexpr const char* whom = "A session's number, a player id or a name";
    constexpr const char* where = "A match's number or name; by default, all of them";

    add("list", "GET", "matches", "List the matches and who is in them", "");
    add("create", "POST", "matches", "Make a match, which waits for its players",
        " m1 --difficulty hard --seed 7")
        .text("NAME", flags->texts["name"], "What its players ask for")
        .required()
        .text("--level", flags->texts["level"], "Which of the pack's levels it starts on")
        .text("--difficulty", flags->texts["difficulty"], "One of the pack's")
        .number("--seed", flags->seed, 0, std::numeric_limits<std::uint64_t>::max(),
                "By default, the server's next")
        .number("--seats", flags->seats, 1, max_seats, "By default, the server's --players")
        .texts("--param", flags->params,
               "NAME=VALUE. The first value of one of the match's variables")
        .texts("--player", flags->players, "A player id that may join; by default, anyone may")
        .text("--on-end", flags->texts["on_end"], "'close', the default, or 'restart'");
    add("show", "GET", "matches/", "Show a match, with its result once it has ended", " m1")
        .text("NAME", flags->match, "The match's name")
        .required();
    add("end", "DELETE", "matches/", "End a match, and show its result", " m1")
        .text("NAME", flags->match, "The match's name")
        .required();
    add("reload", "POST", "reload", "Read the pack again, for new matches", "");
    add("kick", "POST", "kick", "Disconnect a player", " Ada")
        .text("PLAYER", flags->texts["player"], whom)
        .required();
    add("ban", "POST", "ban", "Disconnect a player, and keep them out", " Ada --reason cheating")
        .text("PLAYER", flags->texts["player"], whom)
        .text("--player-id", flags->texts["player_id"], "Ban this id, connected or not")
        .text("--address", flags->texts["address"], "Ban this IP address or subnet")
        .text("--reason", flags->texts["reason"], "Kept with the ban");
    add("unban", "POST", "unban", "Lift a ban", " Ada")
        .text("PLAYER", flags->texts["player"], "Its player id, address or name")
        .required();
    add("bans", "GET", "bans", "List the bans", "");
    add("announce", "POST", "announce", "Show the players a line of text", " 'Restart at noon'")
        .text("TEXT", flags->texts["text"], "What to say")
        .required()
        .text("--match", flags->texts["match"], where);
    add("difficulty", "POST", "difficulty", "Change the difficulty of running matches",
        " hard --match 3")
        .text("NAME", flags->texts["difficulty"], "One of the pack's")
        .required()
        .text("--match", flags->texts["match"], where);
    add("drain", "POST", "drain", "Admit no one new, and stop when the players have gone",
        " --grace 600")
        .number("--grace", flags->grace, 0, 86'400,
                "Stop after so many seconds even so; by default, the server's --grace")
        .flag("--hand-over", flags->hand_over,
              "Leave the matches at once for a server with --recover");
    connecting(admin.command("health", "Exit with 0 if the server is ticking",
                             "sortie admin health", [flags] { return flags->health(); }));
}

}  // namespace sortie
