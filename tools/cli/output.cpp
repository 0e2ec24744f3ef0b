#include "tools/cli/output.hpp"

#include <cerrno>
#include <cstdio>
#include <system_error>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "shared/core/error.hpp"
#include "shared/core/text.hpp"

namespace sortie {
namespace {

std::string show(const Json& value) {
    if (value.is_string()) return printable(value.get<std::string>());
    if (value.is_null()) return "-";
    if (value.is_number_float()) return fmt::format("{:.6g}", value.get<double>());
    return one_line(value);
}

void print_entries(const Json& entries, std::size_t indent) {
    constexpr std::size_t value_column = 28;
    for (const auto& [key, value] : entries.items()) {
        const std::string label = std::string(indent, ' ') + printable(key);
        const bool is_point = value.is_array() && value.size() == 3 && value[0].is_number_float();
        if (is_point) {
            fmt::print("{:<{}} {} {} {}\n", label, value_column, show(value[0]), show(value[1]),
                       show(value[2]));
        } else if (!value.is_structured()) {
            fmt::print("{:<{}} {}\n", label, value_column, show(value));
        } else if (!value.empty()) {
            fmt::print("{}\n", label);
            if (value.is_object()) {
                print_entries(value, indent + 2);
            } else {
                for (const Json& item : value) fmt::print("{:{}}{}\n", "", indent + 2, show(item));
            }
        }
    }
}

void flush_result() {
    // A reader that has seen enough, such as head, is no fault.
    if (std::fflush(stdout) != 0 && errno != EPIPE) {
        throw InputError{"cannot write the result: {}", std::generic_category().message(errno)};
    }
}

}  // namespace

void print_result(const Json& result, bool as_json) {
    if (as_json) {
        fmt::print("{}\n", one_line(result));
    } else {
        print_entries(result, 0);
    }
    flush_result();
}

void print_text(std::string_view text) {
    fmt::print("{}", text);
    flush_result();
}

void print_error(std::string_view message, bool as_json) {
    for (std::size_t start = 0; start <= message.size();) {
        const std::size_t end = std::min(message.find('\n', start), message.size());
        fmt::print(stderr, "sortie: {}\n", message.substr(start, end - start));
        start = end + 1;
    }
    if (as_json) std::puts(one_line({{"error", message}}).c_str());
}

}  // namespace sortie
