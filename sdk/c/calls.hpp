#pragma once

// What every function of the C API does with its arguments and its failures.

#define SORTIE_EXPORTING
#include <algorithm>
#include <cstring>
#include <filesystem>
#include <span>
#include <stdexcept>

#include <sortie/sortie.h>

#include "sdk/c/standard_environment.hpp"
#include "shared/core/bytes.hpp"
#include "shared/core/error.hpp"

namespace sortie::c_api {

/// The arguments are good, but the call cannot be answered now.
struct StateError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// Notes the cause for sortie_last_error, and returns the code.
std::int32_t fail(std::int32_t code, std::string_view cause);

template <class Action>
std::int32_t guarded(const Action& action) {
    try {
        const StandardEnvironment environment;
        return action();
    } catch (const InputError& error) {
        return fail(SORTIE_ERROR_ARGUMENT, error.what());
    } catch (const StateError& error) {
        return fail(SORTIE_ERROR_STATE, error.what());
    } catch (const std::exception& error) {
        return fail(SORTIE_ERROR_INTERNAL, error.what());
    } catch (...) {
        return fail(SORTIE_ERROR_INTERNAL, "an unknown failure");
    }
}

template <class T>
T& required(T* pointer, std::string_view name) {
    if (pointer == nullptr) throw InputError{"'{}' is null", name};
    return *pointer;
}

inline std::string text_or_empty(const char* text) {
    return text ? text : "";
}

/// Windows would take narrow text to be in its own code page.
inline std::filesystem::path path_of(const char* text) {
    const std::string path = text_or_empty(text);
    return std::u8string{path.begin(), path.end()};
}

inline ByteView bytes_of(const std::uint8_t* bytes, std::uint64_t size, std::uint64_t most) {
    if (size > most) throw InputError{"'size' is {}, and the limit is {}", size, most};
    if (size == 0) return {};
    return {&required(bytes, "bytes"), static_cast<std::size_t>(size)};
}

/// A size that ends inside a field would pass half of a pointer.
inline void check_size(std::uint32_t size, std::size_t multiple_of) {
    constexpr std::uint32_t largest_struct = 4096;
    if (size == 0 || size > largest_struct || size % multiple_of != 0)
        throw InputError{"'size' is {}; give the sizeof of the struct", size};
}

/// Reads one of an array of the caller's structs, each of which has `size` bytes.
template <class T>
T read_struct(const T* from, std::uint32_t size, std::string_view name, std::size_t index = 0) {
    check_size(size, alignof(T));
    const auto* first = reinterpret_cast<const unsigned char*>(&required(from, name));
    T value{};
    std::memcpy(&value, first + index * size, std::min<std::size_t>(size, sizeof value));
    return value;
}

template <class T>
std::int32_t write_structs(std::span<const std::type_identity_t<T>> from, T* to,
                           std::uint32_t capacity, std::uint32_t size) {
    check_size(size, alignof(T));
    if (capacity == 0) return static_cast<std::int32_t>(from.size());
    auto* cursor = reinterpret_cast<unsigned char*>(&required(to, "the output"));
    for (const T& item : from.first(std::min<std::size_t>(from.size(), capacity))) {
        std::memset(cursor, 0, size);
        std::memcpy(cursor, &item, std::min<std::size_t>(size, sizeof item));
        cursor += size;
    }
    return static_cast<std::int32_t>(from.size());
}

}  // namespace sortie::c_api
