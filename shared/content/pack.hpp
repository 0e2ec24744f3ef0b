#pragma once

#include <map>
#include <string>

#include "shared/content/document.hpp"
#include "shared/core/bytes.hpp"

namespace sortie {

/// A pack's definition files, by their paths from its root with '/' between folders.
using Pack = std::map<std::string, Bytes>;

inline constexpr std::size_t max_pack_files = 1024;
inline constexpr std::size_t max_pack_bytes = 16U << 20U;

/// Tells whether it is a Groot2 project, which is an XML file that includes the files of some
/// trees.
bool is_tree_project(std::string_view path);

// These two kinds of file are read only by what names them. Every other file is TOML.
bool is_xml(std::string_view path);
bool is_lua(std::string_view path);

/// Normalises a path to the form in which a Pack holds it. It may still lead outside the pack.
/// Throws InputError if it has a control character, which is what TOML makes of "maps\new.obj".
std::string plain_path(std::string path);

Bytes encode_pack(const Pack& pack);
/// Throws InputError.
Pack decode_pack(const Bytes& bytes);

struct MergedFiles {
    Node root;
    bool whole = true;  ///< Every file could be parsed.
};

/// Merges the TOML files into one section. Any file may add to any table, but not set a key twice.
MergedFiles merge_files(const Pack& pack, Faults& faults);

}  // namespace sortie
