#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "shared/bake/geometry.hpp"

namespace sortie {

/// A word in an object's name such as "sortie:enemy_spawn:gate" or "sortie:decoration".
struct Tag {
    std::string kind;
    std::string label;
};

/// Reads the tags of one file. Their kinds are the roles, Sortie's markers and the pack's.
class Tags {
public:
    /// The declarations must outlive it.
    explicit Tags(const PackMarkers& declared);

    /// Reads "sortie:KIND:LABEL", or "sortie_KIND_LABEL" for editors that allow no colon in a name.
    /// It ignores Godot's import suffixes, and the ".001" or "_2" that editors add to copies'
    /// kinds.
    std::optional<Tag> find(std::string_view name) const;

    /// Returns nothing for a kind of marker. Throws InputError if `kind` is not that or a role.
    std::optional<Role> role_named(std::string_view kind) const;

    bool is_marker(std::string_view kind) const { return is_marker_kind(kind, declared_); }
    const PackMarkers& declared() const { return declared_; }
    std::span<const std::string_view> kinds() const { return kinds_; }

private:
    const PackMarkers& declared_;
    std::vector<std::string_view> kinds_;
};

/// What a suffix such as "-colonly" asks Godot's importer to do with a node.
enum class ImportHint : std::uint8_t { none, collides, no_surface, not_imported };

ImportHint import_hint_of(std::string_view name);

/// Gathers the names that are no tag but look meant as one, which would otherwise pass in silence.
class NearMisses {
public:
    void consider(const Tags& tags, std::string_view untagged_name);
    void report(std::vector<std::string>& warnings) const;

private:
    std::string first_;
    std::size_t count_ = 0;
};

std::string lower_case(std::string_view text);

}  // namespace sortie
