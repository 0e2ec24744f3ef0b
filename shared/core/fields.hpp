#pragma once

// The field walker. A struct lists its fields once, with SORTIE_FIELDS; hashing, saving, diffing,
// reading from TOML and snapshot coding are all derived from that list.

#include <array>
#include <concepts>
#include <cstdint>
#include <limits>
#include <span>
#include <string_view>
#include <type_traits>
#include <utility>

#include <boost/describe/enum.hpp>
#include <boost/describe/enumerators.hpp>

#include "shared/core/released_names.hpp"

namespace sortie {

/// Some of a struct's fields, as in `FieldList<&Seat::control, &Seat::kit>`.
template <auto... Members>
struct FieldList {
    static constexpr std::size_t count = sizeof...(Members);

    const char* names = "";  ///< They are as they were written, with commas between them.
};

template <class T>
using FieldsOf = decltype(sortie_fields_of(static_cast<T**>(nullptr)));

/// A struct declared with SORTIE_FIELDS.
template <class T>
concept Record = std::is_class_v<T> && requires { typename FieldsOf<T>; };

template <Record T>
inline constexpr std::size_t field_count = FieldsOf<T>::count;

/// A name that C++ reserves is written with an underscore, as `default_` is for the key "default".
constexpr std::string_view without_escape(std::string_view name) {
    return name.substr(0, name.size() - (name.back() == '_' ? 1 : 0));
}

template <std::size_t Count>
constexpr std::array<std::string_view, Count> split_names(const char* list) {
    std::array<std::string_view, Count> names;
    for (std::string_view& name : names) {
        while (*list == ',' || *list == ' ') ++list;
        const char* first = list;
        while (*list != ',' && *list != '\0') ++list;
        name = without_escape({first, static_cast<std::size_t>(list - first)});
    }
    return names;
}

template <Record T>
inline constexpr auto field_names =
    split_names<field_count<T>>(sortie_fields_of(static_cast<T**>(nullptr)).names);

/// Stands in for the value of any field, in expressions that are never run.
struct AnyField {
    template <class T>
    operator T() const;
};

template <auto Member>
using AnyFieldFor = AnyField;

template <class T, class List>
inline constexpr bool has_exactly = false;

template <class T, auto... Members>
inline constexpr bool has_exactly<T, FieldList<Members...>> = requires {
    T{AnyFieldFor<Members>{}...};
} && !requires { T{AnyFieldFor<Members>{}..., AnyField{}}; };

template <Record T>
inline constexpr bool lists_every_field = has_exactly<T, FieldsOf<T>>;

/// A type that gives one number, its member `raw`, a meaning: an id, an angle.
template <class T>
concept Wrapper = std::is_arithmetic_v<decltype(T::raw)>;

template <class T>
concept Scalar = std::is_arithmetic_v<T> || std::is_enum_v<T> || Wrapper<T>;

/// A vector, or anything that acts like one.
template <class T>
concept Sequence = requires(T sequence) {
    sequence.data();
    sequence.resize(sequence.max_size());
};

/// A std::array. Its length is never stored or sent.
template <class T>
concept FixedList =
    std::same_as<T, std::array<typename T::value_type, sizeof(T) / sizeof(typename T::value_type)>>;

/// Calls `visit(name, pointer_to_member)` for each field of T, in the order listed.
template <Record T, class Visit>
constexpr void for_each_field(Visit&& visit) {
    [&]<auto... Members>(FieldList<Members...> /*fields*/) {
        const std::string_view* name = field_names<T>.data();
        (visit(*name++, Members), ...);
    }(FieldsOf<T>{});
}

/// Gives the last field of T that has this type, or null if there is none.
template <class Field, Record T>
constexpr Field T::* field_of_type() {
    Field T::* found = nullptr;
    for_each_field<T>([&]<class Other>(std::string_view /*name*/, Other T::* member) {
        if constexpr (std::same_as<Other, Field>) found = member;
    });
    return found;
}

/// The names of an enum declared with SORTIE_ENUM, indexed by value.
template <class Enum>
inline constexpr auto enum_names =
    []<template <class...> class List, class... Value>(List<Value...> /*values*/) {
        return std::array{without_escape(Value::name)...};
    }(boost::describe::describe_enumerators<Enum>{});

template <class Enum>
constexpr std::string_view name_of(Enum value) {
    return enum_names<Enum>.at(static_cast<std::size_t>(value));
}

/// The number that a scalar is stored as.
template <Scalar T>
constexpr auto to_number(T value) {
    if constexpr (Wrapper<T>) {
        return value.raw;
    } else if constexpr (std::is_enum_v<T> || std::same_as<T, bool>) {
        return static_cast<std::uint8_t>(value);
    } else {
        return value;
    }
}

template <Scalar T>
using NumberOf = decltype(to_number(T{}));

/// The inverse of to_number, for numbers from outside: false if no T has that number.
template <Scalar T>
constexpr bool from_number(NumberOf<T> number, T& value) {
    if constexpr (Wrapper<T>) {
        value.raw = number;
    } else {
        if constexpr (std::is_enum_v<T>) {
            if (number >= enum_names<T>.size()) return false;
        } else if constexpr (std::same_as<T, bool>) {
            if (number > 1) return false;
        } else if constexpr (std::floating_point<T>) {
            constexpr T largest = sizeof(T) == 4 ? 1e30F : std::numeric_limits<T>::max();
            const bool finite = number >= -largest && number <= largest;
            if (!finite) return false;
        }
        value = static_cast<T>(number);
    }
    return true;
}

}  // namespace sortie

// Boost.Describe lists an enum's values, but its lists for structs hold only 52 fields and double
// the time that our headers take to compile. These macros turn `a, b` into `&Type::a, &Type::b`.
// Each scan takes one more field, and there are over 100.

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names.
#define SORTIE_SCAN_4(...) SORTIE_SCAN_1(SORTIE_SCAN_1(SORTIE_SCAN_1(SORTIE_SCAN_1(__VA_ARGS__))))
#define SORTIE_SCAN_16(...) SORTIE_SCAN_4(SORTIE_SCAN_4(SORTIE_SCAN_4(SORTIE_SCAN_4(__VA_ARGS__))))
#define SORTIE_SCAN_1(...) __VA_ARGS__
#define SORTIE_SCAN(...) \
    SORTIE_SCAN_16(SORTIE_SCAN_16(SORTIE_SCAN_16(SORTIE_SCAN_16(SORTIE_SCAN_16(__VA_ARGS__)))))
#define SORTIE_PARENTHESES ()
#define SORTIE_MEMBERS_AGAIN() SORTIE_MEMBERS
#define SORTIE_MEMBERS(Type, first, ...) \
    &Type::first __VA_OPT__(, SORTIE_MEMBERS_AGAIN SORTIE_PARENTHESES(Type, __VA_ARGS__))

/// Lists the fields without checking that none is left out. A class template puts it inside
/// itself, after `friend`. The enum is there so that naming a field twice does not compile.
#define SORTIE_FIELD_LIST(Type, ...)                                                            \
    constexpr auto sortie_fields_of(Type** /*tag*/) {                                           \
        enum class [[maybe_unused]] EachFieldOnlyOnce : std::uint8_t { __VA_ARGS__ };           \
        return sortie::FieldList<SORTIE_SCAN(SORTIE_MEMBERS(Type, __VA_ARGS__))>{#__VA_ARGS__}; \
    }
// NOLINTEND(bugprone-macro-parentheses)

#define SORTIE_FIELDS(Type, ...)                                         \
    [[maybe_unused]] SORTIE_FIELD_LIST(Type, __VA_ARGS__) static_assert( \
        sortie::lists_every_field<Type>, "a field of " #Type " is missing from its SORTIE_FIELDS")

/// Values are stored by position, so new ones go at the end.
#define SORTIE_ENUM(Name, ...)                      \
    enum class Name : std::uint8_t { __VA_ARGS__ }; \
    BOOST_DESCRIBE_ENUM(Name, __VA_ARGS__)          \
    static_assert(sizeof(Name) == 1)
