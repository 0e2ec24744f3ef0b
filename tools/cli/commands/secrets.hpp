#pragma once

#include <cstdlib>
#include <string>

namespace sortie {

inline constexpr const char* password_help =
    "The server's password. SORTIE_PASSWORD gives it without showing it in the process list";

/// A flag's value, or else that of the variable that keeps it out of the process list.
inline std::string secret_from(const std::string& flag, const char* variable) {
    const char* value = std::getenv(variable);
    return flag.empty() && value ? value : flag;
}

inline std::string password_from(const std::string& flag) {
    return secret_from(flag, "SORTIE_PASSWORD");
}

}  // namespace sortie
