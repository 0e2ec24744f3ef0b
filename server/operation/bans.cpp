#include "server/operation/bans.hpp"

#include <algorithm>

#include "shared/core/error.hpp"
#include "shared/core/fields.hpp"
#include "shared/core/files.hpp"
#include "shared/core/parse_json.hpp"
#include "shared/core/text.hpp"
#include "shared/net/transport/udp_socket.hpp"

namespace sortie {

SORTIE_FIELDS(Ban, player_id, address, name, reason);

namespace {

constexpr int bans_format_version = 1;

Ban read_ban(const Json& entry) {
    if (!entry.is_object()) throw InputError{"a ban must be an object"};
    Ban ban;
    std::size_t known = 0;
    for_each_field<Ban>([&](std::string_view key, auto field) {
        known += entry.count(key);
        if (entry.contains(key) && !entry[key].is_string())
            throw InputError{"'{}' must be text in quotes", key};
        ban.*field = entry.value(key, "");
    });
    if (known != entry.size())
        throw InputError{"a ban's keys are 'player_id', 'address', 'name' and 'reason'"};
    return ban;
}

Subnet subnet_covered(const std::string& address) {
    const Subnet given = parse_subnet(address);
    return address.find('/') == std::string::npos ? source_subnet(given.base) : given;
}

/// Gives nothing for a name or an id.
std::optional<std::string> subnet_named_by(const std::string& whom) {
    try {
        return subnet_text(whom);
    } catch (const InputError&) {
        return std::nullopt;
    }
}

}  // namespace

std::string ip_text(const Address& address) {
    std::string text = to_string(address);
    text.erase(text.rfind(':'));
    std::erase_if(text, [](char letter) { return letter == '[' || letter == ']'; });
    return text;
}

std::string subnet_text(const std::string& address) {
    const Subnet subnet = subnet_covered(address);
    const unsigned mapping_bits = is_ipv4(subnet.base) ? std::min(subnet.prefix_bits, 96U) : 0;
    return ip_text(subnet.base) + '/' + std::to_string(subnet.prefix_bits - mapping_bits);
}

Bans::Bans(const std::filesystem::path& file) {
    if (file.empty() || !std::filesystem::exists(file)) return;
    const std::string text = decode_text(read_file(file, most_file_bytes));
    if (text.find_first_not_of(" \t\r\n") == std::string::npos) return;
    try {
        const Json root = parse_json(text);
        require_format(root, bans_format_version);
        for (const Json& entry : root.at("bans").get_ref<const Json::array_t&>())
            add(read_ban(entry));
    } catch (const std::exception& error) {
        throw InputError{"{} is not a list of bans, after {} good ones: {}", file.string(),
                         entries_.size(), error.what()};
    }
}

bool Bans::covers(const std::string& player_id, const Address& address) const {
    return std::ranges::any_of(entries_, [&](const Entry& entry) {
        return (!player_id.empty() && entry.ban.player_id == player_id) ||
               (!entry.ban.address.empty() && entry.subnet.contains(address));
    });
}

void Bans::add(Ban ban) {
    if (entries_.size() == most)
        throw InputError{"there are already {} bans, which is the limit", most};
    if (ban.player_id.empty() && ban.address.empty())
        throw InputError{"a ban needs a 'player_id' or an 'address'"};
    const Subnet subnet = ban.address.empty() ? Subnet{} : subnet_covered(ban.address);
    entries_.push_back({std::move(ban), subnet});
}

std::size_t Bans::lift(const std::string& whom) {
    const std::optional<std::string> subnet = subnet_named_by(whom);
    return std::erase_if(entries_, [&](const Entry& entry) {
        const Ban& ban = entry.ban;
        return !whom.empty() && (ban.player_id == whom || ban.address == whom || ban.name == whom ||
                                 (!ban.address.empty() && subnet_text(ban.address) == subnet));
    });
}

Json Bans::list() const {
    Json bans = Json::array();
    for (const Entry& entry : entries_) bans.push_back(to_json_value(entry.ban));
    return bans;
}

std::string Bans::file_text() const {
    const Json root{{"format_version", bans_format_version}, {"bans", list()}};
    return root.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace sortie
