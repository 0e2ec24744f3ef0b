#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "shared/net/transport/keys.hpp"
#include "shared/net/transport/link_conditioner.hpp"

namespace sortie {

inline constexpr int max_load_test_bots = 4096;

/// The number of bots moves evenly to `bots` in this time.
struct LoadStage {
    int bots = 0;
    Time duration{};

    /// Parses "BOTS:SECONDS". Throws InputError.
    static LoadStage parse(std::string_view text);
};

struct WeightedName {
    std::string name;
    int weight = 1;

    /// Parses "NAME" or "NAME:WEIGHT". Throws an InputError that names the flag.
    static WeightedName parse(std::string_view flag, std::string_view text);
};

/// Parses "NAME" or "NAME:WEIGHT", and repeats the profile by its weight. Throws InputError.
std::vector<LinkProfile> parse_link_profile(std::string_view text);

struct LoadProgress {
    Time played{};
    int bots = 0;
    std::int64_t dropped = 0;
    // These are measured over the last second.
    std::optional<double> rtt_ms_p99;
    std::optional<double> server_tick_ms_p99;
};

struct LoadPlan {
    Address server;
    std::vector<Address> addresses;  ///< The bots also try these, if its name has several.
    int bots = 4;                    ///< This many join before the clock starts.
    Time duration{};                 ///< They then play for this long, before any stage.
    std::vector<LoadStage> stages;
    /// The bots take these in turn. Each applies in both directions.
    std::vector<LinkProfile> links{{}};
    /// The bots take these in turn too. With none, they get the usual one.
    std::vector<std::string> loadouts;
    /// A bot leaves and rejoins after this long on average. With zero, it stays.
    Time mean_stay{};
    std::uint64_t seed = 1;
    std::string name = "bot";
    std::string match;
    std::string password;
    std::optional<KeyPair> token_key;  ///< Signs a join token for each bot.
    std::optional<PublicKey> server_key;
    int threads = 0;  ///< These play the bots. Zero gives one for each 500, if there are the cores.
    std::string cache_folder;  ///< With none, each test downloads the pack and the level.
    /// Called many times a second. False ends the test early, as interrupted.
    std::function<bool(const LoadProgress&)> keep_going = [](const LoadProgress& /*progress*/) {
        return true;
    };

    Time whole_duration() const;
    int most_bots() const;
    int bots_at(Time played) const;
};

}  // namespace sortie
