#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "shared/net/transport/datagram.hpp"

namespace sortie {

// A small HTTP server and client. They keep Beast's heavy headers in one source file.

struct HttpRequest {
    std::string method;
    std::string path;  ///< The query string is left out.
    std::string authorization;
    std::string body;
    /// Only a client sets these.
    std::vector<std::pair<std::string, std::string>> headers;
};

struct HttpResponse {
    unsigned status = 200;
    std::string body;
    std::string content_type = "text/plain; charset=utf-8";
};

/// Answers one request on each connection, from a thread of its own, until it is destroyed.
class HttpEndpoint {
public:
    using Handler = std::function<HttpResponse(const HttpRequest&)>;

    static constexpr std::size_t max_connections = 32;  ///< One more closes the oldest.
    static constexpr std::uint32_t max_body_bytes = 65'536;
    static constexpr std::uint32_t max_request_bytes = 8192;  ///< This limits the head alone.
    static constexpr std::chrono::seconds request_timeout{5};

    /// Throws InputError if it cannot bind.
    HttpEndpoint(const Address& local, Handler handler);
    ~HttpEndpoint();

    const Address& address() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

inline constexpr std::size_t max_response_bytes = 64U << 20U;

/// Asks the first of a server's addresses that takes a connection. Each has `timeout`. Throws
/// InputError if no answer comes in time.
HttpResponse http_request(std::span<const Address> addresses, const HttpRequest& request,
                          Time timeout);

}  // namespace sortie
