#pragma once

#include <nlohmann/json.hpp>

#include "shared/core/fields.hpp"
#include "shared/core/vec3.hpp"

namespace sortie {

using Json = nlohmann::ordered_json;

/// Prints JSON on one line. Invalid UTF-8 becomes the replacement character.
inline std::string one_line(const Json& value) {
    return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

/// A record becomes an object with a key for each field, and an empty optional becomes null.
template <class T>
Json to_json_value(const T& value) {
    if constexpr (std::same_as<T, Vec3>) {
        return {value.x, value.y, value.z};
    } else if constexpr (Wrapper<T>) {
        return value.raw;
    } else if constexpr (Sequence<T> && !std::same_as<T, std::string>) {
        Json list = Json::array();
        for (const auto& item : value) list.push_back(to_json_value(item));
        return list;
    } else if constexpr (Record<T>) {
        Json object = Json::object();
        for_each_field<T>([&](std::string_view name, auto member) {
            object[std::string{name}] = to_json_value(value.*member);
        });
        return object;
    } else if constexpr (std::is_enum_v<T>) {
        return name_of(value);
    } else if constexpr (requires { value.has_value(); }) {
        return value ? to_json_value(*value) : Json{};
    } else {
        return value;
    }
}

}  // namespace sortie
