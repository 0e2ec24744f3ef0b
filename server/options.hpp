#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "server/http/url.hpp"
#include "server/log.hpp"
#include "shared/net/transport/listener.hpp"
#include "shared/rules/version.hpp"
#include "sim/match_setup.hpp"

namespace sortie {

class Match;

struct ServerOptions {
    ListenerOptions listener{.rules_version = rules_version};

    int matches = 1;  ///< At most this many run at once.
    /// These step the light matches, once the server has been told to start them.
    int threads = 1;
    std::string name = "Sortie";
    /// This sets up the first match. Each later one takes the next seed.
    MatchSetup setup;
    int bots = 0;         ///< Autoplay holds this many seats until people take them.
    int spectators = 16;  ///< Each match admits at most this many.

    int snapshots_per_second = 20;
    int client_bytes_per_second = 19'500;
    Time reclaim_time = std::chrono::seconds{60};

    std::filesystem::path record_folder;  ///< Nothing is recorded if this is empty.
    std::uintmax_t record_limit = 0;      ///< This caps the folder, in bytes, unless it is zero.
    bool view_track = true;
    std::filesystem::path save_file;  ///< It suits only a server with one match at a time.
    std::filesystem::path bans_file;  ///< Without it, bans last as long as the server.
    /// A recording ends as truncated if the disk falls this far behind.
    Time disk_patience = std::chrono::seconds{10};
    Log log = [](LogLevel /*level*/, std::string_view /*line*/) {};
    /// This real clock times the disk, from any thread. Left empty, as on a virtual network, a
    /// file is written within the tick that asks for it.
    std::function<Time()> stopwatch;
    /// Autoplay's seats take these loadouts in turn. Left empty, they have none.
    std::vector<std::string> bot_loadouts;

    /// A match that was made or recovered waits this long for its players.
    Time match_wait = std::chrono::seconds{30};
    /// A match that a join starts is treated as one that a backend made, and autoplay starts none.
    bool on_demand = false;
    bool made_only = false;  ///< No join starts a match.
    std::optional<HttpUrl> result_url;

    bool recover = false;    ///< It takes up the matches that other servers left in the folder.
    bool hand_over = false;  ///< Draining hands its matches over, unless the operator says not to.
    Address public_address;  ///< Other servers send the clients of its matches here.
    /// This is told of each change to a match's files, so that a test can stop the server there.
    std::function<void(const std::filesystem::path&)> after_write = [](const auto& /*file*/) {};
    /// This is shown each match after each of its steps, so that a benchmark can watch or prod it.
    std::function<void(Match&)> after_step;
};

}  // namespace sortie
