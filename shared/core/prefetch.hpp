#pragma once

#include <algorithm>
#include <cstddef>
#include <ranges>
#include <span>

#include "shared/core/fields.hpp"

namespace sortie {

inline constexpr std::size_t cache_line = 64;

inline void prefetch_line([[maybe_unused]] const void* address) {
#ifdef __GNUC__
    __builtin_prefetch(address);
    // GCC would otherwise find that a function which only prefetches does nothing, and drop it.
    asm volatile("");
#endif
}

/// Prefetches a value that spans at most two cache lines.
template <class T>
    requires(sizeof(T) <= cache_line)
void prefetch_whole(const T& value) {
    prefetch_line(&value);
    prefetch_line(reinterpret_cast<const char*>(&value + 1) - 1);
}

template <class T>
void prefetch_each(std::span<const T> values) {
    const std::span<const std::byte> bytes = std::as_bytes(values);
    for (std::size_t at = 0; at < bytes.size(); at += cache_line) prefetch_line(&bytes[at]);
    if (!bytes.empty()) prefetch_line(&bytes.back());
}

// A server's matches fit no cache together, so each turn would begin by missing on one table after
// another. Asking for all of them at once lets the misses overlap. A pointer must arrive before
// what it points to can be asked for, so that goes in waves: wave 0 is what a value's own pointers
// lead to, wave 1 is what theirs do, and so on. A class takes part with `void prefetch(int wave)
// const`.

template <class... Values>
void prefetch_owned(int wave, const Values&... values);

template <class T>
void prefetch_list(int wave, const T& list) {
    // A long list is read in order, which the processor foresees by itself.
    constexpr std::size_t most = std::max<std::size_t>(8192 / sizeof(*list.begin()), 1);
    if constexpr (std::ranges::contiguous_range<T>) {
        const std::span first{list.data(), std::min<std::size_t>(list.size(), most)};
        if (wave == 0) {
            prefetch_each(first);
        } else if (first.size() == list.size()) {
            for (const auto& element : first) prefetch_owned(wave - 1, element);
        }
    } else if (wave == 0 && list.size() <= most) {
        for (const auto& element : list) prefetch_each(std::span{&element, 1});
    } else if (list.size() <= most) {
        for (const auto& element : list) prefetch_owned(wave - 1, element);
    }
}

template <class T>
void prefetch_one(int wave, const T& value) {
    if constexpr (requires { value.prefetch(wave); }) {
        value.prefetch(wave);
    } else if constexpr (requires {
                             typename T::element_type;
                             value.get();
                         }) {
        if (value) prefetch_list(wave, std::span<const typename T::element_type>{value.get(), 1});
    } else if constexpr (std::is_trivially_copyable_v<T>) {
        return;
    } else if constexpr (Record<T>) {
        for_each_field<T>(
            [&](std::string_view /*name*/, auto field) { prefetch_one(wave, value.*field); });
    } else if constexpr (FixedList<T>) {
        for (const auto& element : value) prefetch_one(wave, element);
    } else if constexpr (std::ranges::sized_range<T>) {
        prefetch_list(wave, value);
    }
}

template <class... Values>
void prefetch_owned(int wave, const Values&... values) {
    (prefetch_one(wave, values), ...);
}

/// Asks for a value, and for so many waves of what it owns.
template <class T>
void prefetch_deeply(const T& value, int waves) {
    prefetch_each(std::span{&value, 1});
    for (int wave = 0; wave < waves; ++wave) prefetch_one(wave, value);
}

}  // namespace sortie
