#pragma once

// A struct says which of its fields survive, in a FieldList beside the fields themselves:
//
// - `OutlastsLevel` lists those that survive a restart and a new level.
// - `KeptAtCheckpoint` lists those that a restart takes from the checkpoint.
//
// The functions here follow those lists, and know no mechanic.

#include "shared/core/fields.hpp"

namespace sortie {

template <class T>
concept PartlyOutlastsLevel = requires { typename T::OutlastsLevel; };

template <class T>
concept HasCheckpointFields = requires { typename T::KeptAtCheckpoint; };

/// Copies what outlasts a level into a default value. A type with no list is copied whole.
template <class T>
void carry_over(const T& from, T& to) {
    if constexpr (PartlyOutlastsLevel<T>) {
        [&]<auto... Members>(FieldList<Members...> /*fields*/) {
            (carry_over(from.*Members, to.*Members), ...);
        }(typename T::OutlastsLevel{});
    } else if constexpr (requires { requires PartlyOutlastsLevel<typename T::value_type>; }) {
        to.resize(from.size());
        for (std::size_t i = 0; i < from.size(); ++i) carry_over(from[i], to[i]);
    } else {
        to = from;
    }
}

/// Gives the field of Copy that has the name and the type of `member`, or null if it has none.
template <Record Copy, class Field, Record State>
constexpr Field Copy::* namesake(Field State::* member) {
    std::string_view wanted;
    for_each_field<State>([&]<class Other>(std::string_view name, Other State::* other) {
        if constexpr (std::same_as<Other, Field>) wanted = other == member ? name : wanted;
    });
    Field Copy::* found = nullptr;
    for_each_field<Copy>([&]<class Other>(std::string_view name, Other Copy::* other) {
        if constexpr (std::same_as<Other, Field>) found = name == wanted ? other : found;
    });
    return found;
}

template <Record Copy, auto Member>
inline constexpr auto namesake_of = namesake<Copy>(Member);

/// Calls `visit(field_of_state, field_of_copy)` for each field that a checkpoint keeps.
template <class State, class Copy, class Visit>
void for_each_kept_field(State& state, Copy& copy, const Visit& visit) {
    using Kept = std::remove_const_t<Copy>;
    [&]<auto... Members>(FieldList<Members...> /*fields*/) {
        static_assert(((namesake_of<Kept, Members> != nullptr) && ...),
                      "the checkpoint needs a field of the same name and type to keep this in");
        (visit(state.*Members, copy.*namesake_of<Kept, Members>), ...);
    }(typename std::remove_const_t<State>::KeptAtCheckpoint{});
}

template <HasCheckpointFields State, Record Copy>
void save_kept_fields(const State& state, Copy& copy) {
    for_each_kept_field(state, copy, [](const auto& live, auto& kept) { kept = live; });
}

template <HasCheckpointFields State, Record Copy>
void restore_kept_fields(State& state, const Copy& copy) {
    for_each_kept_field(state, copy, [](auto& live, const auto& kept) { live = kept; });
}

}  // namespace sortie
