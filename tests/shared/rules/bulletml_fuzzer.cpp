#include "shared/core/error.hpp"
#include "shared/rules/combat/patterns/bulletml/trace.hpp"

/// Reads the input as a whole document and as the body of a top action, and runs what it can.
// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer chooses the name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace sortie;
    const std::string text{as_text({data, size})};
    for (const std::string& document :
         {text, "<bulletml><action label='top'>" + text + "</action></bulletml>"}) {
        try {
            std::int64_t work = 100'000;
            bulletml::trace(bulletml::parse_script("a.xml", as_bytes(document)), "a.xml", 30,
                            {{30, 100}}, {}, &work);
        } catch (const InputError&) {
            continue;
        }
    }
    return 0;
}
