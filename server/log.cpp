#include "server/log.hpp"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>

#include "shared/core/json.hpp"
#include "shared/core/text.hpp"

namespace sortie {

Log stderr_log(LogLevel least, bool as_json) {
    const auto logger = std::make_shared<spdlog::logger>(
        "sortie", std::make_shared<spdlog::sinks::stderr_sink_mt>());
    if (as_json) {
        logger->set_pattern(R"({"time":"%Y-%m-%dT%H:%M:%S.%eZ","level":"%l","message":%v})",
                            spdlog::pattern_time_type::utc);
    } else {
        logger->set_pattern("%Y-%m-%d %H:%M:%S.%e %l %v");
    }
    return [logger, least, as_json](LogLevel level, std::string_view line) {
        constexpr std::array levels{spdlog::level::info, spdlog::level::warn, spdlog::level::err};
        if (level >= least)
            logger->log(levels.at(static_cast<std::size_t>(level)),
                        as_json ? one_line(printable(line)) : printable(line));
    };
}

}  // namespace sortie
