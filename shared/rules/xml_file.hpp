#pragma once

#include <span>
#include <string>
#include <vector>

#include <pugixml.hpp>

#include "shared/core/bytes.hpp"

namespace sortie {

using Element = pugi::xml_node;

inline std::string_view tag_of(Element element) {
    return element.name();
}

/// A parsed XML file that can say where a fault is. It reads these bytes and nothing else: a
/// DOCTYPE is skipped, and its entities are not expanded.
class XmlFile {
public:
    /// Throws InputError.
    XmlFile(std::string name, ByteView contents);

    const std::string& name() const { return name_; }
    Element root() const { return document_.document_element(); }
    std::uint32_t line_of(Element element) const { return line_at(element.offset_debug()); }

    /// Throws an InputError that names the file and the element's line.
    [[noreturn]] void refuse(Element element, std::string_view message) const;

    /// As index_of_name, for a name that the element gives.
    std::size_t look_up(Element element, std::string_view kind, std::string_view name,
                        std::span<const std::string_view> names) const;
    /// Refuses any other than those allowed.
    std::vector<Element> children(Element parent,
                                  std::initializer_list<std::string_view> allowed) const;

private:
    std::uint32_t line_at(std::ptrdiff_t offset) const;

    std::string name_;
    std::vector<std::ptrdiff_t> line_ends_;
    pugi::xml_document document_;
};

}  // namespace sortie
