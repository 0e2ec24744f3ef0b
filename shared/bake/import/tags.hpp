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

/// Reads "sortie:KIND:LABEL", or "sortie_KIND_LABEL" for editors that allow no colon in a name. It
/// ignores Godot's import suffixes, and the ".001" or "_2" that editors add to the kinds of copies.
std::optional<Tag> find_tag(std::string_view name);

/// What a suffix such as "-colonly" asks Godot's importer to do with a node.
enum class ImportHint : std::uint8_t { none, collides, no_surface, not_imported };

ImportHint import_hint_of(std::string_view name);

/// Gathers the names that are no tag but look meant as one, which would otherwise pass in silence.
class NearMisses {
public:
    void consider(std::string_view untagged_name);
    void report(std::vector<std::string>& warnings) const;

private:
    std::string first_;
    std::size_t count_ = 0;
};

/// Returns nothing for a kind of marker. Throws InputError if `kind` is neither that nor a role.
std::optional<Role> role_named(std::string_view kind);

std::string lower_case(std::string_view text);

}  // namespace sortie
