#include "shared/content/extends.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "shared/content/definitions.hpp"
#include "shared/core/text.hpp"

namespace sortie {

namespace {

std::size_t values_in(const Node& node) {
    std::size_t count = 1;
    for (const Node& child : node.children) count += values_in(child);
    return count;
}

std::string suggest_definition(const std::string& name, const Node& catalogue) {
    std::vector<std::string_view> names(catalogue.children.size());
    std::ranges::transform(catalogue.children, names.begin(), &Node::key);
    return suggest(name, names);
}

/// Takes the 'extends' key out of a definition, so that each link is followed only once.
std::optional<Node> take_link(Node& heir) {
    const auto key = std::ranges::find(heir.children, "extends", &Node::key);
    if (key == heir.children.end()) return std::nullopt;
    Node link = std::move(*key);
    heir.children.erase(key);
    return link;
}

}  // namespace

void Inheritance::resolve(Node& catalogue) {
    // The reader refuses a catalogue with too many definitions, which also limits a chain's length.
    if (!catalogue.is<Node::Section>() || catalogue.children.size() > max_definitions) return;
    for (Node& heir : catalogue.children) {
        if (faults_.count() > Faults::most_listed || inherited_ > max_inherited_values) return;
        if (heir.is<Node::Section>()) resolve_chain(catalogue, heir);
    }
}

void Inheritance::resolve_chain(Node& catalogue, Node& first) {
    std::vector<std::pair<Node*, SourceLocation>> heirs;
    std::vector<std::string_view> names;
    Node* base = &first;
    while (const std::optional<Node> link = take_link(*base)) {
        names.emplace_back(base->key);
        Node* next = base_of(catalogue, *link, names);
        if (next == nullptr) break;
        heirs.emplace_back(std::exchange(base, next), link->place);
    }
    for (; !heirs.empty(); heirs.pop_back()) {
        const auto& [heir, location] = heirs.back();
        inherited_ += values_in(*base);
        if (inherited_ > max_inherited_values) {
            faults_.add(location, fmt::format("a pack's definitions may inherit {} values in all",
                                              max_inherited_values));
            return;
        }
        inherit(*heir, *base);
        base = heir;
    }
}

Node* Inheritance::base_of(Node& catalogue, const Node& link,
                           const std::vector<std::string_view>& chain) {
    if (!link.is<std::string>()) {
        faults_.add(link.place, "'extends' must be one name in quotes");
        return nullptr;
    }
    const auto& name = std::get<std::string>(link.value);
    const auto base = std::ranges::find(catalogue.children, name, &Node::key);
    if (base == catalogue.children.end()) {
        faults_.add(link.place, fmt::format("there is no {} '{}' to extend; {}", catalogue.key,
                                            name, suggest_definition(name, catalogue)));
        return nullptr;
    }
    if (std::ranges::count(chain, name) > 0) {
        faults_.add(link.place, fmt::format("'extends' is circular: {} > {}; take one of them out",
                                            fmt::join(chain, " > "), name));
        return nullptr;
    }
    return base->is<Node::Section>() ? &*base : nullptr;
}

void Inheritance::inherit(Node& heir, const Node& base) {
    std::vector<Node> added;
    for (const Node& value : base.children) {
        const auto own = std::ranges::lower_bound(heir.children, value.key, {}, &Node::key);
        if (own == heir.children.end() || own->key != value.key) {
            added.push_back(value);
        } else if (own->is<Node::Section>() && value.is<Node::Section>()) {
            inherit(*own, value);
        }
    }
    std::ranges::move(added, std::back_inserter(heir.children));
    std::ranges::sort(heir.children, {}, &Node::key);
}

}  // namespace sortie
