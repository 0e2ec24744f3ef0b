#include "server/http/http.hpp"

#include <deque>
#include <thread>
#include <utility>

#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/core/tcp_stream.hpp>
#include <boost/beast/http.hpp>

#include "server/http/acceptor.hpp"
#include "shared/core/error.hpp"

namespace sortie {

namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using asio::ip::tcp;
using boost::system::error_code;

/// One request and its reply. The pending operation keeps it alive.
class Exchange : public std::enable_shared_from_this<Exchange> {
public:
    Exchange(tcp::socket socket, std::shared_ptr<const HttpEndpoint::Handler> handler)
        : stream_(std::move(socket)), handler_(std::move(handler)) {}

    void start() {
        stream_.expires_after(HttpEndpoint::request_timeout);
        parser_.header_limit(HttpEndpoint::max_request_bytes);
        parser_.body_limit(HttpEndpoint::max_body_bytes);
        http::async_read(stream_, buffer_, parser_,
                         [self = shared_from_this()](error_code error, std::size_t) {
                             if (error == http::error::body_limit)
                                 self->reply({413,
                                              R"({"error":"the request is too large"})"
                                              "\n",
                                              "application/json"});
                             if (!error) self->reply(self->answer());
                         });
    }

    void hang_up() { stream_.close(); }

private:
    HttpResponse answer() const {
        const auto& request = parser_.get();
        const std::string target{request.target()};
        try {
            return (*handler_)({request.method() == http::verb::head
                                    ? "GET"
                                    : std::string{request.method_string()},
                                target.substr(0, target.find('?')),
                                std::string{request[http::field::authorization]}, request.body()});
        } catch (const std::exception& error) {
            return {500, error.what()};
        }
    }

    void reply(const HttpResponse& answer) {
        response_ = {static_cast<http::status>(answer.status), parser_.get().version(),
                     answer.body};
        response_.set(http::field::content_type, answer.content_type);
        response_.set("X-Content-Type-Options", "nosniff");
        if (answer.status == 401) response_.set(http::field::www_authenticate, "Bearer");
        response_.keep_alive(false);
        response_.prepare_payload();
        if (parser_.get().method() == http::verb::head) response_.body().clear();
        http::async_write(stream_, response_,
                          [self = shared_from_this()](error_code, std::size_t) {});
    }

    boost::beast::tcp_stream stream_;
    std::shared_ptr<const HttpEndpoint::Handler> handler_;
    boost::beast::flat_buffer buffer_;
    http::request_parser<http::string_body> parser_;
    http::response<http::string_body> response_;
};

tcp::endpoint to_endpoint(const Address& address) {
    const asio::ip::address_v6 ip{address.ip};
    if (!ip.is_v4_mapped()) return {ip, address.port};
    return {asio::ip::make_address_v4(asio::ip::v4_mapped, ip), address.port};
}

}  // namespace

struct HttpEndpoint::State {
    State(const Address& local, Handler answer)
        : handler(std::make_shared<Handler>(std::move(answer))),
          acceptor(context, to_endpoint(local),
                   [this](tcp::socket socket) { take(std::move(socket)); }),
          address{local.ip, acceptor.port()} {}

    void take(tcp::socket socket) {
        std::erase_if(exchanges, [](const auto& exchange) { return exchange.expired(); });
        // An honest exchange is over in a moment, so the oldest is the one that is idle or slow.
        if (exchanges.size() == max_connections) {
            if (const auto oldest = exchanges.front().lock()) oldest->hang_up();
            exchanges.pop_front();
        }
        const auto exchange = std::make_shared<Exchange>(std::move(socket), handler);
        exchanges.emplace_back(exchange);
        exchange->start();
    }

    std::deque<std::weak_ptr<Exchange>> exchanges;
    std::shared_ptr<const Handler> handler;
    asio::io_context context;
    Acceptor acceptor;
    asio::steady_timer closing{context};
    Address address;
    std::thread thread;
};

HttpEndpoint::HttpEndpoint(const Address& local, Handler handler) {
    try {
        state_ = std::make_unique<State>(local, std::move(handler));
    } catch (const boost::system::system_error& error) {
        throw InputError{"cannot serve HTTP on {}: {}; choose another with --http-port",
                         to_string(local), error.code().message()};
    }
    state_->thread = std::thread{[this] { state_->context.run(); }};
}

// NOLINTNEXTLINE(bugprone-exception-escape): only a lack of memory would throw.
HttpEndpoint::~HttpEndpoint() {
    // The reply to a request that has just stopped the server needs a moment to go out.
    asio::post(state_->context, [this] {
        state_->closing.expires_after(std::chrono::milliseconds{20});
        state_->closing.async_wait([this](error_code) { state_->context.stop(); });
    });
    state_->thread.join();
}

const Address& HttpEndpoint::address() const {
    return state_->address;
}

HttpResponse http_request(std::span<const Address> addresses, const HttpRequest& request,
                          Time timeout) {
    http::request<http::string_body> message{http::string_to_verb(request.method), request.path, 11,
                                             request.body};
    message.set(http::field::content_type, "application/json");
    if (!request.authorization.empty())
        message.set(http::field::authorization, request.authorization);
    message.prepare_payload();

    asio::io_context context;
    boost::beast::tcp_stream stream{context};
    boost::beast::flat_buffer buffer;
    http::response_parser<http::string_body> parser;
    parser.body_limit(max_response_bytes);
    std::string server;
    const auto finish = [&](error_code error, std::size_t /*bytes*/ = 0) {
        if (error) throw InputError{"{} did not answer: {}", server, error.message()};
    };
    const auto wait = [&] {
        context.restart();
        context.run();
    };
    error_code unconnected;
    for (const Address& address : addresses) {
        server += (server.empty() ? "" : " or ") + to_string(address);
        message.set(http::field::host, to_string(address));
        stream.close();
        stream.expires_after(timeout);
        stream.async_connect(to_endpoint(address), [&](error_code error) { unconnected = error; });
        wait();
        if (!unconnected) break;
    }
    finish(unconnected);
    for (const auto& [name, value] : request.headers) message.set(name, value);
    http::async_write(stream, message, finish);
    wait();
    http::async_read(stream, buffer, parser, finish);
    wait();
    return {parser.get().result_int(), parser.get().body()};
}

}  // namespace sortie
