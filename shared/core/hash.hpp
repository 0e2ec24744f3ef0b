#pragma once

#include <array>
#include <cstring>
#include <span>
#include <utility>

#include "shared/core/bytes.hpp"
#include "shared/core/fields.hpp"
#include "shared/core/table.hpp"

namespace sortie {

/// Hashes with XXH3, which detects accidental changes but not forgery.
std::uint64_t hash_bytes(ByteView bytes);

/// Whether a T is its scalars side by side with no padding, so that its memory can be hashed.
template <class T>
constexpr bool is_packed() {
    if constexpr (Record<T>) {
        std::size_t size = 0;
        bool packed = true;
        for_each_field<T>([&]<class Field>(std::string_view /*name*/, Field T::* /*member*/) {
            size += sizeof(Field);
            packed = packed && is_packed<Field>();
        });
        return packed && size == sizeof(T);
    } else if constexpr (FixedList<T>) {
        return is_packed<typename T::value_type>();
    } else {
        return Scalar<T>;
    }
}

/// The bytes in a type's fields, leaving out those that are lists of no fixed length.
template <class T>
constexpr std::size_t fixed_size() {
    if constexpr (is_packed<T>()) {
        return sizeof(T);
    } else if constexpr (Record<T>) {
        std::size_t size = 0;
        for_each_field<T>([&]<class Field>(std::string_view /*name*/, Field T::* /*member*/) {
            size += fixed_size<Field>();
        });
        return size;
    } else if constexpr (FixedList<T>) {
        return std::tuple_size_v<T> * fixed_size<typename T::value_type>();
    } else {
        return 0;
    }
}

/// Copies a value's fixed-size fields side by side, without the padding between them.
template <class T>
[[gnu::flatten]] void gather_fixed(std::uint8_t* place, const T& value) {
    if constexpr (is_packed<T>()) {
        std::memcpy(place, &value, sizeof value);
    } else if constexpr (Record<T>) {
        for_each_field<T>([&]<class Field>(std::string_view /*name*/, Field T::* member) {
            gather_fixed(place, value.*member);
            place += fixed_size<Field>();
        });
    } else if constexpr (FixedList<T>) {
        for (const auto& element : value) {
            gather_fixed(place, element);
            place += fixed_size<typename T::value_type>();
        }
    }
}

/// Hashes one small value far faster than a Hasher does. The value must own no lists.
template <class T>
    requires std::is_trivially_copyable_v<T>
std::uint64_t hash_fixed(const T& value) {
    std::array<std::uint8_t, fixed_size<T>()> bytes;
    gather_fixed(bytes.data(), value);
    return hash_bytes(bytes);
}

/// Computes XXH3 over every field of the values that are added.
class Hasher {
public:
    Hasher();

    template <class T>
    void add(const T& value) {
        // One check for buffer space covers all of the record's fixed-size fields.
        constexpr std::size_t size = fixed_size<T>();
        static_assert(size <= sizeof pending_);
        if (size > pending_.size() - pending_size_) flush_with(&value, 0);
        gather_fixed(pending_.data() + std::exchange(pending_size_, pending_size_ + size), value);
        add_lists(value);
    }

    /// Adds a list's elements without its length.
    template <class T>
    void add_each(std::span<const T> values) {
        if constexpr (is_packed<T>()) {
            if (!values.empty()) add_memory(values.data(), values.size_bytes());
        } else {
            for (const T& value : values) add(value);
        }
    }

    std::uint64_t finish();

private:
    template <class T>
    void add_lists(const T& value) {
        if constexpr (is_packed<T>()) {
            return;
        } else if constexpr (Record<T>) {
            for_each_field<T>(
                [&](std::string_view /*name*/, auto member) { add_lists(value.*member); });
        } else if constexpr (FixedList<T>) {
            for (const auto& element : value) add_lists(element);
        } else if constexpr (EntityTable<T>) {
            add_lists(value.ids());
            add_each(value.rows());
        } else {
            const auto size = static_cast<std::uint32_t>(value.size());
            add_memory(&size, sizeof size);
            add_each<typename T::value_type>({value.data(), value.size()});
        }
    }

    [[gnu::always_inline]] void add_memory(const void* data, std::size_t size) {
        if (size > pending_.size() - pending_size_) {
            flush_with(data, size);
            return;
        }
        std::memcpy(pending_.data() + pending_size_, data, size);
        pending_size_ += size;
    }
    void flush_with(const void* data, std::size_t size);

    alignas(64) std::array<std::byte, 640> state_;  // XXH3_state_t, without its header.
    std::array<std::uint8_t, 4096> pending_;        // Gathers small fields into one call.
    std::size_t pending_size_ = 0;
};

template <class T>
std::uint64_t hash_of(const T& value) {
    Hasher hasher;
    hasher.add(value);
    return hasher.finish();
}

}  // namespace sortie
