#pragma once

#include "shared/content/pack.hpp"
#include "shared/content/reader.hpp"
#include "shared/core/math.hpp"

namespace sortie {

/// Reads a struct whose fields are the top-level tables, and whose catalogues refer to each other.
/// If that goes well, `finish(root, document, faults)` completes it, and may find more faults.
template <Record Root, class Finish>
Root read_definitions(const Pack& pack, const Finish& finish) {
    Faults faults;
    const Node merged = merge_files(pack, faults);
    // A file that did not parse would make every reference into it look wrong too.
    faults.raise_if_any();

    Reader reader{faults};
    Root root;
    for_each_field<Root>([&]<class Field>(std::string_view name, Field Root::* member) {
        if constexpr (requires { (root.*member).definitions; }) {
            using Def = typename decltype(Field::definitions)::value_type;
            reader.declare<Def>(name, merged.find(name));
        }
    });
    reader.read(merged, root);
    faults.raise_if_any();
    finish(root, merged, faults);
    faults.raise_if_any();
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
