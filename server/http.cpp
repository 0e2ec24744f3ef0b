#include "server/http.hpp"

#include <thread>

#include <boost/asio/ip/tcp.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/core/tcp_stream.hpp>
#include <boost/beast/http.hpp>

#include "shared/core/error.hpp"
#include "shared/net/transport/udp_socket.hpp"

namespace sortie {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using asio::ip::tcp;
using boost::system::error_code;

std::pair<http::status, std::string> answer(http::verb method, std::string_view target,
                                            const Metrics& metrics) {
    const std::string_view path = target.substr(0, target.find('?'));
    if (path != "/healthz" && path != "/readyz" && path != "/metrics") {
        return {http::status::not_found, "try /healthz, /readyz or /metrics\n"};
    }
    if (method != http::verb::get && method != http::verb::head) {
        return {http::status::method_not_allowed, "use GET\n"};
    }
    if (path == "/metrics") return {http::status::ok, to_prometheus(metrics)};
    if (monotonic_time() - metrics.taken > HttpEndpoint::stall_limit) {
        return {http::status::service_unavailable, "ticks have stalled\n"};
    }
    return {http::status::ok, "ok\n"};
}

/// One request and its reply. The pending operation keeps it alive.
class Exchange : public std::enable_shared_from_this<Exchange> {
public:
    Exchange(tcp::socket socket, std::shared_ptr<const std::function<Metrics()>> metrics)
        : stream_(std::move(socket)), metrics_(std::move(metrics)) {}

    void start() {
        stream_.expires_after(HttpEndpoint::request_timeout);
        parser_.header_limit(HttpEndpoint::max_request_bytes);
        http::async_read_header(stream_, buffer_, parser_,
                                [self = shared_from_this()](error_code error, std::size_t) {
                                    if (!error) self->reply();
                                });
    }

private:
    void reply() {
        const auto& request = parser_.get();
        const auto [status, body] = answer(request.method(), request.target(), (*metrics_)());
        response_ = {status, request.version(), body};
        response_.set(http::field::content_type, "text/plain; version=0.0.4; charset=utf-8");
        response_.keep_alive(false);
        response_.prepare_payload();
        if (request.method() == http::verb::head) response_.body().clear();
        http::async_write(stream_, response_,
                          [self = shared_from_this()](error_code, std::size_t) {});
    }

    boost::beast::tcp_stream stream_;
    std::shared_ptr<const std::function<Metrics()>> metrics_;
    boost::beast::flat_buffer buffer_;
    http::request_parser<http::empty_body> parser_;
    http::response<http::string_body> response_;
};

tcp::endpoint to_endpoint(const Address& address) {
    const asio::ip::address_v6 ip{address.ip};
    if (!ip.is_v4_mapped()) return {ip, address.port};
    return {asio::ip::make_address_v4(asio::ip::v4_mapped, ip), address.port};
}

}  // namespace

struct HttpEndpoint::State {
    // Each open exchange holds a copy, so its use count is how many there are.
    std::shared_ptr<const std::function<Metrics()>> metrics;
    asio::io_context context;
    tcp::acceptor acceptor{context};
    asio::steady_timer pause{context};
    Address address;
    std::thread thread;

    void accept() {
        acceptor.async_accept([this](error_code error, tcp::socket socket) {
            if (error) {
                // Such as running out of descriptors, which would fail again at once.
                pause.expires_after(std::chrono::milliseconds{100});
                pause.async_wait([this](error_code) { accept(); });
                return;
            }
            if (std::cmp_less_equal(metrics.use_count(), max_connections)) {
                std::make_shared<Exchange>(std::move(socket), metrics)->start();
            }
            accept();
        });
    }
};

HttpEndpoint::HttpEndpoint(const Address& local, std::function<Metrics()> metrics)
    : state_(std::make_unique<State>()) {
    state_->metrics = std::make_shared<std::function<Metrics()>>(std::move(metrics));
    try {
        state_->acceptor = tcp::acceptor{state_->context, to_endpoint(local)};
    } catch (const boost::system::system_error& error) {
        throw InputError{"cannot serve HTTP on {}: {}; choose another with --http-port",
                         to_string(local), error.code().message()};
    }
    state_->address = {local.ip, state_->acceptor.local_endpoint().port()};
    state_->accept();
    state_->thread = std::thread{[this] { state_->context.run(); }};
}

HttpEndpoint::~HttpEndpoint() {
    state_->context.stop();
    state_->thread.join();
}

const Address& HttpEndpoint::address() const {
    return state_->address;
}

}  // namespace sortie
