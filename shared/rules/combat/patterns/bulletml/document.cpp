#include "shared/rules/combat/patterns/bulletml/document.hpp"

#include <array>
#include <map>

#include "shared/core/error.hpp"
#include "shared/rules/xml_file.hpp"

namespace sortie::bulletml {
namespace {

class DocumentParser {
public:
    DocumentParser(const std::string& file, ByteView contents) : file_(file, contents) {}

    Document parse() {
        const Element root = file_.root();
        if (tag_of(root) != "bulletml") file_.refuse(root, "the root element must be <bulletml>");
        constexpr std::array<std::string_view, 3> types{"none", "vertical", "horizontal"};
        const std::string_view type = root.attribute("type").as_string("none");
        file_.look_up(root, "type", type, types);
        script_.horizontal = type == "horizontal";

        // Every label is known before any is used, since a reference may point ahead.
        std::vector<std::pair<Element, std::uint32_t>> roots;
        for (const Element child : children(root, {"action", "bullet", "fire"})) {
            const std::uint32_t index = roots.emplace_back(child, reserve(tag_of(child))).second;
            const std::string label = child.attribute("label").value();
            labels_[{child.name(), label}] = index;
            if (tag_of(child) != "action" || !label.starts_with("top")) continue;
            if (script_.top_actions.size() == max_top_actions) {
                file_.refuse(child,
                             fmt::format("there may be at most {} top actions", max_top_actions));
            }
            script_.top_actions.push_back(index);
        }
        for (const auto& [element, index] : roots) define(element, index);
        return std::move(script_);
    }

private:
    /// Refuses any that would go unread: of another kind, repeated, or with an unknown attribute.
    std::vector<Element> children(Element parent,
                                  std::initializer_list<std::string_view> allowed) const {
        std::vector<Element> found = file_.children(parent, allowed);
        const bool lists = tag_of(parent) == "bulletml" || tag_of(parent) == "action" ||
                           tag_of(parent).ends_with("Ref");
        for (const Element child : found) {
            const bool may_repeat =
                lists || (tag_of(parent) == "bullet" && tag_of(child).starts_with("action"));
            if (!may_repeat && child != parent.child(child.name()))
                file_.refuse(child,
                             fmt::format("<{}> has one <{}> at most", parent.name(), child.name()));
            constexpr std::array<std::string_view, 2> known{"label", "type"};
            for (const pugi::xml_attribute attribute : child.attributes())
                file_.look_up(child, "attribute", attribute.name(), known);
        }
        return found;
    }

    std::uint32_t reserve(std::string_view tag) {
        const auto grow = [](auto& list) {
            list.emplace_back();
            return static_cast<std::uint32_t>(list.size() - 1);
        };
        if (tag == "action") return grow(script_.actions);
        return tag == "fire" ? grow(script_.fires) : grow(script_.bullets);
    }

    // Each is built aside, because what it holds makes the lists grow.
    void define(Element element, std::uint32_t index) {
        if (++depth_ > max_element_depth) {
            file_.refuse(element,
                         fmt::format("elements are nested more than {} deep", max_element_depth));
        }
        if (tag_of(element) == "action") {
            std::vector<Statement> body;
            for (const Element child :
                 children(element, {"action", "actionRef", "repeat", "fire", "fireRef",
                                    "changeDirection", "changeSpeed", "accel", "wait", "vanish"})) {
                body.push_back(statement(child));
            }
            script_.actions[index] = std::move(body);
        } else if (tag_of(element) == "fire") {
            children(element, {"direction", "speed", "bullet", "bulletRef"});
            FireElement fire{heading(element), call(required(element, "bullet", "bulletRef"))};
            script_.fires[index] = std::move(fire);
        } else {
            children(element, {"direction", "speed", "action", "actionRef"});
            BulletElement bullet{heading(element)};
            for (const char* tag : {"action", "actionRef"}) {
                for (const Element child : element.children(tag))
                    bullet.actions.push_back(call(child));
            }
            script_.bullets[index] = std::move(bullet);
        }
        --depth_;
    }

    Statement statement(Element element) {
        const std::string_view tag = tag_of(element);
        if (tag.starts_with("action")) return {Verb::action, call(element)};
        if (tag.starts_with("fire")) return {Verb::fire, call(element)};
        if (tag == "wait") return {.verb = Verb::wait, .count = expression(element)};
        if (tag == "vanish") return {Verb::vanish};
        if (tag == "repeat") {
            children(element, {"times", "action", "actionRef"});
            return {Verb::repeat, call(required(element, "action", "actionRef")),
                    expression(required(element, "times"))};
        }
        Statement change{.verb = Verb::accel, .count = expression(required(element, "term"))};
        if (tag == "accel") {
            children(element, {"term", "horizontal", "vertical"});
            change.horizontal = optional_amount(element, "horizontal");
            change.vertical = optional_amount(element, "vertical");
        } else {
            const bool of_speed = tag == "changeSpeed";
            children(element, {"term", of_speed ? "speed" : "direction"});
            change.verb = of_speed ? Verb::change_speed : Verb::change_direction;
            change.amount = amount(required(element, of_speed ? "speed" : "direction"));
        }
        return change;
    }

    Call call(Element element) {
        std::string_view tag = tag_of(element);
        if (!tag.ends_with("Ref")) {
            const std::uint32_t index = reserve(tag);
            define(element, index);
            return {index};
        }
        tag.remove_suffix(3);
        const std::string label = element.attribute("label").value();
        const auto found = labels_.find({std::string{tag}, label});
        if (label.empty() || found == labels_.end()) {
            file_.refuse(element, fmt::format("no <{}> directly in <bulletml> has the label '{}'",
                                              tag, label));
        }
        Call reference{found->second, true};
        for (const Element param : children(element, {"param"})) {
            if (reference.params.size() == max_params) {
                file_.refuse(param, fmt::format("there may be at most {} parameters", max_params));
            }
            reference.params.push_back(expression(param));
        }
        return reference;
    }

    Heading heading(Element element) const {
        return {optional_amount(element, "direction"), optional_amount(element, "speed")};
    }

    std::optional<Amount> optional_amount(Element parent, const char* tag) const {
        if (parent.child(tag).empty()) return std::nullopt;
        return amount(parent.child(tag));
    }

    Amount amount(Element element) const {
        constexpr std::array<std::string_view, 4> names{"aim", "absolute", "relative", "sequence"};
        const std::size_t first = tag_of(element) == "direction" ? 0 : 1;
        const std::string_view type = element.attribute("type").value();
        const std::size_t index =
            type.empty() ? 0
                         : file_.look_up(element, "type", type, std::span{names}.subspan(first));
        return {static_cast<Mode>(first + index), expression(element)};
    }

    Expression expression(Element element) const {
        std::string text;  // A comment may cut it in two.
        for (const Element piece : element.children()) text += piece.value();
        try {
            return Expression::parse(text);
        } catch (const InputError& error) {
            file_.refuse(element, error.what());
        }
    }

    Element required(Element parent, const char* tag, const char* otherwise = nullptr) const {
        Element child = parent.child(tag);
        if (child.empty() && otherwise) child = parent.child(otherwise);
        if (child.empty())
            file_.refuse(parent, fmt::format("<{}> needs a <{}>", parent.name(), tag));
        return child;
    }

    XmlFile file_;
    Document script_;
    std::map<std::pair<std::string, std::string>, std::uint32_t> labels_;  // By tag and label.
    int depth_ = 0;
};

}  // namespace

Document parse_script(const std::string& file, ByteView contents) {
    if (contents.size() > max_file_bytes) {
        throw InputError{"{}: larger than the limit of {} bytes", file, max_file_bytes};
    }
    return DocumentParser{file, contents}.parse();
}

}  // namespace sortie::bulletml
