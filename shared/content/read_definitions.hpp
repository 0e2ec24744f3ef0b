#pragma once

#include <optional>

#include "shared/content/extends.hpp"
#include "shared/content/pack.hpp"
#include "shared/content/reader.hpp"
#include "shared/core/math.hpp"

namespace sortie {

/// Reads a struct whose fields are the top-level tables, and whose catalogues refer to each other.
/// Then `finish(root, document, faults)` completes it, and may find more faults. Gives nothing if
/// some file could not be read at all.
template <Record Root, class Finish>
std::optional<Root> read_definitions(const Pack& pack, Faults& faults, const Finish& finish) {
    MergedFiles files = merge_files(pack, faults);
    Node& merged = files.root;
    // A file that did not parse would make every reference into it look wrong too.
    const bool whole = files.whole;
    Reader reader{faults, whole};
    Faults doubtful;
    Inheritance inheritance{whole ? faults : doubtful};
    for_each_field<Root>([&]<class Field>(std::string_view name, Field Root::* /*member*/) {
        if constexpr (requires { &Field::definitions; }) {
            const auto section = std::ranges::find(merged.children, name, &Node::key);
            if (section != merged.children.end()) inheritance.resolve(*section);
            using Def = decltype(Field::definitions)::value_type;
            reader.declare<Def>(name, merged.find(name));
        }
    });
    Root root;
    reader.read(merged, root);
    if (!whole) return std::nullopt;
    finish(root, merged, faults);
    return root;
}

/// Works out the ticks of every Seconds in `value`.
template <class T>
void convert_seconds(T& value, int tick_rate) {
    if constexpr (requires { value.seconds, value.ticks; }) {
        const Ticks nearest = math::round_to_int(static_cast<double>(value.seconds) * tick_rate);
        value.ticks = value.seconds > 0 ? std::max(nearest, 1) : 0;
    } else if constexpr (requires { value.definitions; }) {
        convert_seconds(value.definitions, tick_rate);
    } else if constexpr (requires { value.has_value(); }) {
        if (value) convert_seconds(*value, tick_rate);
    } else if constexpr (Record<T>) {
        for_each_field<T>([&](std::string_view /*name*/, auto member) {
            convert_seconds(value.*member, tick_rate);
        });
    } else if constexpr (Sequence<T>) {
        for (auto& element : value) convert_seconds(element, tick_rate);
    }
}

}  // namespace sortie
