#include "tools/viewer/host/page_server.hpp"

#include <boost/asio/ip/tcp.hpp>
#include <boost/beast/core.hpp>
#include <boost/beast/http.hpp>
#include <boost/beast/websocket.hpp>

#include "server/http/acceptor.hpp"
#include "shared/core/error.hpp"
#include "tools/viewer/host/page_files.hpp"

namespace sortie::viewer {
namespace {

namespace asio = boost::asio;
namespace beast = boost::beast;
namespace http = beast::http;
using Tcp = asio::ip::tcp;
using HttpRequest = http::request<http::empty_body>;

/// Another site can reach a loopback port by a name of its own, or from a page of its own. The
/// first shows in Host, and the second in Origin, which browsers always send with a WebSocket.
bool is_from_own_page(const HttpRequest& request, std::uint16_t port) {
    const std::string host{request[http::field::host]};
    const std::string suffix = port == 80 ? "" : fmt::format(":{}", port);
    if (request.count(http::field::host) != 1 ||
        (host != "127.0.0.1" + suffix && host != "localhost" + suffix))
        return false;
    if (request.count(http::field::origin) == 0) return !beast::websocket::is_upgrade(request);
    return std::string{request[http::field::origin]} == "http://" + host;
}

const char* media_type(std::string_view path) {
    if (path.ends_with(".js")) return "text/javascript; charset=utf-8";
    return path.ends_with(".css") ? "text/css; charset=utf-8" : "text/html; charset=utf-8";
}

}  // namespace

struct PageServer::State {
    State(std::uint16_t wanted_port, Answer answering)
        : answer(std::move(answering)),
          acceptor(context, {asio::ip::address_v4::loopback(), wanted_port},
                   [this](Tcp::socket socket) { take(std::move(socket)); }),
          port(acceptor.port()) {}

    void take(Tcp::socket socket);

    Answer answer;
    std::size_t connections = 0;  // Before the context, whose handlers own the visits.
    asio::io_context context;
    Acceptor acceptor;
    std::uint16_t port;
};

/// One connection: a single HTTP request, or a WebSocket.
class PageServer::Visit : public std::enable_shared_from_this<Visit> {
public:
    Visit(State& server, Tcp::socket socket) : server_(server), stream_(std::move(socket)) {
        ++server_.connections;
    }
    Visit(const Visit&) = delete;
    Visit& operator=(const Visit&) = delete;
    ~Visit() { --server_.connections; }

    void start() {
        stream_.next_layer().expires_after(patience);
        http::async_read(stream_.next_layer(), buffer_, request_, then(&Visit::route));
    }

private:
    /// After an error nothing holds the visit, so it closes. Every operation takes this one type,
    /// which halves the time to compile.
    std::function<void(beast::error_code, std::size_t)> then(void (Visit::*next)()) {
        return [self = shared_from_this(), next](beast::error_code error, std::size_t /*bytes*/) {
            if (!error) (*self.*next)();
        };
    }

    void route() {
        const std::string target{request_.target()};
        const std::string path = target == "/" ? "/index.html" : target;
        const auto file = page_files().find(path);
        if (!is_from_own_page(request_, server_.port)) {
            respond(http::status::forbidden, "Only the viewer's own page may ask.\n");
        } else if (request_.method() != http::verb::get) {
            respond(http::status::method_not_allowed, "Only GET is served.\n");
        } else if (path == "/socket" && beast::websocket::is_upgrade(request_)) {
            upgrade();
        } else if (file == page_files().end()) {
            respond(http::status::not_found, "There is no such file.\n");
        } else {
            respond(http::status::ok, file->second, media_type(path));
        }
    }

    void respond(http::status status, std::string_view body, const char* type = "text/plain") {
        outgoing_ = fmt::format(
            "HTTP/1.1 {} {}\r\nContent-Type: {}\r\nContent-Length: {}\r\nConnection: close\r\n"
            "Cache-Control: no-store\r\nX-Content-Type-Options: nosniff\r\n"
            "Cross-Origin-Resource-Policy: same-origin\r\n"
            "Content-Security-Policy: default-src 'self'; img-src data:; frame-ancestors 'none'; "
            "require-trusted-types-for 'script'\r\n\r\n{}",
            static_cast<unsigned>(status), std::string{http::obsolete_reason(status)}, type,
            body.size(), body);
        asio::async_write(stream_.next_layer(), asio::buffer(outgoing_), then(&Visit::hang_up));
    }

    void hang_up() { stream_.next_layer().close(); }

    void upgrade() {
        stream_.next_layer().expires_never();
        stream_.set_option(beast::websocket::stream_base::timeout{patience, patience, true});
        stream_.read_message_max(longest_message);
        stream_.binary(true);
        stream_.auto_fragment(false);
        stream_.async_accept(
            request_, [next = then(&Visit::listen)](beast::error_code error) { next(error, 0); });
    }

    void listen() {
        buffer_.clear();
        stream_.async_read(buffer_, then(&Visit::answer));
    }

    void answer() {
        outgoing_ = server_.answer(beast::buffers_to_string(buffer_.data()));
        stream_.async_write(asio::buffer(outgoing_), then(&Visit::listen));
    }

    State& server_;
    beast::websocket::stream<beast::tcp_stream, false> stream_;
    beast::flat_buffer buffer_;
    HttpRequest request_;
    std::string outgoing_;
};

void PageServer::State::take(Tcp::socket socket) {
    beast::error_code error;
    if (connections < most_connections && !socket.set_option(Tcp::no_delay{true}, error))
        std::make_shared<Visit>(*this, std::move(socket))->start();
}

PageServer::PageServer(std::optional<std::uint16_t> port, const Answer& answer) {
    for (int tried = 0; !state_; ++tried) {
        const int usual = tried < usual_ports ? first_usual_port + tried : 0;
        const std::uint16_t wanted = port.value_or(static_cast<std::uint16_t>(usual));
        try {
            state_ = std::make_unique<State>(wanted, answer);
        } catch (const boost::system::system_error& failure) {
            if (port || wanted == 0)
                throw InputError{
                    "cannot serve the page on 127.0.0.1:{}: {}; choose another --http-port", wanted,
                    failure.code().message()};
        }
    }
}

PageServer::~PageServer() = default;

std::string PageServer::url() const {
    return fmt::format("http://127.0.0.1:{}/", state_->port);
}

void PageServer::run_for(std::chrono::milliseconds time) {
    state_->context.run_for(time);
}

}  // namespace sortie::viewer
