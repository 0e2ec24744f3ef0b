#include "tools/viewer/host/present.hpp"

#include "shared/core/error.hpp"
#include "shared/core/parse_json.hpp"
#include "shared/core/text.hpp"
#include "tools/viewer/host/page_files.hpp"
#include "tools/viewer/host/page_server.hpp"
#include "tools/viewer/host/saved_options.hpp"

namespace sortie::viewer {
namespace {

std::string reply_to(std::string_view message, Show& show) {
    Reply reply;
    try {
        const Json request = parse_json_or_null(message);
        if (!request.is_object()) throw InputError{"the request is not a JSON object"};
        if (request.contains("hello")) {
            reply["use"] = show.use();
        } else if (request.contains("options")) {
            reply["options"] = update_saved_options(request["options"]);
        } else {
            show.answer(request, reply);
        }
    } catch (const InputError& error) {
        reply["error"] = error.what();
    } catch (const Json::exception& error) {
        reply["error"] = "a value is missing or of the wrong kind: " + printable(error.what());
    }
    return reply.encode();
}

}  // namespace

void require_page() {
    if (page_files().empty())
        throw InputError{"this build has no viewer; build it with -DSORTIE_VIEWER=ON"};
}

void present(Show& show, std::optional<std::uint16_t> port,
             const std::function<void(const std::string&)>& ready,
             const std::function<bool()>& stopping) {
    PageServer server{port, [&](std::string_view message) { return reply_to(message, show); }};
    ready(server.url());
    while (!stopping()) {
        server.run_for(std::chrono::milliseconds{3});
        show.advance();
    }
}

}  // namespace sortie::viewer
