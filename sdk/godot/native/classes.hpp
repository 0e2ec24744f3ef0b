// Registers classes and methods with Godot.
#pragma once

#include <deque>
#include <functional>

#include "variant.hpp"

namespace sortie::godot {

/// What a script's type checker is told of a result or an argument.
struct Signature {
    Type type = GDEXTENSION_VARIANT_TYPE_NIL;
    std::string class_name;  ///< Of an object, or of an array's items.
};

/// Makes an object of a registered class, which then owns `state`.
template <class State>
GDExtensionObjectPtr make_object(const std::string& class_name, State* state) {
    void* object =
        GODOT(ClassdbConstructObject2, classdb_construct_object2)(Name("RefCounted").get());
    GODOT(ObjectSetInstance, object_set_instance)(object, Name(class_name).get(), state);
    return object;
}

inline std::deque<std::string> class_names;

/// Each object of the class holds a State.
template <class State>
void add_class(const std::string& name) {
    GDExtensionClassCreationInfo4 info{};
    info.is_exposed = 1;
    info.class_userdata = &class_names.emplace_back(name);
    info.create_instance_func = [](void* class_name, GDExtensionBool) {
        return make_object(*static_cast<std::string*>(class_name), new State);
    };
    info.free_instance_func = [](void*, void* state) { delete static_cast<State*>(state); };
    GODOT(ClassdbRegisterExtensionClass4, classdb_register_extension_class4)
    (library, Name(name).get(), Name("RefCounted").get(), &info);
}

inline void remove_classes() {
    const auto remove = GODOT(ClassdbUnregisterExtensionClass, classdb_unregister_extension_class);
    for (; !class_names.empty(); class_names.pop_back())
        remove(library, Name(class_names.back()).get());
}

/// A GDExtensionPropertyInfo, with the texts that it points to.
class Property {
public:
    Property(const std::string& name, const Signature& signature)
        : name_(name),
          class_name_(is_array(signature) ? "" : signature.class_name),
          hint_(is_array(signature) ? signature.class_name : ""),
          info_{signature.type,    name_.get(),
                class_name_.get(), is_array(signature) ? hint_array_type : 0,
                hint_.get(),       usage_editor} {}

    GDExtensionPropertyInfo* get() { return &info_; }

private:
    static constexpr std::uint32_t hint_array_type = 31;
    static constexpr std::uint32_t usage_editor = 4;

    static bool is_array(const Signature& signature) {
        return signature.type == GDEXTENSION_VARIANT_TYPE_ARRAY && !signature.class_name.empty();
    }

    Name name_;
    Name class_name_;
    String hint_;
    GDExtensionPropertyInfo info_;
};

using Arguments = std::span<const Variant* const>;

struct Method {
    std::string name;
    Signature result;
    std::vector<std::pair<std::string, Signature>> arguments;
    std::function<Variant(void* state, Arguments)> run;
};

inline void call_method(void* data, void* state, const void* const* arguments, GDExtensionInt count,
                        void* result, GDExtensionCallError* error) {
    const Method& method = *static_cast<Method*>(data);
    const auto expected = static_cast<std::int32_t>(method.arguments.size());
    if (count != expected) {
        *error = {count < expected ? GDEXTENSION_CALL_ERROR_TOO_FEW_ARGUMENTS
                                   : GDEXTENSION_CALL_ERROR_TOO_MANY_ARGUMENTS,
                  0, expected};
        return;
    }
    *static_cast<Variant*>(result) = method.run(
        state, {reinterpret_cast<const Variant* const*>(arguments), method.arguments.size()});
}

inline void add_method(const std::string& class_name, Method added) {
    static std::deque<Method> methods;
    Method& method = methods.emplace_back(std::move(added));
    Name name(method.name);
    Property result("", method.result);
    std::deque<Property> properties;
    std::vector<GDExtensionPropertyInfo> arguments;
    arguments.reserve(method.arguments.size());
    for (const auto& [argument, signature] : method.arguments)
        arguments.push_back(*properties.emplace_back(argument, signature).get());
    std::vector<GDExtensionClassMethodArgumentMetadata> metadata(arguments.size());

    // Godot passes only Variants to a method that is marked vararg, so one entry serves them all.
    const GDExtensionClassMethodInfo info{
        .name = name.get(),
        .method_userdata = &method,
        .call_func = call_method,
        .method_flags = GDEXTENSION_METHOD_FLAG_NORMAL | GDEXTENSION_METHOD_FLAG_VARARG,
        .has_return_value = 1,
        .return_value_info = result.get(),
        .argument_count = static_cast<std::uint32_t>(arguments.size()),
        .arguments_info = arguments.data(),
        .arguments_metadata = metadata.data()};
    GODOT(ClassdbRegisterExtensionClassMethod, classdb_register_extension_class_method)
    (library, Name(class_name).get(), &info);
}

}  // namespace sortie::godot
