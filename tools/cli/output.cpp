#include "tools/cli/output.hpp"

#include <cerrno>
#include <cstdio>
#include <system_error>

#include <fmt/core.h>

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

void add_entries(std::string& text, const Json& entries, std::size_t indent) {
    constexpr std::size_t value_column = 28;
    for (const auto& [key, value] : entries.items()) {
        const std::string label = std::string(indent, ' ') + printable(key);
        const bool is_point = value.is_array() && value.size() == 3 && value[0].is_number_float();
        if (is_point) {
            text += fmt::format("{:<{}} {} {} {}\n", label, value_column, show(value[0]),
                                show(value[1]), show(value[2]));
        } else if (!value.is_structured()) {
            text += fmt::format("{:<{}} {}\n", label, value_column, show(value));
        } else if (!value.empty()) {
            text += fmt::format("{}\n", label);
            if (value.is_object()) {
                add_entries(text, value, indent + 2);
            } else {
                for (const Json& item : value)
                    text += fmt::format("{:{}}{}\n", "", indent + 2, show(item));
            }
        }
    }
}

}  // namespace

void print_result(const Json& result, bool as_json) {
    std::string text = as_json ? one_line(result) + '\n' : "";
    if (!as_json) add_entries(text, result, 0);
    print_text(text);
}

void print_text(std::string_view text) {
    const bool written =
        std::fwrite(text.data(), 1, text.size(), stdout) == text.size() && std::fflush(stdout) == 0;
    // A reader that has seen enough, such as head, is no fault.
    if (!written && errno != EPIPE)
        throw InputError{"cannot write the result: {}", std::generic_category().message(errno)};
}

void print_warning(std::string_view warning) {
    fmt::print(stderr, "sortie: warning: {}\n", printable(warning));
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
