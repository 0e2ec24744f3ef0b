#pragma once

#include <cstddef>
#include <span>

namespace sortie {

inline constexpr std::size_t cache_line = 64;

/// Prefetches a value that spans at most two cache lines.
template <class T>
    requires(sizeof(T) <= cache_line)
void prefetch_whole(const T& value) {
    __builtin_prefetch(&value);
    __builtin_prefetch(reinterpret_cast<const char*>(&value + 1) - 1);
}

template <class T>
void prefetch_each(std::span<const T> values) {
    const std::span<const std::byte> bytes = std::as_bytes(values);
    for (std::size_t at = 0; at < bytes.size(); at += cache_line) __builtin_prefetch(&bytes[at]);
}

}  // namespace sortie
