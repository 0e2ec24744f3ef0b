#include "server/http/url.hpp"

#include <algorithm>
#include <cctype>

#include <boost/algorithm/hex.hpp>
#include <fmt/format.h>

#include "shared/core/error.hpp"
#include "shared/core/number_within.hpp"

namespace sortie {

HttpUrl parse_http_url(std::string_view text) {
    constexpr std::string_view scheme = "http://";
    if (text.starts_with("https://"))
        throw InputError{
            "the server speaks no TLS; give the http:// address of a proxy that does, as "
            "docs/backend.md shows"};
    const auto is_visible = [](char letter) { return letter > ' ' && letter <= '~'; };
    if (!text.starts_with(scheme) || !std::ranges::all_of(text, is_visible))
        throw InputError{"write it as in http://127.0.0.1:8000/results"};
    text = text.substr(scheme.size(), text.find('#') - scheme.size());

    const std::string_view host = text.substr(0, text.find_first_of("/?"));
    const std::string_view target = text.substr(host.size());
    const std::size_t colon = host.ends_with(']') ? std::string_view::npos : host.rfind(':');
    const bool has_port = colon != std::string_view::npos;
    if (host.empty() || colon == 0 || host.find('@') != std::string_view::npos ||
        (has_port && !number_within(host.substr(colon + 1), 1, 65'535)))
        throw InputError{"it needs a host, with no user, and any port must be from 1 to 65535"};
    return {std::string{host}, fmt::format("{}{}", host, has_port ? "" : ":80"),
            fmt::format("{}{}", target.starts_with('/') ? "" : "/", target)};
}

std::string percent_encode(std::string_view text) {
    std::string encoded;
    for (const char letter : text) {
        const auto byte = static_cast<unsigned char>(letter);
        const bool is_safe = std::isalnum(byte) != 0 || letter == '-' || letter == '_';
        encoded += is_safe ? std::string(1, letter) : fmt::format("%{:02X}", byte);
    }
    return encoded;
}

std::string percent_decode(std::string_view text) {
    const auto is_digit = [](unsigned char letter) { return std::isxdigit(letter) != 0; };
    std::string decoded;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] != '%') {
            decoded += text[at];
            continue;
        }
        const std::string digits{text.substr(at + 1, 2)};
        if (digits.size() != 2 || !std::ranges::all_of(digits, is_digit))
            throw InputError{"in the path, each % must have two hex digits after it"};
        decoded += boost::algorithm::unhex(digits);
        at += digits.size();
    }
    return decoded;
}

}  // namespace sortie
