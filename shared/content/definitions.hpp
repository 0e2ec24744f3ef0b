#pragma once

// The kinds of field that a definition can have. Each carries its own limits, so the reader can
// check a value without knowing the mechanic.

#include <algorithm>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "shared/content/document.hpp"
#include "shared/core/tick.hpp"

namespace sortie {

/// Lets a real number be a template argument on compilers that take only a class.
struct Bound {
    double value;
    constexpr Bound(double bound) : value(bound) {}
};

template <class T, Bound Min, Bound Max>
struct InRange {
    T value{};

    constexpr InRange() = default;
    constexpr InRange(T initial) : value(initial) {}
    constexpr operator T() const { return value; }
};

template <Bound Min, Bound Max>
using Real = InRange<float, Min, Max>;

template <Bound Min, Bound Max>
using Whole = InRange<std::int32_t, Min, Max>;

/// Written in seconds and converted once, at load. Anything above zero lasts at least a tick.
template <Bound Min, Bound Max>
struct Seconds {
    float seconds = 0;
    Ticks ticks = 0;

    constexpr Seconds() = default;
    constexpr Seconds(float initial) : seconds(initial) {}
};

/// A definition's index in its catalogue. State and messages refer to it by this.
template <class Def>
struct DefId {
    using Definition = Def;

    std::uint16_t raw = 0;

    friend constexpr bool operator==(DefId, DefId) = default;
};

/// The name of another definition, which must be given.
template <class Def>
struct Ref {
    std::string name;
    DefId<Def> id;

    constexpr operator DefId<Def>() const { return id; }
};

/// The name of something that is not a definition, such as a file or a marker. It keeps its source
/// location, since a fault in it shows only later.
struct Name {
    std::string text;
    SourceLocation place;
};

/// A list of names that are no definitions. Their numbers are looked up once the pack has been
/// read.
struct NameList {
    std::vector<Name> names;
    std::vector<std::uint16_t> numbers;
};

/// A value that is worked out from other fields once the pack has been read. It has no TOML key.
template <class T>
struct Derived {
    static constexpr bool is_derived = true;
    T value{};
};

inline constexpr std::size_t max_definitions = 4096;  ///< This limit is for each catalogue.
inline constexpr std::size_t max_list_length = 64;

[[noreturn]] void refuse_name(std::string_view kind, std::string_view name,
                              std::span<const std::string> names);

/// Every definition of one kind, such as the tables [weapon.rifle] and [weapon.shotgun].
template <class Def>
struct Catalogue {
    /// The names are sorted, so ids do not depend on which file holds what.
    std::vector<std::string> names;
    std::vector<Def> definitions;
    /// This is false if a definition had a fault. The catalogue then serves only to find more.
    bool sound = true;

    const Def& operator[](DefId<Def> id) const { return definitions[id.raw]; }
    const Def& operator[](const Ref<Def>& ref) const { return (*this)[ref.id]; }
    const std::string& name(DefId<Def> id) const { return names[id.raw]; }
    bool contains(DefId<Def> id) const { return id.raw < definitions.size(); }

    /// Looks up a name that a user gave. Throws an InputError that calls it a `kind`.
    DefId<Def> require(std::string_view name, std::string_view kind) const {
        if (const auto id = find(name)) return *id;
        refuse_name(kind, name, names);
    }

    std::optional<DefId<Def>> find(std::string_view name) const {
        const auto found = std::ranges::lower_bound(names, name);
        if (found == names.end() || *found != name) return std::nullopt;
        return DefId<Def>{static_cast<std::uint16_t>(found - names.begin())};
    }
};

}  // namespace sortie
