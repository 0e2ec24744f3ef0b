#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "shared/core/json.hpp"
#include "shared/net/transport/address.hpp"
#include "shared/net/transport/datagram.hpp"

namespace sortie {

/// A ban goes by the player's id if they came with a token, and otherwise by their address.
struct Ban {
    std::string player_id;
    std::string address;  ///< This is an IP address or a subnet.
    std::string name;     ///< The name is only a reminder, and bans no one.
    std::string reason;
};

/// Writes the address without its port, as in "192.0.2.1" or "2001:db8::1".
std::string ip_text(const Address& address);

/// Writes what a ban on this address covers, as in "192.0.2.1/32" or "2001:db8::/64". An IPv6
/// address with no prefix stands for its /64, since its owner can take any address in that.
std::string subnet_text(const std::string& address);

class Bans {
public:
    static constexpr std::size_t most = 100'000;
    static constexpr std::size_t most_file_bytes = 64U << 20U;

    /// Reads the file. An empty path or an absent file gives no bans. Throws InputError.
    explicit Bans(const std::filesystem::path& file);

    bool covers(const std::string& player_id, const Address& address) const;
    /// Throws InputError if there are too many, or the address is malformed.
    void add(Ban ban);
    /// Lifts the bans with this player id, address or name, and returns how many there were.
    std::size_t lift(const std::string& whom);

    /// Returns an array with an object for each ban.
    Json list() const;
    std::string file_text() const;

private:
    struct Entry {
        Ban ban;
        Subnet subnet;
    };

    std::vector<Entry> entries_;
};

}  // namespace sortie
