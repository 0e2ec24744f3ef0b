#pragma once

#include <cstdlib>
#include <string>

namespace sortie {

inline constexpr const char* password_help =
    "The server's password. SORTIE_PASSWORD gives it without showing it in the process list";

inline std::string password_from(const std::string& flag) {
    const char* variable = std::getenv("SORTIE_PASSWORD");
    return flag.empty() && variable ? variable : flag;
}

}  // namespace sortie
