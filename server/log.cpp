#include "server/log.hpp"

#include <mutex>

#include <spdlog/logger.h>
#include <spdlog/sinks/base_sink.h>
#include <unistd.h>

#include "server/line_writer.hpp"
#include "shared/core/json.hpp"
#include "shared/core/text.hpp"

namespace sortie {
namespace {

/// spdlog's own asynchronous logger joins its thread at the end, which a full pipe makes endless.
class DroppingSink : public spdlog::sinks::base_sink<std::mutex> {
protected:
    void sink_it_(const spdlog::details::log_msg& message) override {
        spdlog::memory_buf_t line;
        formatter_->format(message, line);
        writer_.write({line.data(), line.size()});
    }
    void flush_() override {}

private:
    LineWriter writer_{STDERR_FILENO};
};

}  // namespace

Log stderr_log(LogLevel least, bool as_json) {
    const auto logger =
        std::make_shared<spdlog::logger>("sortie", std::make_shared<DroppingSink>());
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
