#pragma once

#include <map>
#include <typeindex>

#include "shared/content/definitions.hpp"
#include "shared/content/document.hpp"
#include "shared/core/fields.hpp"
#include "shared/core/flags.hpp"
#include "shared/core/vec3.hpp"

namespace sortie {

/// Fills any struct declared with SORTIE_FIELDS from a TOML section. Absent keys keep their
/// defaults; unknown keys, wrong types, values out of range and dangling names become faults.
///
/// A struct with a member `std::string fault() const` is also asked about rules that span fields.
class Reader {
public:
    /// Unless the document is `whole`, what it lacks is no fault.
    explicit Reader(Faults& faults, bool whole = true) : faults_(faults), whole_(whole) {}

    /// Lets Ref<Def> name the entries of `section`. Call it before reading anything.
    template <class Def>
    void declare(std::string_view kind, const Node* section) {
        declare(typeid(Def), kind, section);
    }

    template <Record T>
    void read(const Node& node, T& value) {
        if (!expect(node, node.is<Node::Section>(), "a table")) return;
        const std::size_t faults_before = faults_.count();
        std::vector<std::string_view> keys;
        for_each_field<T>([&]<class Field>(std::string_view name, Field T::* member) {
            if constexpr (!requires { Field::is_derived; }) {
                keys.push_back(name);
                if (const Node* child = node.find(name)) {
                    read(*child, value.*member);
                } else {
                    read_absent(node, name, value.*member);
                }
            }
        });
        refuse_other_keys(node, keys);
        if constexpr (requires { value.fault(); }) {
            if (faults_.count() > faults_before) return;
            if (const std::string fault = value.fault(); !fault.empty()) {
                faults_.add(node.place, fault);
            }
        }
    }

    void read(const Node& node, bool& value);
    void read(const Node& node, std::string& value);
    void read(const Node& node, Name& name);
    void read(const Node& node, NameList& list) { read(node, list.names); }
    static void read(const Node& node, Literal& literal) { literal.node = node; }
    /// Reads a vector that is written as [x, y, z].
    void read(const Node& node, Vec3& value);

    template <class T, Bound Min, Bound Max>
    void read(const Node& node, InRange<T, Min, Max>& value) {
        if (const auto number = read_number(node, Min.value, Max.value, std::integral<T>)) {
            value = static_cast<T>(*number);
        }
    }

    template <Bound Min, Bound Max>
    void read(const Node& node, Seconds<Min, Max>& value) {
        if (const auto number = read_number(node, Min.value, Max.value, false)) {
            value = static_cast<float>(*number);
        }
    }

    template <class Enum>
        requires std::is_enum_v<Enum>
    void read(const Node& node, Enum& value) {
        if (const auto index = read_choice(node, node.key, enum_names<Enum>)) {
            value = static_cast<Enum>(*index);
        }
    }

    template <class Enum>
    void read(const Node& node, Flags<Enum>& flags) {
        std::vector<Enum> values;
        read(node, values);
        flags = {};
        for (const Enum value : values) flags = flags | Flags<Enum>::of({value});
    }

    template <class Def>
    void read(const Node& node, Ref<Def>& ref) {
        const Kind& kind = kinds_.at(typeid(Def));
        if (!whole_ && node.is<std::string>()) return;
        if (const auto index = read_choice(node, kind.name, kind.entries)) {
            ref = {std::string{kind.entries[*index]}, {static_cast<std::uint16_t>(*index)}};
        }
    }

    template <class T>
    void read(const Node& node, std::optional<T>& value) {
        const std::size_t faults_before = faults_.count();
        read(node, value.emplace());
        if (faults_.count() > faults_before) value.reset();
    }

    template <class T>
    void read(const Node& node, std::vector<T>& list) {
        if (!expect(node, node.is<Node::List>(), "a list") || !fits(node, max_list_length)) return;
        list.assign(node.children.size(), T{});
        for (std::size_t i = 0; i < list.size(); ++i) read(node.children[i], list[i]);
    }

    template <class Def>
    void read(const Node& node, Catalogue<Def>& catalogue) {
        if (!expect(node, node.is<Node::Section>(), "a table")) return;
        if (!fits(node, max_definitions)) return;
        const std::size_t faults_before = faults_.count();
        for (const Node& entry : node.children) {
            catalogue.names.push_back(entry.key);
            read(entry, catalogue.definitions.emplace_back());
        }
        catalogue.sound = faults_.count() == faults_before;
    }

private:
    struct Kind {
        std::string_view name;
        std::vector<std::string_view> entries;
    };

    template <class T>
    void read_absent(const Node& parent, std::string_view key, T& value) {
        if constexpr (Record<T> && !std::same_as<T, Vec3>) {
            read(Node{.key = std::string{key}, .place = parent.place}, value);
        }
    }

    template <class Def>
    void read_absent(const Node& parent, std::string_view key, Ref<Def>& /*ref*/) {
        refuse_absent(parent, key);
    }

    void read_absent(const Node& parent, std::string_view key, Name& /*name*/) {
        refuse_absent(parent, key);
    }

    void declare(std::type_index type, std::string_view kind, const Node* section);
    bool expect(const Node& node, bool holds, std::string_view expected);
    bool fits(const Node& node, std::size_t most);
    void refuse_absent(const Node& parent, std::string_view key);
    void refuse_other_keys(const Node& node, std::span<const std::string_view> keys);
    std::optional<double> read_number(const Node& node, double min, double max, bool whole);
    std::optional<std::size_t> read_choice(const Node& node, std::string_view kind,
                                           std::span<const std::string_view> choices);

    Faults& faults_;
    bool whole_;
    std::map<std::type_index, Kind> kinds_;
};

}  // namespace sortie
