#include "server/log.hpp"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>

#include "shared/core/text.hpp"

namespace sortie {

Log stderr_log(LogLevel least) {
    const auto logger = std::make_shared<spdlog::logger>(
        "sortie", std::make_shared<spdlog::sinks::stderr_sink_mt>());
    logger->set_pattern("%Y-%m-%d %H:%M:%S.%e %l %v");
    return [logger, least](LogLevel level, std::string_view line) {
        constexpr std::array levels{spdlog::level::info, spdlog::level::warn, spdlog::level::err};
        if (level >= least)
            logger->log(levels.at(static_cast<std::size_t>(level)), printable(line));
    };
}

}  // namespace sortie
