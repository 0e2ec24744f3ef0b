#include "shared/core/error.hpp"
#include "shared/rules/content.hpp"

/// Loads the input as a whole tree file, and as the body of a tree.
// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer chooses the name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace sortie;
    const std::string text{as_text({data, size})};
    constexpr std::string_view toml =
        "match.player = 'a'\nagent.a.brain.tree = 't.xml'\nability.a = {}\nquery.a = {}";
    for (const std::string& xml :
         {text, "<root><BehaviorTree ID='a'>" + text + "</BehaviorTree></root>"}) {
        try {
            read_content(
                {{"pack.toml", to_bytes(as_bytes(toml))}, {"t.xml", to_bytes(as_bytes(xml))}});
        } catch (const InputError&) {
            continue;
        }
    }
    return 0;
}
