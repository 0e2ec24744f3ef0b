#include "shared/content/extends.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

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

}  // namespace

void Inheritance::resolve(Node& catalogue) {
    if (!catalogue.is<Node::Section>()) return;
    for (Node& heir : catalogue.children) {
        if (faults_.count() > Faults::most_listed || inherited_ > max_inherited_values) return;
        std::vector<std::string_view> chain;
        resolve(catalogue, heir, chain);
    }
}

void Inheritance::resolve(Node& catalogue, Node& heir, std::vector<std::string_view>& chain) {
    const auto key = std::ranges::find(heir.children, "extends", &Node::key);
    if (!heir.is<Node::Section>() || key == heir.children.end()) return;
    const Node link = std::move(*key);
    heir.children.erase(key);
    if (!link.is<std::string>()) {
        faults_.add(link.place, "'extends' must be one name in quotes");
        return;
    }

    const auto& name = std::get<std::string>(link.value);
    const auto base = std::ranges::find(catalogue.children, name, &Node::key);
    chain.emplace_back(heir.key);
    if (base == catalogue.children.end()) {
        faults_.add(link.place, fmt::format("there is no {} '{}' to extend; {}", catalogue.key,
                                            name, suggest_definition(name, catalogue)));
    } else if (std::ranges::count(chain, name) > 0) {
        faults_.add(link.place, fmt::format("'extends' is circular: {} > {}; take one of them out",
                                            fmt::join(chain, " > "), name));
    } else if (chain.size() > max_extends_depth) {
        faults_.add(link.place, fmt::format("'extends' may go {} deep", max_extends_depth));
    } else if (base->is<Node::Section>()) {
        resolve(catalogue, *base, chain);
        inherited_ += values_in(*base);
        if (inherited_ <= max_inherited_values) {
            inherit(heir, *base);
        } else {
            faults_.add(link.place, fmt::format("a pack's definitions may inherit {} values in all",
                                                max_inherited_values));
        }
    }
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
