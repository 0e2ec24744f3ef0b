#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

namespace sortie {

enum class LogLevel : std::uint8_t { info, warning, error };

using Log = std::function<void(LogLevel level, std::string_view line)>;

/// Writes lines of at least this level to stderr, with the time. Control characters are escaped.
/// With `as_json`, each is an object with "time", "level" and "message". Logging never waits: lines
/// that stderr has no room for are dropped and counted.
Log stderr_log(LogLevel least, bool as_json = false);

}  // namespace sortie
