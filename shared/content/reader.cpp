#include "shared/content/reader.hpp"

#include <fmt/core.h>

#include "shared/core/text.hpp"

namespace sortie {

void Reader::read(const Node& node, bool& value) {
    if (expect(node, node.is<bool>(), "true or false")) value = std::get<bool>(node.value);
}

void Reader::read(const Node& node, std::string& value) {
    if (expect(node, node.is<std::string>(), "text in quotes")) {
        value = std::get<std::string>(node.value);
    }
}

void Reader::read(const Node& node, Name& name) {
    name.place = node.place;
    read(node, name.text);
}

void Reader::read(const Node& node, Vec3& value) {
    if (!expect(node, node.is<Node::List>() && node.children.size() == 3, "[x, y, z]")) return;
    constexpr double farthest = 1e6;
    const auto coordinate = [&](const Node& item) {
        return static_cast<float>(read_number(item, -farthest, farthest, false).value_or(0));
    };
    value = {coordinate(node.children[0]), coordinate(node.children[1]),
             coordinate(node.children[2])};
}

void Reader::declare(std::type_index type, std::string_view kind, const Node* section) {
    Kind& declared = kinds_[type] = {kind, {}};
    if (!section) return;
    for (const Node& entry : section->children) declared.entries.emplace_back(entry.key);
}

bool Reader::expect(const Node& node, bool holds, std::string_view expected) {
    if (!holds) faults_.add(node.place, fmt::format("'{}' must be {}", node.key, expected));
    return holds;
}

bool Reader::fits(const Node& node, std::size_t most) {
    return expect(node, node.children.size() <= most, fmt::format("at most {} entries", most));
}

void Reader::refuse_absent(const Node& parent, std::string_view key) {
    if (whole_) faults_.add(parent.place, fmt::format("'{}' needs the key '{}'", parent.key, key));
}

void Reader::refuse_other_keys(const Node& node, std::span<const std::string_view> keys) {
    for (const Node& child : node.children) {
        if (std::ranges::find(keys, child.key) != keys.end()) continue;
        const bool inherits = child.key != "extends" &&
                              (child.key.starts_with("exten") || child.key.starts_with("inherit"));
        faults_.add(child.place,
                    fmt::format("unknown key '{}'; {}", child.key,
                                inherits ? "did you mean 'extends'?" : suggest(child.key, keys)));
    }
}

std::optional<double> Reader::read_number(const Node& node, double min, double max, bool whole) {
    const std::optional<double> number = node.number();
    const bool valid =
        number && *number >= min && *number <= max && (!whole || *number == std::floor(*number));
    if (valid) return number;
    expect(node, false, fmt::format("a {}number from {} to {}", whole ? "whole " : "", min, max));
    return std::nullopt;
}

std::optional<std::size_t> Reader::read_choice(const Node& node, std::string_view kind,
                                               std::span<const std::string_view> choices) {
    if (!expect(node, node.is<std::string>(), "a name in quotes")) return std::nullopt;
    const auto& name = std::get<std::string>(node.value);
    const auto found = std::ranges::find(choices, name);
    if (found != choices.end()) return found - choices.begin();
    // Finding the nearest name is slow, and a fault beyond the list is only counted.
    const bool listed = faults_.count() < Faults::most_listed;
    faults_.add(node.place, fmt::format("there is no {} '{}'; {}", kind, name,
                                        listed ? suggest(name, choices) : ""));
    return std::nullopt;
}

}  // namespace sortie
