#include "loaders/game/key_meanings.hpp"

#include <string>
#include <vector>

#include <boost/core/demangle.hpp>

#include "shared/core/fields.hpp"

namespace sortie {

namespace {

struct FieldComment {
    const char* record;
    const char* field;
    const char* text;
};

}  // namespace

std::string_view meaning_of_key(const std::type_info& record, std::string_view key) {
    static const std::vector<FieldComment> comments{
#include <key_meanings.inc>
    };
    const std::string qualified = boost::core::demangle(record.name());
    const std::string name = qualified.substr(qualified.rfind(':') + 1);
    for (const FieldComment& comment : comments) {
        if (name == comment.record && without_escape(comment.field) == key) return comment.text;
    }
    return {};
}

}  // namespace sortie
