#pragma once

#include <map>

#include "shared/net/transport/keys.hpp"
#include "shared/net/transport/link_conditioner.hpp"
#include "tools/loadtest/figures.hpp"

namespace sortie {

inline constexpr int max_load_test_bots = 1000;

struct LoadPlan {
    Address server;
    int bots = 4;
    Time duration{};   ///< From when the last bot is in a match.
    LinkProfile link;  ///< In each direction.
    std::uint64_t seed = 1;
    std::string password;
    std::optional<KeyPair> token_key;  ///< Signs a join token for each bot.
    std::optional<PublicKey> server_key;

    /// Called many times a second, with how long the bots have played. False ends the test early.
    std::function<bool(Time played)> keep_going = [](Time /*played*/) { return true; };
};

struct LoadResult {
    LoadFigures figures;
    // How many bots met each cause.
    std::map<std::string, int> not_connected;
    std::map<std::string, int> dropped;
};

/// Plays real clients over UDP, on this thread. Throws InputError.
LoadResult run_load_test(const LoadPlan& plan);

}  // namespace sortie
