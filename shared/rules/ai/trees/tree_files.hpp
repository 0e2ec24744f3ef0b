#pragma once

#include "shared/content/pack.hpp"
#include "shared/rules/ai/trees/keys.hpp"

namespace sortie {

inline constexpr std::size_t max_tree_includes = 64;
inline constexpr std::size_t max_trees_in_reach = 256;

/// Gives an attribute's value without the white space round it. Editors write every port, and leave
/// those blank that were not filled in, so a blank one counts as absent.
std::string_view trimmed_value(pugi::xml_attribute attribute);

/// What a tree file and those that it includes define, by ID.
struct TreeDocument {
    std::map<std::string, Site> trees;
    std::map<std::string, Site> subtree_models;
    std::string main;
};

/// A pack's tree files, each parsed once.
class TreeFiles {
public:
    explicit TreeFiles(const Pack& pack) : pack_(pack) {}

    /// The empty path names the standard tree. What the file lacks is taken from the projects that
    /// include it. Throws InputError.
    TreeDocument open(const std::string& path);

private:
    const XmlFile* find(const std::string& path);
    void gather(const XmlFile& file, TreeDocument& document, std::vector<const XmlFile*>& visited);
    const std::multimap<std::string, const XmlFile*>& projects_by_member();

    const Pack& pack_;
    std::map<std::string, XmlFile> files_;
    std::optional<std::multimap<std::string, const XmlFile*>> projects_by_member_;
};

}  // namespace sortie
