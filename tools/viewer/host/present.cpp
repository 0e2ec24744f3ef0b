#include "tools/viewer/host/present.hpp"

#include "shared/core/error.hpp"
#include "shared/core/files.hpp"
#include "shared/core/parse_json.hpp"
#include "shared/core/text.hpp"
#include "tools/viewer/host/page_files.hpp"
#include "tools/viewer/host/page_server.hpp"

namespace sortie::viewer {
namespace {

/// The browser's own storage goes by port, and so would not outlast a run.
std::filesystem::path options_file() {
    const auto folder = [](const char* variable) {
        const char* value = std::getenv(variable);
        return std::filesystem::path{value ? value : ""};
    };
    if (const auto config = folder("XDG_CONFIG_HOME"); !config.empty())
        return config / "sortie/viewer.json";
    if (const auto home = folder("HOME"); !home.empty()) return home / ".config/sortie/viewer.json";
    throw InputError{"there is nowhere to keep the options; set HOME or XDG_CONFIG_HOME"};
}

std::string saved_options() {
    const std::filesystem::path file = options_file();
    return exists(file) ? std::string{as_text(read_file(file, PageServer::longest_message))} : "";
}

void save_options(const std::string& text) {
    const std::filesystem::path file = options_file();
    std::error_code ignored;  // Writing says what is wrong.
    create_directories(file.parent_path(), ignored);
    write_file(file, as_bytes(text));
}

std::string reply_to(std::string_view message, Show& show) {
    Reply reply;
    try {
        const Json request = parse_json_or_null(message);
        if (!request.is_object()) throw InputError{"the request is not a JSON object"};
        if (request.contains("hello")) {
            reply["use"] = show.use();
            reply["options"] = saved_options();
        } else if (request.contains("options")) {
            save_options(request["options"].get<std::string>());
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

void present(Show& show, std::uint16_t port, const std::function<void(const std::string&)>& ready,
             const std::function<bool()>& stopping) {
    PageServer server{port, [&](std::string_view message) { return reply_to(message, show); }};
    ready(server.url());
    while (!stopping()) {
        server.run_for(std::chrono::milliseconds{3});
        show.advance();
    }
}

}  // namespace sortie::viewer
