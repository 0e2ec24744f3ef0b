#include "shared/content/document.hpp"

#include <algorithm>

#include <boost/algorithm/string/predicate.hpp>
#include <fmt/format.h>
#include <toml++/toml.h>

#include "shared/core/text.hpp"

namespace sortie {
namespace {

Node convert(const toml::node& source, std::string key, const std::string& file, std::size_t depth,
             Faults& faults) {
    Node node{.key = std::move(key), .place = {file, source.source().begin.line}};
    if (depth > max_document_depth) {
        faults.add(node.place, fmt::format("nested more than {} deep", max_document_depth));
    } else if (const auto* table = source.as_table()) {
        for (const auto& [name, child] : *table) {
            node.children.push_back(
                convert(child, std::string{name.str()}, file, depth + 1, faults));
        }
    } else if (const auto* array = source.as_array()) {
        node.value = Node::List{};
        for (const auto& item : *array) {
            node.children.push_back(convert(item, node.key, file, depth + 1, faults));
        }
    } else if (const auto* flag = source.as_boolean()) {
        node.value = flag->get();
    } else if (const auto* integer = source.as_integer()) {
        node.value = integer->get();
    } else if (const auto* real = source.as_floating_point()) {
        node.value = real->get();
    } else if (const auto* text = source.as_string()) {
        node.value = text->get();
    } else {
        node.value = Node::Date{};
    }
    return node;
}

/// The parser limits nested brackets but not dotted keys, whose depth would overflow its stack.
std::optional<std::uint32_t> line_with_too_many_dots(std::string_view text) {
    constexpr std::size_t most_dots = 1000;
    std::uint32_t line = 1;
    std::size_t dots = 0;
    for (const char letter : text) {
        if (letter == '.' && ++dots > most_dots) return line;
        if (letter == '\n') {
            ++line;
            dots = 0;
        }
    }
    return std::nullopt;
}

}  // namespace

std::optional<double> Node::number() const {
    if (const auto* integer = std::get_if<std::int64_t>(&value)) {
        return static_cast<double>(*integer);
    }
    if (const auto* real = std::get_if<double>(&value)) return *real;
    return std::nullopt;
}

const Node* Node::find(std::string_view name) const {
    const auto child = std::ranges::find(children, name, &Node::key);
    return child == children.end() ? nullptr : &*child;
}

Node parse_toml(const std::string& file, ByteView contents, Faults& faults) {
    if (contents.size() > max_document_bytes) {
        faults.add({file}, fmt::format("larger than the limit of {} bytes", max_document_bytes));
        return {.place = {file}};
    }
    const std::string text = decode_text(contents);
    if (const auto line = line_with_too_many_dots(text)) {
        faults.add({file, *line}, "more than 1000 dots on one line; split it");
        return {.place = {file}};
    }
    try {
        return convert(toml::parse(text), "", file, 0, faults);
    } catch (const toml::parse_error& error) {
        std::string message{error.description()};
        if (boost::contains(message, "escape sequence"))
            message += fmt::format("; {}", backslash_advice);
        faults.add({file, error.source().begin.line}, message);
        return {.place = {file}};
    }
}

}  // namespace sortie
