#pragma once

// A descriptor is a type's field list as data. Saving, loading, diffing and checking are each one
// function that walks descriptors, so a new type adds a few constants to the program and no code.
// Hashing and delta coding run in every tick, and so stay templates over the field list itself.

#include <bit>
#include <cstddef>
#include <cstring>
#include <span>
#include <typeinfo>

#include "shared/core/fields.hpp"
#include "shared/core/table.hpp"

namespace sortie {

struct Descriptor;

struct FieldDescriptor {
    std::string_view name;
    const Descriptor* type = nullptr;
    /// Gives the field's address within a record.
    const std::byte* (*locate)(const void* record) = nullptr;
};

struct Descriptor {
    /// An array has a fixed length and a list has not. A table has a row for some entities.
    enum class Kind : std::uint8_t { scalar, record, array, list, table };

    struct Elements {
        const void* first = nullptr;
        std::size_t count = 0;
    };

    Kind kind = Kind::scalar;
    std::size_t size = 0;
    /// Whether it is a definition's id, or holds one at any depth.
    bool holds_definition_id = false;

    // These describe a scalar, whose bytes are exactly those of its number.
    std::string_view number_type;  ///< It is "u8", "i32", "f32" or the like.
    const std::type_info* cpp_type = nullptr;
    std::span<const std::string_view> labels;  ///< An enum has a name for each value.
    /// Copies a number from outside into the scalar, or gives false if that cannot hold it.
    bool (*assign)(void* scalar, const void* number) = nullptr;

    // This describes a record.
    std::span<const FieldDescriptor> fields;

    // These describe an array, a list or a table, whose elements lie side by side.
    const Descriptor* element = nullptr;
    Elements (*elements)(const void* container) = nullptr;

    // These describe a list.
    std::size_t (*max_count)() = nullptr;
    /// Replaces the elements with so many default ones.
    void (*reset_list)(void* list, std::size_t count) = nullptr;

    // These describe a table.
    std::span<const EntityId> (*ids)(const void* table) = nullptr;
    /// Replaces the rows with a default one for each id.
    void (*reset_table)(void* table, std::span<const EntityId> ids) = nullptr;
};

namespace detail {

template <class T>
constexpr Descriptor make_descriptor();

}  // namespace detail

/// There is one for each type, so its address tells types apart.
template <class T>
inline constexpr Descriptor descriptor_of = detail::make_descriptor<T>();

/// A read-only reference to a value of any type that has a descriptor.
struct AnyValue {
    const Descriptor* type = nullptr;
    const void* address = nullptr;

    template <class T>
    static AnyValue of(const T& value) {
        return {&descriptor_of<T>, &value};
    }

    /// Gives null unless the value is a T.
    template <class T>
    const T* as() const {
        return type == &descriptor_of<T> ? static_cast<const T*>(address) : nullptr;
    }

    AnyValue field(const FieldDescriptor& which) const {
        return {which.type, which.locate(address)};
    }

    /// Gives the number of elements, which is zero for a scalar or a record.
    std::size_t count() const { return type->elements ? type->elements(address).count : 0; }

    AnyValue operator[](std::size_t index) const {
        const auto* first = static_cast<const std::byte*>(type->elements(address).first);
        return {type->element, first + index * type->element->size};
    }
};

namespace detail {

template <class Number>
constexpr std::string_view number_type() {
    using Names = std::array<std::string_view, 4>;
    constexpr std::size_t width = std::countr_zero(sizeof(Number));
    if (std::is_floating_point_v<Number>) return Names{"", "", "f32", "f64"}[width];
    return (std::is_signed_v<Number> ? Names{"i8", "i16", "i32", "i64"}
                                     : Names{"u8", "u16", "u32", "u64"})[width];
}

template <Scalar T>
bool assign_scalar(void* scalar, const void* number) {
    NumberOf<T> value{};
    std::memcpy(&value, number, sizeof value);
    return from_number(value, *static_cast<T*>(scalar));
}

template <class T, auto Member>
const std::byte* locate_field(const void* record) {
    return reinterpret_cast<const std::byte*>(&(static_cast<const T*>(record)->*Member));
}

template <class T, class Field>
constexpr const Descriptor* descriptor_of_member(Field T::* /*member*/) {
    return &descriptor_of<Field>;
}

template <Record T>
inline constexpr auto field_descriptors = []<auto... Members>(FieldList<Members...> /*fields*/) {
    const std::string_view* name = field_names<T>.data();
    return std::array{
        FieldDescriptor{*name++, descriptor_of_member(Members), &locate_field<T, Members>}...};
}(FieldsOf<T>{});

template <class T>
Descriptor::Elements elements_of(const void* container) {
    const T& whole = *static_cast<const T*>(container);
    if constexpr (EntityTable<T>) {
        return {whole.rows().data(), whole.size()};
    } else {
        return {whole.data(), whole.size()};
    }
}

template <class T>
constexpr Descriptor make_descriptor() {
    Descriptor type{.size = sizeof(T)};
    if constexpr (Scalar<T>) {
        static_assert(sizeof(T) == sizeof(NumberOf<T>));
        type.holds_definition_id = requires { typename T::Definition; };
        type.number_type = number_type<NumberOf<T>>();
        type.cpp_type = &typeid(T);
        if constexpr (std::is_enum_v<T>) type.labels = enum_names<T>;
        type.assign = &assign_scalar<T>;
    } else if constexpr (Record<T>) {
        type.kind = Descriptor::Kind::record;
        type.fields = field_descriptors<T>;
        for (const FieldDescriptor& field : type.fields)
            type.holds_definition_id |= field.type->holds_definition_id;
    } else {
        if constexpr (EntityTable<T>) {
            type.kind = Descriptor::Kind::table;
            type.element = &descriptor_of<typename T::Row>;
            type.ids = [](const void* table) { return static_cast<const T*>(table)->ids(); };
            type.reset_table = [](void* table, std::span<const EntityId> ids) {
                static_cast<T*>(table)->reset(ids);
            };
        } else if constexpr (FixedList<T>) {
            type.kind = Descriptor::Kind::array;
            type.element = &descriptor_of<typename T::value_type>;
        } else {
            type.kind = Descriptor::Kind::list;
            type.element = &descriptor_of<typename T::value_type>;
            type.max_count = []() -> std::size_t { return T{}.max_size(); };
            type.reset_list = [](void* list, std::size_t count) {
                T(count).swap(*static_cast<T*>(list));
            };
        }
        type.elements = &elements_of<T>;
        type.holds_definition_id = type.element->holds_definition_id;
    }
    return type;
}

}  // namespace detail

}  // namespace sortie
