#pragma once

#include <deque>
#include <map>
#include <optional>

#include "shared/rules/ai/trees/tree.hpp"
#include "shared/rules/xml_file.hpp"

namespace sortie {

inline constexpr std::size_t max_tree_keys = 64;

/// Where something was written, for a fault that shows only later.
struct Site {
    const XmlFile* file = nullptr;
    Element element;

    [[noreturn]] void refuse(std::string_view message) const { file->refuse(element, message); }
};

/// Parses a number, true or false, or a position written as x;y;z.
std::optional<Value> parse_value(std::string_view text);

/// Lays the blackboards of a tree and its subtrees out as one, and gives each entry one type.
class KeyBinder {
public:
    struct Entry {
        std::string name;
        std::optional<std::string> literal;  ///< This is the text that a SubTree set it to.
        std::optional<Argument> argument;    ///< This is set once it has a slot on the board.
        ValueKind kind = ValueKind::unset;
    };

    /// One tree's view of the keys.
    struct Scope {
        Scope* shares_with = nullptr;  ///< A subtree with _autoremap shares its caller's keys.
        std::map<std::string, Entry*, std::less<>> entries;
    };

    explicit KeyBinder(Tree& tree);

    Scope& root() { return root_; }
    Entry& find(Scope& scope, std::string_view key);

    Argument read(Entry& entry, PortType type, const Site& site);
    /// With ValueKind::unset, the write says nothing of the type.
    Argument write(Entry& entry, ValueKind kind, const Site& site);
    void copy(Entry& from, Entry& to, const Site& site) { copies_.push_back({&from, &to, site}); }

    /// Refuses a read of what nothing writes, or of the wrong type.
    void check();

private:
    struct Read {
        const Entry* entry;
        PortType type;
        Site site;
    };
    struct Copy {
        const Entry* from;
        Entry* to;
        Site site;
    };

    Argument allocate(Entry& entry, const Site& site);

    Tree& tree_;
    Scope root_;
    std::deque<Entry> entries_;
    std::vector<Read> reads_;
    std::vector<Copy> copies_;
};

/// Whether a port of this type takes such a value.
bool accepts(PortType type, ValueKind kind);

}  // namespace sortie
