#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "shared/core/json.hpp"
#include "shared/net/transport/address.hpp"
#include "shared/net/transport/datagram.hpp"

namespace sortie {

/// It goes by the player's id if they came with a token, and otherwise by their address.
struct Ban {
    std::string player_id;
    std::string address;  ///< An IP address, or a subnet.
    std::string name;     ///< Only as a reminder.
    std::string reason;
};

/// As in "192.0.2.1" or "2001:db8::1".
std::string ip_text(const Address& address);

class Bans {
public:
    static constexpr std::size_t most = 100'000;
    static constexpr std::size_t most_file_bytes = 64U << 20U;

    /// None, if the path is empty or there is no such file. Throws InputError.
    explicit Bans(const std::filesystem::path& file);

    bool covers(const std::string& player_id, const Address& address) const;
    /// Throws InputError if there are too many, or the address is none.
    void add(Ban ban);
    /// By player id, address or name. Gives how many that lifted.
    std::size_t lift(const std::string& whom);

    /// An object for each.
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
