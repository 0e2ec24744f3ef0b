#include "shared/content/document.hpp"

#include <algorithm>
#include <charconv>

#include <boost/algorithm/string/classification.hpp>
#include <boost/algorithm/string/predicate.hpp>
#include <fmt/format.h>
#include <toml++/toml.h>

#include "shared/core/error.hpp"
#include "shared/core/text.hpp"

namespace sortie {
namespace {

constexpr std::string_view backslash_advice = "in a path write /, or use 'single quotes'";

/// By file and then by line, for one that begins "file:line: ".
std::tuple<std::string_view, std::uint32_t, std::string_view> place_in(std::string_view fault) {
    const std::size_t colon = fault.find(':');
    std::uint32_t line = 0;
    std::from_chars(fault.data() + colon + 1, fault.data() + fault.size(), line);
    return {fault.substr(0, colon), line, fault};
}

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
        const bool is_path = node.key == "file" || node.key == "tree";
        if (is_path && std::ranges::any_of(text->get(), boost::is_cntrl()))
            faults.add(node.place,
                       fmt::format("'{}' has an escape in it; {}", node.key, backslash_advice));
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

void Faults::add(const Place& place, std::string_view message) {
    ++reports_;
    const std::string line = place.line > 0 ? fmt::format(":{}", place.line) : "";
    std::string fault = fmt::format("{}{}: {}", place.file, line, message);
    // A fault in a definition is met again in each that extends it.
    if (std::ranges::find(lines_, fault) != lines_.end()) return;
    if (++count_ <= most_listed) lines_.push_back(std::move(fault));
}

void Faults::add_lines(const Place& place, std::string_view prefix, std::string_view lines) {
    for (std::size_t start = 0; start < lines.size();) {
        const std::size_t end = std::min(lines.find('\n', start), lines.size());
        add(place, fmt::format("{}{}", prefix, lines.substr(start, end - start)));
        start = end + 1;
    }
}

void Faults::raise_if_any() const {
    if (count_ == 0) return;
    std::vector<std::string> lines = lines_;
    std::ranges::sort(lines, {}, place_in);
    if (count_ > most_listed) lines.push_back(fmt::format("and {} more", count_ - most_listed));
    throw InputError{lines};
}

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
