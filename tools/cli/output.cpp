#include "tools/cli/output.hpp"

#include <cstdio>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "shared/core/text.hpp"

namespace sortie {
namespace {

std::string one_line(const Json& value) {
    return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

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
        if (!value.is_structured()) {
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

}  // namespace

void print_result(const Json& result, bool as_json) {
    if (as_json) {
        fmt::print("{}\n", one_line(result));
    } else {
        print_entries(result, 0);
    }
    std::fflush(stdout);
}

void print_error(std::string_view message, bool as_json) {
    fmt::print(stderr, "sortie: {}\n", message);
    if (as_json) print_result({{"error", message}}, true);
}

}  // namespace sortie
