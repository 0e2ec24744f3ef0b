#pragma once

#include <string>
#include <string_view>

namespace sortie {

struct HttpUrl {
    std::string host;           ///< This is as the URL and the Host header have it.
    std::string host_and_port;  ///< This always has the port.
    std::string target;         ///< This is the path and the query.
};

/// Reads "http://HOST[:PORT][/PATH]". Throws an InputError that does not quote the path, which may
/// hold a secret.
HttpUrl parse_http_url(std::string_view text);

/// Escapes all that could not stand in one segment of a path.
std::string percent_encode(std::string_view text);
/// Throws InputError if an escape is malformed.
std::string percent_decode(std::string_view text);

}  // namespace sortie
