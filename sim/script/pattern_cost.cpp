// Lua's matcher backtracks in C, where no instruction is counted, and one short pattern can take
// years. This counts every partial match that it could try, in time linear in both texts.

#include <algorithm>
#include <cctype>
#include <numeric>
#include <vector>

#include "sim/script/standard_library.hpp"

namespace sortie::script {

namespace {

/// Takes the letter of a class such as %d.
bool class_holds(unsigned char name, unsigned char letter) {
    int holds = 0;
    switch (std::tolower(name)) {
        case 'a': holds = std::isalpha(letter); break;
        case 'c': holds = std::iscntrl(letter); break;
        case 'd': holds = std::isdigit(letter); break;
        case 'g': holds = std::isgraph(letter); break;
        case 'l': holds = std::islower(letter); break;
        case 'p': holds = std::ispunct(letter); break;
        case 's': holds = std::isspace(letter); break;
        case 'u': holds = std::isupper(letter); break;
        case 'w': holds = std::isalnum(letter); break;
        case 'x': holds = std::isxdigit(letter); break;
        case 'z': holds = letter == 0 ? 1 : 0; break;
        default: return name == letter;
    }
    return (holds != 0) != (std::isupper(name) != 0);
}

/// Takes what is between the brackets of a set.
bool set_holds(std::string_view set, unsigned char letter) {
    const bool inverted = set.starts_with('^');
    const auto at = [&](std::size_t index) { return static_cast<unsigned char>(set[index]); };
    for (std::size_t i = inverted ? 1 : 0; i < set.size(); ++i) {
        bool holds = at(i) == letter;
        if (set[i] == '%' && i + 1 < set.size()) {
            holds = class_holds(at(++i), letter);
        } else if (i + 2 < set.size() && set[i + 1] == '-') {
            holds = at(i) <= letter && letter <= at(i + 2);
            i += 2;
        }
        if (holds) return !inverted;
    }
    return inverted;
}

bool item_holds(std::string_view item, char letter) {
    if (item.size() == 1) return item[0] == '.' || item[0] == letter;
    if (item[0] == '%') return class_holds(item[1], letter);
    return set_holds(item.substr(1, item.size() - 2), letter);
}

/// Takes one letter, class or set off the front of a pattern. Lua refuses one that is malformed.
std::string_view take_item(std::string_view& pattern) {
    std::size_t size = pattern[0] == '%' ? 2 : 1;
    if (pattern[0] == '[') {
        size = pattern.starts_with("[^") ? 2 : 1;
        // A bracket that comes first is a member of the set.
        for (bool first = true; size < pattern.size() && (first || pattern[size] != ']');
             first = false)
            size += pattern[size] == '%' ? 2 : 1;
        ++size;
    }
    const std::string_view item = pattern.substr(0, size);
    pattern.remove_prefix(item.size());
    return item;
}

/// Moves the count of the ways to reach each position on, past one item and its quantifier.
void pass_item(std::vector<double>& ways, std::string_view subject, std::string_view item,
               char quantifier) {
    const bool repeats = quantifier == '*' || quantifier == '+' || quantifier == '-';
    const bool optional = quantifier == '*' || quantifier == '-' || quantifier == '?';
    double arriving = 0;
    for (std::size_t at = 0; at < ways.size(); ++at) {
        const double leaving = ways[at] + (repeats ? arriving : 0);
        ways[at] = arriving + (optional ? ways[at] : 0);
        arriving =
            leaving > 0 && at < subject.size() && item_holds(item, subject[at]) ? leaving : 0;
    }
}

}  // namespace

Steps pattern_cost(std::string_view subject, std::string_view pattern, Steps enough) {
    const auto limit = static_cast<double>(enough);
    // This is the work of counting.
    double cost = static_cast<double>(subject.size() + 1) * static_cast<double>(pattern.size() + 1);
    if (cost > limit / 16) return enough;

    std::vector<double> ways(subject.size() + 1, 1);
    if (pattern.starts_with('^')) {
        // To gmatch it is a letter like any other, and to the rest it is an anchor.
        pass_item(ways, subject, take_item(pattern), 0);
        ways[0] = 1;
    }
    while (!pattern.empty() && cost < limit) {
        const std::string_view item = take_item(pattern);
        if (item == "(" || item == ")") continue;
        if (item == "%f" && !pattern.empty()) {
            take_item(pattern);
        } else if (item == "%b" && pattern.size() >= 2) {
            pass_item(ways, subject, pattern.substr(0, 1), 0);
            pass_item(ways, subject, ".", '*');
            pattern.remove_prefix(2);
        } else if (item.size() == 2 && item[0] == '%' && item[1] >= '0' && item[1] <= '9') {
            pass_item(ways, subject, ".", '*');
        } else {
            const bool quantified = pattern.substr(0, 1).find_first_of("*+-?") == 0;
            pass_item(ways, subject, item, quantified ? pattern[0] : '\0');
            pattern.remove_prefix(quantified ? 1 : 0);
        }
        cost += std::accumulate(ways.begin(), ways.end(), 0.0) * static_cast<double>(item.size());
    }
    return static_cast<Steps>(std::min(cost, limit));
}

}  // namespace sortie::script
