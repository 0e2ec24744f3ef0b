#include "sdk/c/descriptions.hpp"

#include <fmt/format.h>

#include "shared/core/json.hpp"

namespace sortie::c_api {
namespace {

/// Writes each kind of field as a pack's TOML has it.
class DefinitionWriter {
public:
    std::string take() { return std::move(out_); }

    void write(bool value) { out_ += value ? "true" : "false"; }
    void write(std::int32_t value) { out_ += std::to_string(value); }
    void write(std::int64_t value) { out_ += std::to_string(value); }
    void write(float value) { out_ += std::isfinite(value) ? fmt::to_string(value) : "null"; }
    void write(double value) { out_ += std::isfinite(value) ? fmt::to_string(value) : "null"; }
    void write(std::string_view text) { out_ += one_line(text); }
    void write(const std::string& text) { write(std::string_view{text}); }
    void write(const Name& name) { write(name.text); }
    void write(const NameList& list) { write(list.names); }
    void write(const Literal& literal) { write(literal.node); }
    void write(Vec3 v) { write(std::vector{v.x, v.y, v.z}); }

    void write(const Node& node) {
        if (node.is<Node::List>()) {
            write(node.children);
        } else if (node.is<Node::Section>()) {
            open('{');
            for (const Node& child : node.children) entry(child.key, child);
            close('}');
        } else {
            std::visit(
                [&]<class T>(const T& value) {
                    if constexpr (std::is_empty_v<T>) {
                        out_ += "null";
                    } else {
                        write(value);
                    }
                },
                node.value);
        }
    }

    void write(const Marker& marker) {
        open('{');
        entry("kind", marker.kind);
        entry("name", marker.name);
        entry("definition", marker.definition);
        entry("group", marker.group);
        entry("position", marker.position);
        entry("yaw", marker.yaw);
        entry("pitch", marker.pitch);
        entry("radius", marker.radius);
        entry("height", marker.height);
        entry("size", marker.size);
        entry("to", marker.to);
        entry("cone", marker.cone);
        entry("colour", marker.colour);
        entry("intensity", marker.intensity);
        out_ += "\"keys\":{";
        for (const MarkerKey& key : marker.keys)
            std::visit([&](const auto& value) { entry(key.name, value); }, key.value);
        close('}');
        close('}');
    }

    template <class T, Bound Min, Bound Max>
    void write(InRange<T, Min, Max> number) {
        write(number.value);
    }
    template <Bound Min, Bound Max>
    void write(Seconds<Min, Max> time) {
        write(time.seconds);
    }
    template <class Def>
    void write(const Ref<Def>& ref) {
        write(ref.name);
    }
    template <class Enum>
        requires std::is_enum_v<Enum>
    void write(Enum value) {
        write(name_of(value));
    }
    template <class Enum>
    void write(Flags<Enum> flags) {
        std::vector<std::string_view> names;
        for (std::size_t i = 0; i < enum_names<Enum>.size(); ++i) {
            if (flags.has(static_cast<Enum>(i))) names.push_back(enum_names<Enum>[i]);
        }
        write(names);
    }
    template <class T>
    void write(const std::optional<T>& value) {
        if (value) return write(*value);
        out_ += "null";
    }
    template <class T>
    void write(const std::vector<T>& list) {
        write_list(list);
    }
    template <class Def>
    void write(const Catalogue<Def>& catalogue) {
        open('{');
        for (std::size_t i = 0; i < catalogue.names.size(); ++i)
            entry(catalogue.names[i], catalogue.definitions[i]);
        close('}');
    }
    template <Record T>
    void write(const T& record) {
        open('{');
        for_each_field<T>([&]<class Field>(std::string_view name, Field T::* member) {
            if constexpr (!requires { Field::is_derived; }) entry(name, record.*member);
        });
        close('}');
    }

    void write_list(const auto& list) {
        open('[');
        for (const auto& item : list) {
            write(item);
            out_ += ',';
        }
        close(']');
    }

private:
    void open(char bracket) { out_ += bracket; }
    void close(char bracket) {
        if (out_.back() == ',') out_.pop_back();
        out_ += bracket;
    }
    void entry(std::string_view key, const auto& value) {
        write(key);
        out_ += ':';
        write(value);
        out_ += ',';
    }

    std::string out_;
};

}  // namespace

std::string describe_pack(const Content& content) {
    DefinitionWriter writer;
    writer.write(content);
    return writer.take();
}

std::string describe_markers(std::span<const Marker> markers) {
    DefinitionWriter writer;
    writer.write_list(markers);
    return writer.take();
}

}  // namespace sortie::c_api
