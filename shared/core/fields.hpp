#pragma once

// The field walker. A struct lists its fields once, with SORTIE_FIELDS; hashing, saving, diffing,
// reading from TOML and snapshot coding are all derived from that list.

#include <array>
#include <concepts>
#include <cstdint>
#include <string_view>
#include <type_traits>
#include <utility>

#include <boost/describe/class.hpp>
#include <boost/describe/enum.hpp>
#include <boost/describe/enumerators.hpp>
#include <boost/describe/members.hpp>

namespace sortie {

template <class T>
using FieldsOf = boost::describe::describe_members<T, boost::describe::mod_any_access>;

/// A struct declared with SORTIE_FIELDS.
template <class T>
concept Record = std::is_class_v<T> && boost::describe::has_describe_members<T>::value;

template <Record T>
inline constexpr std::size_t field_count = boost::mp11::mp_size<FieldsOf<T>>::value;

/// Stands in for the value of any field, in expressions that are never run.
template <std::size_t Index>
struct AnyField {
    template <class T>
    operator T() const;
};

template <class T, std::size_t... Index>
constexpr bool has_exactly(std::index_sequence<Index...> /*fields*/) {
    constexpr bool takes_all = requires { T{AnyField<Index>{}...}; };
    constexpr bool takes_more = requires { T{AnyField<Index>{}..., {}}; };
    return takes_all && !takes_more;
}

/// Boost.PFR could count them, but its search takes most of the time that our headers compile in.
template <Record T>
inline constexpr bool lists_every_field =
    has_exactly<T>(std::make_index_sequence<field_count<T>>{});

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
    [&]<template <class...> class List, class... Field>(List<Field...> /*fields*/) {
        (visit(std::string_view{Field::name}, Field::pointer), ...);
    }(FieldsOf<T>{});
}

/// The names of an enum declared with SORTIE_ENUM, indexed by value.
template <class Enum>
inline constexpr auto enum_names =
    []<template <class...> class List, class... Value>(List<Value...> /*values*/) {
        return std::array{std::string_view{Value::name}...};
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
            constexpr T largest = 1e30F;
            const bool finite = number >= -largest && number <= largest;
            if (!finite) return false;
        }
        value = static_cast<T>(number);
    }
    return true;
}

}  // namespace sortie

#define SORTIE_FIELDS(Type, ...)                   \
    BOOST_DESCRIBE_STRUCT(Type, (), (__VA_ARGS__)) \
    static_assert(sortie::lists_every_field<Type>, \
                  "a field of " #Type " is missing from its SORTIE_FIELDS")

/// For over 52 fields, which is all that one of Boost.Describe's lists takes. It goes inside the
/// struct, with each half in brackets; assert `lists_every_field` after it.
#define SORTIE_MANY_FIELDS(Type, first_half, second_half) \
    BOOST_DESCRIBE_CLASS(Type, (), first_half, second_half, ())

/// Values are stored by position, so new ones go at the end.
#define SORTIE_ENUM(Name, ...)                      \
    enum class Name : std::uint8_t { __VA_ARGS__ }; \
    BOOST_DESCRIBE_ENUM(Name, __VA_ARGS__)          \
    static_assert(sizeof(Name) == 1)
