// Godot's values, over its C interface.
#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <span>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include <gdextension_interface.h>
#include <sortie/sortie.h>

namespace sortie::godot {

inline GDExtensionInterfaceGetProcAddress find_function = nullptr;
inline GDExtensionClassLibraryPtr library = nullptr;

/// One of Godot's functions, which is looked up once.
#define GODOT(Type, name)                                                       \
    ([] {                                                                       \
        static const auto found = reinterpret_cast<GDExtensionInterface##Type>( \
            reinterpret_cast<void*>(find_function(#name)));                     \
        return found;                                                           \
    }())

using Type = GDExtensionVariantType;
using Bytes = std::vector<std::uint8_t>;

/// A String or a StringName. Each is one pointer.
template <Type Kind>
class Text {
public:
    explicit Text(const std::string& text) {
        if constexpr (Kind == GDEXTENSION_VARIANT_TYPE_STRING)
            GODOT(StringNewWithUtf8Chars, string_new_with_utf8_chars)(this, text.c_str());
        else
            GODOT(StringNameNewWithUtf8Chars, string_name_new_with_utf8_chars)(this, text.c_str());
    }
    Text(const Text&) = delete;
    Text& operator=(const Text&) = delete;
    ~Text() { GODOT(VariantGetPtrDestructor, variant_get_ptr_destructor)(Kind)(this); }

    void* get() { return &data_; }

private:
    void* data_ = nullptr;
};
using String = Text<GDEXTENSION_VARIANT_TYPE_STRING>;
using Name = Text<GDEXTENSION_VARIANT_TYPE_STRING_NAME>;

/// The type that stands for T in Godot, or NIL if none does.
template <class T>
constexpr Type type_of() {
    if (std::is_same_v<T, bool>) return GDEXTENSION_VARIANT_TYPE_BOOL;
    if (std::is_integral_v<T>) return GDEXTENSION_VARIANT_TYPE_INT;
    if (std::is_floating_point_v<T>) return GDEXTENSION_VARIANT_TYPE_FLOAT;
    if (std::is_same_v<T, sortie_vec3>) return GDEXTENSION_VARIANT_TYPE_VECTOR3;
    if (std::is_same_v<T, sortie_quat>) return GDEXTENSION_VARIANT_TYPE_QUATERNION;
    if (std::is_same_v<T, const char*> || std::is_same_v<T, std::string>)
        return GDEXTENSION_VARIANT_TYPE_STRING;
    if (std::is_same_v<T, Bytes> || std::is_array_v<T>)
        return GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY;
    return GDEXTENSION_VARIANT_TYPE_NIL;
}

class Variant {
public:
    Variant() = default;
    Variant(const Variant& other) { GODOT(VariantNewCopy, variant_new_copy)(this, &other); }
    Variant(Variant&& other) noexcept : data_(std::exchange(other.data_, {})) {}
    Variant& operator=(Variant other) noexcept {
        std::swap(data_, other.data_);
        return *this;
    }
    ~Variant() { GODOT(VariantDestroy, variant_destroy)(this); }

    /// Copies a value that is laid out as Godot's own of that type.
    static Variant wrap(Type type, void* value) {
        Variant made;
        GODOT(GetVariantFromTypeConstructor, get_variant_from_type_constructor)(type)(&made, value);
        return made;
    }

    /// An empty value of the type, or else `from` as that type.
    static Variant construct(Type type, const Variant* from = nullptr) {
        Variant made;
        const void* argument = from;
        GDExtensionCallError error{};
        GODOT(VariantConstruct, variant_construct)(type, &made, &argument, from ? 1 : 0, &error);
        return made;
    }

    template <class T>
    static Variant of(const T& value) {
        constexpr Type type = type_of<T>();
        if constexpr (type == GDEXTENSION_VARIANT_TYPE_STRING) {
            return wrap(type, String(value).get());
        } else if constexpr (type == GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY) {
            Variant bytes = construct(type);
            bytes.call("resize", of(std::size(value)));
            if (std::size(value) > 0) std::memcpy(bytes.first_byte(), &value[0], std::size(value));
            return bytes;
        } else {
            Wide<T> wide = value;
            return wrap(type, &wide);
        }
    }

    /// Throws unless it can be read as a T. `what` names it in the error.
    template <class T>
    T as(const std::string& what) const {
        Variant value = to(type_of<T>(), what);
        if constexpr (std::is_same_v<T, std::string>) {
            const auto read = GODOT(StringToUtf8Chars, string_to_utf8_chars);
            std::string text(static_cast<std::size_t>(read(value.inside(), nullptr, 0)), '\0');
            read(value.inside(), text.data(), std::ssize(text));
            return text;
        } else if constexpr (std::is_same_v<T, Bytes>) {
            const std::size_t count = value.size();
            const std::uint8_t* first = count > 0 ? value.first_byte() : nullptr;
            return {first, first + count};
        } else {
            const Wide<T> wide = *static_cast<Wide<T>*>(value.inside());
            if constexpr (type_of<T>() == GDEXTENSION_VARIANT_TYPE_INT && sizeof(T) < sizeof wide) {
                if (!std::in_range<T>(wide)) throw std::invalid_argument(what + " is out of range");
            }
            return static_cast<T>(wide);
        }
    }

    Variant to(Type wanted, const std::string& what) const {
        if (type() == wanted) return *this;
        if (!GODOT(VariantCanConvertStrict, variant_can_convert_strict)(type(), wanted))
            throw std::invalid_argument(what + " has the wrong type");
        return construct(wanted, this);
    }

    template <class... Arguments>
    Variant call(const char* method, const Arguments&... arguments) const {
        const std::array<const void*, sizeof...(Arguments)> pointers{&arguments...};
        Variant result;
        GDExtensionCallError error{};
        GODOT(VariantCall, variant_call)(const_cast<Variant*>(this), Name(method).get(),
                                         pointers.data(), std::ssize(pointers), &result, &error);
        return result;
    }

    Type type() const { return GODOT(VariantGetType, variant_get_type)(this); }
    std::size_t size() const { return call("size").as<std::size_t>("a size"); }

    /// The value that it holds, as Godot lays that out.
    void* inside() {
        return GODOT(GetVariantGetInternalPtrFunc, variant_get_ptr_internal_getter)(type())(this);
    }

    /// Those of an Array.
    std::vector<Variant> items() const {
        std::vector<Variant> all(size());
        for (std::size_t i = 0; i < all.size(); ++i) all[i] = call("get", of(i));
        return all;
    }

private:
    template <class T>
    using Wide = std::conditional_t<type_of<T>() == GDEXTENSION_VARIANT_TYPE_INT, std::int64_t,
                                    std::conditional_t<std::is_floating_point_v<T>, double, T>>;

    std::uint8_t* first_byte() {
        return GODOT(PackedByteArrayOperatorIndex, packed_byte_array_operator_index)(inside(), 0);
    }

    // This is its size where Godot has single precision. All zeros is null.
    std::array<std::uint64_t, 3> data_{};
};

}  // namespace sortie::godot
