#pragma once

#include <deque>

#include "shared/client/client.hpp"
#include "shared/core/json.hpp"

namespace sortie::viewer {

/// Chat, announcements and the pack's messages, both ways. The last lines outlast a page.
class Conversation {
public:
    static constexpr std::size_t most_lines = 64;

    /// Has the callbacks add lines here.
    void listen(ClientCallbacks& callbacks);
    /// Sends a request's "say" and its "send". What cannot be sent becomes a line.
    void send(const Json& request, Client& client);
    /// Gives the lines whose "serial" is higher.
    Json lines_after(double serial) const;

private:
    void add(Json line);

    std::deque<Json> lines_;
    std::int64_t serial_ = 0;
};

}  // namespace sortie::viewer
