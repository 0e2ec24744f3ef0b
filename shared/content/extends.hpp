#pragma once

#include <cstddef>

#include "shared/content/document.hpp"

namespace sortie {

/// This limits all the values that a pack's definitions inherit, counted once for each heir.
inline constexpr std::size_t max_inherited_values = 500'000;

/// Gives each definition that has `extends = "other"` whatever it does not say itself. Tables are
/// joined key by key; a list replaces the list.
class Inheritance {
public:
    explicit Inheritance(Faults& faults) : faults_(faults) {}

    /// `catalogue` is a table such as [weapon].
    void resolve(Node& catalogue);

private:
    void resolve_chain(Node& catalogue, Node& first);
    /// Gives null if the link is at fault. `chain` names the definitions that led to it.
    Node* base_of(Node& catalogue, const Node& link, const std::vector<std::string_view>& chain);
    void inherit(Node& heir, const Node& base);

    Faults& faults_;
    std::size_t inherited_ = 0;
};

}  // namespace sortie
