#include "shared/rules/ai/trees/compile.hpp"

#include <boost/algorithm/string/case_conv.hpp>
#include <fmt/format.h>

#include "shared/core/text.hpp"
#include "shared/rules/agents/intent.hpp"
#include "shared/rules/combat/tags.hpp"
#include "shared/rules/content.hpp"

namespace sortie {
namespace {

using KeyScope = KeyBinder::Scope;

std::vector<Element> elements_in(Element parent) {
    std::vector<Element> found;
    for (const Element child : parent.children()) {
        if (child.type() == pugi::node_element) found.push_back(child);
    }
    return found;
}

/// Gives the key in "{key}". "{=}" and "=" stand for the port's own name.
std::optional<std::string_view> key_in(std::string_view text, std::string_view port) {
    if (text == "{=}" || text == "=") return port;
    if (text.size() < 3 || !text.starts_with('{') || !text.ends_with('}')) return std::nullopt;
    return text.substr(1, text.size() - 2);
}

bool is_long_form(Element element) {
    const std::string_view tag = tag_of(element);
    return tag == "Action" || tag == "Condition" || tag == "Control" || tag == "Decorator";
}

const NodeSpec& spec_at(const Site& site) {
    const Element element = site.element;
    const std::string_view name =
        is_long_form(element) ? element.attribute("ID").value() : element.name();
    const auto spec = std::ranges::find(node_specs(), name, &NodeSpec::name);
    if (spec != node_specs().end()) return *spec;
    if (name == "SequenceStar") site.refuse("'SequenceStar' is now called 'SequenceWithMemory'");
    std::vector<std::string_view> names;
    for (const NodeSpec& known : node_specs()) names.push_back(known.name);
    site.refuse(fmt::format("Sortie has no node '{}'; {}", name, suggest(name, names)));
}

/// Attributes that begin with '_' are mostly editors' notes, which change nothing. Those that would
/// change how a node runs are refused, in any spelling, so that none is ignored in silence.
void check_reserved_attribute(const Site& site, pugi::xml_attribute attribute) {
    constexpr std::array<std::string_view, 8> scripts{"failureif", "successif", "skipif",   "while",
                                                      "onsuccess", "onfailure", "onhalted", "post"};
    const std::string_view name = attribute.name();
    if (name == "_autoremap" || trimmed_value(attribute).empty()) return;
    std::string letters = boost::to_lower_copy(std::string{name});
    std::erase(letters, '_');
    if (std::ranges::count(scripts, letters) > 0)
        site.refuse(fmt::format("the script attribute '{}' is not supported; use a node", name));
    if (letters == "autoremap" || letters == "sharedblackboard")
        site.refuse(fmt::format("'{}' is not supported; write '_autoremap'", name));
}

void check_attributes(const Site& site, const NodeSpec& spec) {
    std::vector<std::string_view> allowed{"name"};
    if (is_long_form(site.element)) allowed.emplace_back("ID");
    for (const PortSpec& port : spec.ports) allowed.push_back(port.name);
    for (const pugi::xml_attribute attribute : site.element.attributes()) {
        const std::string_view name = attribute.name();
        if (name.starts_with('_')) {
            check_reserved_attribute(site, attribute);
            continue;
        }
        if (attribute != site.element.attribute(attribute.name()))
            site.refuse(fmt::format("'{}' is given twice", name));
        if (spec.kind == NodeKind::subtree || std::ranges::count(allowed, name) > 0) continue;
        site.refuse(
            fmt::format("<{}> has no port '{}'; {}", spec.name, name, suggest(name, allowed)));
    }
}

void check_children(const Site& site, const NodeSpec& spec, std::size_t count) {
    const auto require = [&](bool holds, std::string_view what) {
        if (!holds) site.refuse(fmt::format("<{}> must have {}", spec.name, what));
    };
    if (spec.kind == NodeKind::service) {
        require(count == 2, "two children");
    } else if (spec.kind == NodeKind::if_then_else || spec.kind == NodeKind::while_do_else) {
        require(count == 2 || count == 3, "two or three children");
    } else if (spec.kind == NodeKind::try_catch) {
        require(count >= 2, "at least two children");
    } else if (const std::size_t cases = cases_of(spec.kind); cases > 0) {
        require(count == cases + 1,
                fmt::format("{} children, of which the last is the default", cases + 1));
    } else if (spec.family == NodeFamily::control) {
        require(count > 0, "a child");
    } else if (spec.family == NodeFamily::decorator && spec.kind != NodeKind::subtree) {
        require(count == 1, "exactly one child");
    } else {
        require(count == 0, "no children");
    }
}

std::vector<std::string_view> names_for(PortType type, const Content& content) {
    const auto views = [](const auto& names) {
        return std::vector<std::string_view>(names.begin(), names.end());
    };
    if (type == PortType::ability) return views(content.ability.names);
    if (type == PortType::query) return views(content.query.names);
    if (type == PortType::alert) return views(content.alert.names);
    if (type == PortType::alertness) return views(enum_names<Alertness>);
    if (type == PortType::tag) return tag_names(content.status);
    std::vector<std::string_view> buttons;
    for_each_field<Buttons>(
        [&](std::string_view name, auto /*button*/) { buttons.push_back(name); });
    return buttons;
}

class TreeCompiler {
public:
    TreeCompiler(const TreeDocument& document, const Content& content)
        : document_(document), content_(content) {}

    Tree compile() {
        try {
            add_tree(document_.main, keys_.root(), {});
        } catch (const InputError& error) {
            faults_.emplace_back(error.what());
        }
        if (!faults_.empty()) throw InputError{faults_};
        keys_.check();
        return std::move(tree_);
    }

private:
    void add_tree(const std::string& id, KeyScope& scope, const Site& caller) {
        const auto found = document_.trees.find(id);
        if (found == document_.trees.end()) {
            std::vector<std::string_view> names;
            names.reserve(document_.trees.size());
            for (const auto& [name, site] : document_.trees) names.emplace_back(name);
            caller.refuse(fmt::format("there is no tree '{}'; {}", id, suggest(id, names)));
        }
        if (std::ranges::count(open_trees_, id) > 0) {
            caller.refuse(fmt::format("the subtree is recursive: {} > {}",
                                      fmt::join(open_trees_, " > "), id));
        }
        const Site& site = found->second;
        const std::vector<Element> children = elements_in(site.element);
        if (children.size() != 1) site.refuse("<BehaviorTree> must have exactly one child");
        open_trees_.push_back(id);
        add_node({site.file, children[0]}, scope);
        open_trees_.pop_back();
    }

    /// A faulty node is passed over, so that the faults in the rest are found too.
    void add_node(const Site& site, KeyScope& scope) {
        if (faults_.size() == Faults::most_listed) return;
        if (++visited_ > max_tree_nodes || depth_ == max_tree_depth) {
            site.refuse(fmt::format("with its subtrees, a tree may have {} nodes, {} deep",
                                    max_tree_nodes, max_tree_depth));
        }
        ++depth_;
        const std::size_t index = tree_.nodes.size();
        std::optional<KeyScope> inner;
        try {
            inner = add_own_node(site, scope);
        } catch (const InputError& error) {
            faults_.emplace_back(error.what());
        }
        if (inner) add_tree(site.element.attribute("ID").value(), *inner, site);
        for (const Element child : elements_in(site.element)) add_node({site.file, child}, scope);
        if (faults_.empty())
            tree_.nodes[index].end = static_cast<std::uint16_t>(tree_.nodes.size());
        --depth_;
    }

    /// Gives the scope of a subtree.
    std::optional<KeyScope> add_own_node(const Site& site, KeyScope& scope) {
        const NodeSpec& spec = spec_at(site);
        const std::vector<Element> children = elements_in(site.element);
        check_attributes(site, spec);
        check_children(site, spec, children.size());
        tree_.nodes.push_back(node_at(site, spec, scope));
        const char* id = site.element.attribute("ID").value();
        tree_.labels.push_back(
            {site.element.attribute("name").as_string(spec.kind == NodeKind::subtree ? id : ""),
             site.file->name(), site.file->line_of(site.element)});
        if (spec.kind == NodeKind::parallel || spec.kind == NodeKind::parallel_all)
            check_thresholds(site, tree_.nodes.back(), children.size());
        if (spec.kind != NodeKind::subtree) return std::nullopt;
        return subtree_scope(site, scope);
    }

    static void check_thresholds(const Site& site, const TreeNode& node, std::size_t children) {
        for (const Argument& argument : node.arguments) {
            if (argument.literal.number > static_cast<float>(children))
                site.refuse(fmt::format("<{}> has a count above the number of its children",
                                        spec_of(node.kind).name));
        }
    }

    void bind(const Site& site, const std::string& port, std::string_view text, KeyScope& inner,
              KeyScope& outer) {
        if (text.empty()) return;
        if (inner.entries.size() == max_tree_keys)
            site.refuse(fmt::format("a subtree may have {} ports", max_tree_keys));
        if (const auto key = key_in(text, port)) {
            inner.entries[port] = &keys_.find(outer, *key);
        } else {
            keys_.find(inner, port).literal = text;
        }
    }

    KeyScope subtree_scope(const Site& site, KeyScope& outer) {
        KeyScope inner;
        for (const pugi::xml_attribute attribute : site.element.attributes()) {
            const std::string name = attribute.name();
            if (name != "ID" && name != "name" && !name.starts_with('_'))
                bind(site, name, trimmed_value(attribute), inner, outer);
        }
        if (site.element.attribute("_autoremap").as_bool()) {
            inner.shares_with = &outer;
            return inner;
        }
        const auto model = document_.subtree_models.find(site.element.attribute("ID").value());
        if (model == document_.subtree_models.end()) return inner;
        for (const Element port : elements_in(model->second.element)) {
            const std::string name = port.attribute("name").value();
            if (!tag_of(port).ends_with("_port") || inner.entries.contains(name)) continue;
            if (port.attribute("default").empty() && site.element.attribute(name.c_str()).empty())
                site.refuse(fmt::format("the subtree needs the port '{}'", name));
            bind(site, name, trimmed_value(port.attribute("default")), inner, outer);
        }
        return inner;
    }

    TreeNode node_at(const Site& site, const NodeSpec& spec, KeyScope& scope) {
        TreeNode node{spec.kind};
        for (std::size_t i = 0; i < spec.ports.size(); ++i) {
            const PortSpec& port = spec.ports[i];
            const std::string_view given =
                trimmed_value(site.element.attribute(std::string{port.name}.c_str()));
            const std::string_view text = given.empty() ? port.otherwise : given;
            if (text.empty())
                site.refuse(fmt::format("<{}> needs the port '{}'", spec.name, port.name));
            node.arguments.at(i) = argument_for(port, text, site, scope);
        }
        if (spec.kind == NodeKind::set_blackboard) {
            KeyBinder::Entry& to =
                keys_.find(scope, trimmed_value(site.element.attribute("output_key")));
            keys_.write(to, node.arguments[0].literal.kind, site);
            if (const auto from = key_in(trimmed_value(site.element.attribute("value")), "value"))
                keys_.copy(keys_.find(scope, *from), to, site);
        }
        return node;
    }

    Argument argument_for(const PortSpec& port, std::string_view text, const Site& site,
                          KeyScope& scope) {
        const std::optional<std::string_view> key = key_in(text, port.name);
        if (port.type == PortType::key) {
            if (key)
                site.refuse(fmt::format("'{}' is a key's bare name, with no braces", port.name));
            return keys_.write(keys_.find(scope, text), ValueKind::unset, site);
        }
        if (port.output) {
            if (!key)
                site.refuse(fmt::format("'{}' is written to, so it needs a {{key}}", port.name));
            return keys_.write(keys_.find(scope, *key),
                               port.type == PortType::number ? ValueKind::number : ValueKind::place,
                               site);
        }
        if (port.type > PortType::key) {
            if (!key) return {.literal = look_up(port.type, text, site)};
            const std::optional<std::string>& passed = keys_.find(scope, *key).literal;
            if (!passed)
                site.refuse(fmt::format("'{}' takes a name, written here or passed to the subtree",
                                        port.name));
            return {.literal = look_up(port.type, *passed, site)};
        }
        if (key) return keys_.read(keys_.find(scope, *key), port.type, site);
        const std::optional<Value> value = parse_value(text);
        if (!value || !accepts(port.type, value->kind)) {
            site.refuse(fmt::format(
                "'{}' takes the type {}, and was given '{}'; write a number, x;y;z or a {{key}}",
                port.name, name_of_type(port.type), text));
        }
        return {.literal = *value};
    }

    Value look_up(PortType type, std::string_view name, const Site& site) {
        if (type == PortType::function) {
            // Only the scripts know their functions, and they check these names as they load.
            tree_.functions.push_back(
                {std::string{name}, {site.file->name(), site.file->line_of(site.element)}});
            return Value::of(static_cast<float>(tree_.functions.size() - 1));
        }
        const std::size_t index =
            site.file->look_up(site.element, name_of_type(type), name, names_for(type, content_));
        return Value::of(static_cast<float>(index));
    }

    const TreeDocument& document_;
    const Content& content_;
    Tree tree_;
    KeyBinder keys_{tree_};
    std::vector<std::string> open_trees_;
    std::size_t depth_ = 0;
    std::size_t visited_ = 0;
    std::vector<std::string> faults_;
};

}  // namespace

Tree compile_tree(const TreeDocument& document, const Content& content) {
    return TreeCompiler{document, content}.compile();
}

}  // namespace sortie
