#include "loaders/game/content_keys.hpp"

#include <gmock/gmock.h>

#include "shared/core/files.hpp"
#include "shared/core/json.hpp"

namespace sortie::testing {
namespace {

using ::testing::HasSubstr;

/// Adds each key under `schema` by its path, with the first paragraph of its description.
void collect_meanings(const Json& schema, const std::string& path,
                      std::map<std::string, std::string>& meanings) {
    for (const char* inner : {"items", "additionalProperties"}) {
        if (schema.contains(inner)) collect_meanings(schema.at(inner), path, meanings);
    }
    if (!schema.contains("properties")) return;
    for (const auto& [name, key] : schema.at("properties").items()) {
        const std::string description = key.value("description", "");
        meanings[path + name] = description.substr(0, description.find('\n'));
        collect_meanings(key, path + name + '.', meanings);
    }
}

std::map<std::string, std::string> meanings_in_schema() {
    std::map<std::string, std::string> meanings;
    collect_meanings(Json::parse(content_schema()), "", meanings);
    return meanings;
}

TEST(ContentKeys, ThePageListsWhatTheReaderTakes) {
    const char* file = "docs/content-keys.md";
    if (std::getenv("SORTIE_UPDATE_DOCS") != nullptr)
        write_file(file, as_bytes(content_reference()));
    EXPECT_EQ(as_text(read_file(file, 1U << 20U)), content_reference())
        << "rewrite it with: SORTIE_UPDATE_DOCS=1 ./dev test -R ContentKeys";
}

TEST(ContentKeys, EveryKeyHasAMeaningThatFitsInATable) {
    for (const auto& [key, meaning] : meanings_in_schema()) {
        EXPECT_TRUE(meaning.ends_with('.') && meaning.find('|') == std::string::npos)
            << key << " needs a /// comment above its field, with a full stop and no '|'";
    }
}

TEST(ContentKeys, AMeaningIsTheWholeCommentOnItsOwnField) {
    const std::map<std::string, std::string> meanings = meanings_in_schema();
    EXPECT_THAT(meanings.at("agent.dash.speed"), HasSubstr("speed of a dash"));
    EXPECT_THAT(meanings.at("agent.parts.against.response"), HasSubstr("one of those hits"));
    EXPECT_THAT(meanings.at("variable.default"), HasSubstr("first value"));
    // These have two lines, with characters that C++ and CMake treat specially.
    EXPECT_EQ(meanings.at("message.fields"),
              R"(A table of up to 16 names and their types, as in `{ offer = "integer" }`. )"
              R"(A list's type is written as `{ type = "text", list = 3 }`.)");
    EXPECT_THAT(meanings.at("message.bots"), HasSubstr("`[{ offer = 1 }]`"));
    EXPECT_THAT(meanings.at("variable.lasts"), HasSubstr("whole `run`; or"));
}

}  // namespace
}  // namespace sortie::testing
