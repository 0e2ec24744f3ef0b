#pragma once

namespace sortie {

/// Of a value that spans at most two cache lines.
template <class T>
    requires(sizeof(T) <= 64)
void prefetch_whole(const T& value) {
    __builtin_prefetch(&value);
    __builtin_prefetch(reinterpret_cast<const char*>(&value + 1) - 1);
}

}  // namespace sortie
