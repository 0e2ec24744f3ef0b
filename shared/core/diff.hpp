#pragma once

#include <string>
#include <vector>

#include <fmt/core.h>

#include "shared/core/fields.hpp"
#include "shared/core/hash.hpp"
#include "shared/core/table.hpp"

namespace sortie {

struct Difference {
    std::string table;
    EntityId entity;  ///< Null in a table that is not keyed by entity.
    std::string field;
    std::string left;
    std::string right;
};

/// As in "bodies[16385].position.x: 1.5 != 2".
inline std::string describe(const Difference& d) {
    return fmt::format(
        "{}{}{}{}: {} != {}", d.table, d.entity ? fmt::format("[{}]", d.entity.raw) : "",
        d.field.empty() || d.field.starts_with('[') ? "" : ".", d.field, d.left, d.right);
}

namespace detail {

class Differ {
public:
    explicit Differ(std::size_t most) : most_(most) {}

    template <class T>
    void compare_table(std::string_view name, const T& left, const T& right) {
        table_ = name;
        entity_ = {};
        if constexpr (EntityTable<T>) {
            for (const auto& [id, row] : left) {
                entity_ = id;
                if (const auto* other = right.find(id)) {
                    compare("", row, *other);
                } else {
                    note("", "present", "absent");
                }
            }
            for (const EntityId id : right.ids()) {
                entity_ = id;
                if (!left.contains(id)) note("", "absent", "present");
            }
        } else {
            compare("", left, right);
        }
    }

    std::vector<Difference> take() { return std::move(found_); }

private:
    template <class T>
    void compare(const std::string& path, const T& left, const T& right) {
        // Comparing hashes tells 0 from -0, as the world's hash does.
        if (found_.size() == most_ || hash_of(left) == hash_of(right)) return;
        if constexpr (Scalar<T>) {
            note(path, show(left), show(right));
        } else if constexpr (Record<T>) {
            for_each_field<T>([&](std::string_view name, auto member) {
                compare(child(path, name), left.*member, right.*member);
            });
        } else {
            compare(child(path, "count"), left.size(), right.size());
            for (std::size_t i = 0; i < std::min(left.size(), right.size()); ++i) {
                compare(fmt::format("{}[{}]", path, i), left[i], right[i]);
            }
        }
    }

    template <Scalar T>
    static std::string show(T value) {
        if constexpr (std::is_enum_v<T>) {
            return std::string{name_of(value)};
        } else {
            return fmt::format("{}", to_number(value));
        }
    }

    static std::string child(const std::string& path, std::string_view name) {
        return fmt::format("{}{}{}", path, path.empty() ? "" : ".", name);
    }

    void note(const std::string& path, const std::string& left, const std::string& right) {
        if (found_.size() < most_) found_.push_back({table_, entity_, path, left, right});
    }

    std::size_t most_;
    std::string table_;
    EntityId entity_;
    std::vector<Difference> found_;
};

}  // namespace detail

/// The first `most` places where two states differ.
template <Record State>
std::vector<Difference> diff(const State& left, const State& right, std::size_t most) {
    detail::Differ differ{most};
    for_each_field<State>([&](std::string_view name, auto member) {
        differ.compare_table(name, left.*member, right.*member);
    });
    return differ.take();
}

}  // namespace sortie
