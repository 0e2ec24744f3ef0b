#include "tools/cli/settings.hpp"

#include <cstdlib>
#include <filesystem>

#include <boost/algorithm/string.hpp>
#include <fmt/format.h>

#include "shared/content/pack.hpp"
#include "shared/core/error.hpp"
#include "shared/core/files.hpp"
#include "shared/core/text.hpp"

namespace sortie {

namespace {

std::string key_for(const std::string& flag) {
    return boost::replace_all_copy(flag, "-", "_");
}

std::string variable_for(const std::string& flag) {
    return "SORTIE_" + boost::to_upper_copy(key_for(flag));
}

bool is_service_link(const std::string& variable) {
    const char* value = std::getenv(variable.c_str());
    if (value == nullptr || !variable.ends_with("_PORT")) return false;
    const std::string_view text = value;
    return text.starts_with("tcp://") || text.starts_with("udp://") || text.starts_with("sctp://");
}

/// Commas or spaces part the items. A list of NAME=VALUE is parted only at a comma before the next
/// name, since a value may hold either.
std::vector<std::string> items_of(const std::string& list) {
    const bool has_pairs = list.find('=') != std::string::npos;
    std::vector<std::string> pieces;
    boost::split(pieces, list,
                 [&](char letter) { return letter == ',' || (letter == ' ' && !has_pairs); });
    std::vector<std::string> items;
    for (const std::string& piece : pieces) {
        if (has_pairs && !items.empty() && piece.find('=') == std::string::npos) {
            items.back() += ',' + piece;
        } else if (!piece.empty()) {
            items.push_back(boost::trim_left_copy(piece));
        }
    }
    return items;
}

std::string text_of(const Node& node) {
    if (node.is<std::string>()) return std::get<std::string>(node.value);
    if (node.is<bool>()) return fmt::to_string(std::get<bool>(node.value));
    if (node.is<std::int64_t>()) return fmt::to_string(std::get<std::int64_t>(node.value));
    if (node.is<double>()) return fmt::to_string(std::get<double>(node.value));
    throw InputError{"{}:{}: '{}' must be one number, text in quotes, true or false",
                     node.place.file, node.place.line, node.key};
}

}  // namespace

Settings::Settings(std::string file, const std::vector<std::string>& flags)
    : file_(std::move(file)) {
    if (file_.empty()) return;
    std::vector<std::string> keys(flags.size());
    std::ranges::transform(flags, keys.begin(), key_for);
    const std::vector<std::string_view> known(keys.begin(), keys.end());

    Faults faults;
    document_ = parse_toml(file_, read_file(file_, max_document_bytes), faults);
    std::vector<std::string> seen;
    for (Node& entry : document_.children) {
        entry.key = key_for(entry.key);
        if (std::ranges::count(keys, entry.key) == 0)
            faults.add(entry.place,
                       fmt::format("unknown key '{}'; {}", entry.key, suggest(entry.key, known)));
        if (std::ranges::count(seen, entry.key) > 0)
            faults.add(entry.place, fmt::format("'{}' is given twice", entry.key));
        if (faults.count() > Faults::most_listed) break;
        seen.push_back(entry.key);
    }
    faults.raise_if_any();
}

std::optional<Settings::Given> Settings::find(const std::string& flag, const Shape& shape) const {
    const std::string variable = variable_for(flag);
    if (const char* value = std::getenv(variable.c_str());
        value != nullptr && !is_service_link(variable)) {
        return Given{shape.list ? items_of(value) : std::vector<std::string>{value}, variable};
    }
    const Node* entry = document_.find(key_for(flag));
    if (!entry) return std::nullopt;

    Given given{{}, fmt::format("{}:{}", file_, entry->place.line)};
    for (const Node& item :
         shape.list && entry->is<Node::List>() ? std::span{entry->children} : std::span{entry, 1}) {
        // Text needs quotes, or a password of 1.50 would become 1.5.
        if (shape.text && !item.is<std::string>())
            throw InputError{"{}: '{}' must be text; put it in quotes", given.source, entry->key};
        const std::string text = text_of(item);
        const bool is_path = shape.is_path && !text.empty() && shape.is_path(text);
        try {
            given.values.push_back(
                is_path ? (std::filesystem::path{file_}.parent_path() / plain_path(text)).string()
                        : text);
        } catch (const InputError& error) {
            throw InputError{"{}: {}", given.source, error.what()};
        }
    }
    return given;
}

std::vector<std::string> service_link_warnings(const std::vector<std::string>& flags) {
    std::vector<std::string> warnings;
    for (const std::string& flag : flags) {
        if (!is_service_link(variable_for(flag))) continue;
        warnings.push_back(
            fmt::format("ignoring {}, which holds a service's address, as Kubernetes sets it, "
                        "and not a port; set enableServiceLinks to false",
                        variable_for(flag)));
    }
    return warnings;
}

}  // namespace sortie
