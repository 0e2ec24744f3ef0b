#include "shared/rules/xml_file.hpp"

#include <algorithm>

#include "shared/core/error.hpp"
#include "shared/core/text.hpp"
#include "shared/rules/names.hpp"

namespace sortie {

XmlFile::XmlFile(std::string name, ByteView contents) : name_(std::move(name)) {
    const std::string text = decode_text(contents);
    for (std::ptrdiff_t offset = 0; offset < std::ssize(text); ++offset) {
        if (text[offset] == '\n') line_ends_.push_back(offset);
    }
    const pugi::xml_parse_result result =
        document_.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
    if (result.status != pugi::status_ok) {
        throw InputError{"{}:{}: {}", name_, line_at(result.offset), result.description()};
    }
}

std::uint32_t XmlFile::line_at(std::ptrdiff_t offset) const {
    return static_cast<std::uint32_t>(std::ranges::lower_bound(line_ends_, offset) -
                                      line_ends_.begin() + 1);
}

void XmlFile::refuse(Element element, std::string_view message) const {
    throw InputError{"{}:{}: {}", name_, line_of(element), message};
}

std::size_t XmlFile::look_up(Element element, std::string_view kind, std::string_view name,
                             std::span<const std::string_view> names) const {
    try {
        return index_of_name(kind, name, names);
    } catch (const InputError& error) {
        refuse(element, error.what());
    }
}

std::vector<Element> XmlFile::children(Element parent,
                                       std::initializer_list<std::string_view> allowed) const {
    std::vector<Element> found;
    for (const Element child : parent.children()) {
        if (child.type() != pugi::node_element) continue;
        if (std::ranges::find(allowed, tag_of(child)) == allowed.end()) {
            refuse(child, fmt::format("<{}> cannot be in <{}>; {}", child.name(), parent.name(),
                                      suggest(child.name(), allowed)));
        }
        found.push_back(child);
    }
    return found;
}

}  // namespace sortie
