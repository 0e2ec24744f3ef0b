#pragma once

#include <cstdlib>
#include <string>

#include <boost/algorithm/string/trim.hpp>

#include "shared/core/error.hpp"
#include "shared/core/text.hpp"

namespace sortie {

inline constexpr const char* password_help =
    "The server's password. SORTIE_PASSWORD gives it without showing it in the process list";

/// Returns a flag's value, or else that of the variable that keeps it out of the process list.
inline std::string secret_from(const std::string& flag, const char* variable) {
    const char* value = std::getenv(variable);
    return flag.empty() && value ? value : flag;
}

inline std::string password_from(const std::string& flag) {
    return secret_from(flag, "SORTIE_PASSWORD");
}

/// HTTP drops the blanks round a header's value, so both ends do too.
inline std::string checked_admin_token(const std::string& given) {
    std::string token = boost::trim_copy(given);
    if (token != printable(token))
        throw InputError{"the admin token must be one line of plain text"};
    return token;
}

}  // namespace sortie
