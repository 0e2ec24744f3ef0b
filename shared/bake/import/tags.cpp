#include "shared/bake/import/tags.hpp"

#include <algorithm>

#include "shared/core/error.hpp"
#include "shared/core/text.hpp"
#include "shared/level/markers.hpp"

namespace sortie {
namespace {

/// Editors number their copies, as in "player_spawn_2". OBJ exporters also join the mesh's name to
/// the object's with an underscore, as in "decoration_Cube".
std::string without_suffix(std::string word, const Tags& tags) {
    // A pack's kind may itself end in a number, or begin as a role does.
    std::string original =
        original_name(word, [&](const std::string& name) { return tags.is_marker(name); });
    if (tags.is_marker(original)) return original;
    for (const std::string_view role : enum_names<Role>) {
        if (word.starts_with(fmt::format("{}_", role))) return std::string{role};
    }
    word.erase(word.find_last_not_of("0123456789_-") + 1);
    return word;
}

constexpr std::string_view tag_word = "sortie";
constexpr std::string_view decimal_digits = "0123456789";

struct GodotSuffix {
    std::string_view word;
    ImportHint hint = ImportHint::none;
    /// Godot also takes a suffix after "_", but "wagon_wheel" is more likely to be a plain name.
    bool after_underscore = false;
};

constexpr std::array godot_suffixes{
    GodotSuffix{"noimp", ImportHint::not_imported, true},
    GodotSuffix{"col", ImportHint::collides, true},
    GodotSuffix{"convcol", ImportHint::collides, true},
    GodotSuffix{"colonly", ImportHint::collides, true},
    GodotSuffix{"convcolonly", ImportHint::collides, true},
    GodotSuffix{"occonly", ImportHint::no_surface, true},
    GodotSuffix{"navmesh", ImportHint::no_surface},
    GodotSuffix{"occ"},
    GodotSuffix{"rigid"},
    GodotSuffix{"vehicle"},
    GodotSuffix{"wheel"},
};

/// Returns the name without its suffix. As in Godot, a copy's number may follow that.
std::pair<std::string, ImportHint> split_godot_suffix(std::string_view name) {
    const std::size_t end = name.find_last_not_of("0123456789._ ") + 1;
    const std::size_t mark = name.substr(0, end).find_last_of("-$_");
    if (mark != std::string_view::npos) {
        const std::string word = lower_case(name.substr(mark + 1, end - mark - 1));
        for (const GodotSuffix& suffix : godot_suffixes) {
            if (suffix.word != word || (name[mark] == '_' && !suffix.after_underscore)) continue;
            return {fmt::format("{}{}", name.substr(0, mark), name.substr(end)), suffix.hint};
        }
    }
    return {std::string{name}, ImportHint::none};
}

std::string_view word_from(std::string_view name, std::size_t start) {
    name.remove_prefix(start);
    return name.substr(0, name.find_first_of(" \t."));
}

/// Kinds have underscores of their own, so the longest that fits is taken.
std::optional<Tag> split_at_kind(std::string_view word, const Tags& tags) {
    std::string_view kind;
    for (const std::string_view known : tags.kinds()) {
        if (known.size() <= kind.size() || !word.starts_with(known)) continue;
        const std::size_t next = word.find_first_not_of(decimal_digits, known.size());
        if (next == std::string_view::npos || word[next] == '_' || word[next] == '-') kind = known;
    }
    if (kind.empty()) return std::nullopt;
    const std::size_t label = word.find_first_not_of("0123456789_-", kind.size());
    if (label == std::string_view::npos) return Tag{std::string{kind}, ""};
    const std::size_t separator = word.find_first_of("_-", kind.size());
    return Tag{std::string{kind}, std::string{word.substr(separator + 1)}};
}

bool is_near(std::string_view word, std::span<const std::string_view> choices) {
    return suggest(word, choices).starts_with("did you mean");
}

/// Either "sortie" comes before something like a kind, or something like it comes before a colon.
bool resembles_tag(const std::string& name, const Tags& tags) {
    if (const std::size_t start = name.find(tag_word); start != std::string::npos) {
        const std::size_t rest = name.find_first_not_of(" _-.;/|", start + tag_word.size());
        const std::string_view word = word_from(name, std::min(rest, name.size()));
        const auto begins_alike = [&](std::string_view kind) {
            return word.starts_with(kind.substr(0, 4));
        };
        return std::ranges::any_of(tags.kinds(), begins_alike) || is_near(word, tags.kinds());
    }
    const std::size_t mark = name.find_first_of(":_");
    return mark != std::string::npos &&
           split_at_kind(word_from(name, mark + 1).substr(0, name.find(':', mark + 1) - mark - 1),
                         tags)
               .has_value() &&
           is_near(name.substr(0, mark), std::array{tag_word});
}

}  // namespace

Tags::Tags(const PackMarkers& declared)
    : declared_(declared), kinds_(enum_names<Role>.begin(), enum_names<Role>.end()) {
    for (const MarkerKind& marker : marker_kinds) kinds_.push_back(marker.name);
    for (const auto& [kind, keys] : declared) {
        if (!find_marker_kind(kind)) kinds_.emplace_back(kind);
    }
}

std::optional<Tag> Tags::find(std::string_view name) const {
    const std::string plain = split_godot_suffix(name).first;
    if (const std::size_t start = lower_case(plain).find("sortie:"); start != std::string::npos) {
        const std::string_view word = word_from(plain, start + tag_word.size() + 1);
        const std::size_t colon = std::min(word.find(':'), word.size());
        return Tag{without_suffix(lower_case(word.substr(0, colon)), *this),
                   std::string{word.substr(std::min(colon + 1, word.size()))}};
    }
    // Scenery may be named so by chance, so this spelling needs lower case and a known kind.
    const std::size_t start = std::min(plain.find("sortie_"), plain.find("sortie-"));
    if (start == std::string::npos) return std::nullopt;
    return split_at_kind(word_from(plain, start + tag_word.size() + 1), *this);
}

ImportHint import_hint_of(std::string_view name) {
    return split_godot_suffix(name).second;
}

void NearMisses::consider(const Tags& tags, std::string_view untagged_name) {
    const std::string_view name = untagged_name.substr(0, max_marker_text);
    if (resembles_tag(lower_case(name), tags) && count_++ == 0) first_ = name;
}

void NearMisses::report(std::vector<std::string>& warnings) const {
    if (count_ == 0) return;
    warnings.push_back(fmt::format(
        "the name '{}'{} looks like a tag but is none; write sortie:KIND:LABEL, or in Godot, which "
        "allows no colon, sortie_KIND_LABEL",
        printable(first_), count_ > 1 ? fmt::format(", like {} more,", count_ - 1) : ""));
}

std::optional<Role> Tags::role_named(std::string_view kind) const {
    const auto& roles = enum_names<Role>;
    if (const auto role = std::ranges::find(roles, kind); role != roles.end()) {
        return static_cast<Role>(role - roles.begin());
    }
    if (is_marker(kind)) return std::nullopt;

    throw InputError{"there is no kind '{}'; {}", kind.substr(0, max_marker_text),
                     suggest(kind, kinds_)};
}

std::string lower_case(std::string_view text) {
    std::string lower{text};
    for (char& letter : lower) {
        if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
    }
    return lower;
}

}  // namespace sortie
