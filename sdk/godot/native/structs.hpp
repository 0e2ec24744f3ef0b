// The structs of sortie.h. One that is given out is a class with typed, read-only properties, and
// one that is taken in is a Dictionary with the same keys.
#pragma once

#include <algorithm>
#include <cctype>
#include <cstddef>

#include "classes.hpp"

namespace sortie::godot {

/// Keeps what a struct points to, until the call that takes it has returned.
struct Storage {
    std::deque<std::string> texts;
    std::deque<Bytes> buffers;

    const char* text(const Variant& value, const std::string& what) {
        return texts.emplace_back(value.as<std::string>(what)).c_str();
    }
    const Bytes& bytes(const Variant& value, const std::string& what) {
        return buffers.emplace_back(value.as<Bytes>(what));
    }
};

template <class T>
Variant read_field(const void* field) {
    if constexpr (type_of<T>() == GDEXTENSION_VARIANT_TYPE_NIL)
        return {};
    else
        return Variant::of(*static_cast<const T*>(field));
}

template <class T>
void write_field(void* field, const Variant& value, const std::string& name, Storage& storage) {
    if constexpr (std::is_same_v<T, const char*>) {
        *static_cast<T*>(field) = storage.text(value, name);
    } else if constexpr (std::is_same_v<T, const std::uint8_t*>) {
        const std::size_t size = name == "ticket" ? sizeof(sortie_status::ticket)
                                                  : sizeof(sortie_host_status::server_key);
        const Bytes& bytes = storage.bytes(value, name);
        if (bytes.size() != size)
            throw std::invalid_argument(name + " must have " + std::to_string(size) + " bytes");
        *static_cast<T*>(field) = bytes.data();
    } else if constexpr (type_of<T>() == GDEXTENSION_VARIANT_TYPE_NIL || std::is_array_v<T>) {
        throw std::invalid_argument(name + " cannot be given as an option");
    } else {
        *static_cast<T*>(field) = value.as<T>(name);
    }
}

struct Field {
    const char* name;
    std::size_t offset;
    Type type;
    Variant (*read)(const void*);
    void (*write)(void*, const Variant&, const std::string&, Storage&);
};

/// From sortie_host_status, it makes SortieHostStatus.
inline std::string class_name_of(const std::string& c_name) {
    std::string name;
    for (std::size_t i = 0; i < c_name.size(); ++i) {
        if (c_name[i] == '_') continue;
        const bool starts_word = i == 0 || c_name[i - 1] == '_';
        name += starts_word ? static_cast<char>(std::toupper(c_name[i])) : c_name[i];
    }
    return name;
}

template <class Struct>
struct Table;

#define FIELD(Struct, name)                                                         \
    Field {                                                                         \
        #name, offsetof(Struct, name), type_of<decltype(Struct::name)>(),           \
            read_field<decltype(Struct::name)>, write_field<decltype(Struct::name)> \
    }
#define STRUCT(Struct, ...)                                            \
    template <>                                                        \
    struct Table<Struct> {                                             \
        static inline const std::string name = class_name_of(#Struct); \
        static constexpr std::array fields{__VA_ARGS__};               \
    };
#include "structs.inc"
#undef STRUCT
#undef FIELD

/// The values are copied out at once, since the library's texts last only until its next update.
template <class Struct>
using Record = std::array<Variant, Table<Struct>::fields.size()>;

template <class Struct>
void add_record_class() {
    const std::string& class_name = Table<Struct>::name;
    add_class<Record<Struct>>(class_name);
    std::size_t index = 0;
    for (const Field& field : Table<Struct>::fields) {
        const std::string getter = std::string("get_") + field.name;
        add_method(class_name, {getter, {field.type}, {}, [index](void* record, Arguments) {
                                    return (*static_cast<Record<Struct>*>(record))[index];
                                }});
        GODOT(ClassdbRegisterExtensionClassProperty, classdb_register_extension_class_property)
        (library, Name(class_name).get(), Property(field.name, {field.type}).get(), Name("").get(),
         Name(getter).get());
        ++index;
    }
}

template <class Struct>
Variant to_record(const Struct& from) {
    auto* record = new Record<Struct>;
    std::ranges::transform(Table<Struct>::fields, record->begin(), [&](const Field& field) {
        return field.read(reinterpret_cast<const char*>(&from) + field.offset);
    });
    void* object = make_object(Table<Struct>::name, record);
    return Variant::wrap(GDEXTENSION_VARIANT_TYPE_OBJECT, &object);
}

template <class Struct>
Struct from_dictionary(const Variant& dictionary, Storage& storage) {
    const auto& fields = Table<Struct>::fields;
    Struct made{};
    for (const Variant& key : dictionary.call("keys").items()) {
        const auto name = key.as<std::string>("a key");
        const auto field = std::ranges::find(fields, name, &Field::name);
        if (field == fields.end()) throw std::invalid_argument("there is no option '" + name + "'");
        field->write(reinterpret_cast<char*>(&made) + field->offset, dictionary.call("get", key),
                     name, storage);
    }
    return made;
}

}  // namespace sortie::godot
