#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <string>

namespace sortie::viewer {

/// Serves the page and its WebSocket on 127.0.0.1, to that page alone.
class PageServer {
public:
    static constexpr int first_usual_port = 7790;
    static constexpr int usual_ports = 10;
    static constexpr std::size_t most_connections = 32;
    static constexpr std::size_t longest_message = 16'384;
    /// A request must arrive, and an answer be taken, within this time.
    static constexpr std::chrono::seconds patience{30};

    /// Gives the binary message that answers one of the page's.
    using Answer = std::function<std::string(std::string_view message)>;

    /// With no port, it takes the first usual one that is free, so that a page finds a program that
    /// was started again. Port 0 picks any free one. Throws InputError.
    PageServer(std::optional<std::uint16_t> port, const Answer& answer);
    ~PageServer();

    std::string url() const;
    /// All of its work is done within this call.
    void run_for(std::chrono::milliseconds time);

private:
    struct State;
    class Visit;
    std::unique_ptr<State> state_;
};

}  // namespace sortie::viewer
