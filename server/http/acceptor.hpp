#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <utility>

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/steady_timer.hpp>

namespace sortie {

/// Hands on each connection to a TCP port, for as long as its context is run.
class Acceptor {
public:
    using Tcp = boost::asio::ip::tcp;

    /// Throws boost::system::system_error if it cannot bind.
    Acceptor(boost::asio::io_context& context, const Tcp::endpoint& local,
             std::function<void(Tcp::socket)> take)
        : acceptor_(context, local), pause_(context), take_(std::move(take)) {
        accept();
    }
    Acceptor(const Acceptor&) = delete;
    Acceptor& operator=(const Acceptor&) = delete;

    std::uint16_t port() const { return acceptor_.local_endpoint().port(); }

private:
    void accept() {
        acceptor_.async_accept([this](boost::system::error_code error, Tcp::socket socket) {
            if (error) {
                // An error such as a lack of descriptors would recur at once.
                pause_.expires_after(std::chrono::milliseconds{100});
                pause_.async_wait([this](boost::system::error_code /*error*/) { accept(); });
                return;
            }
            take_(std::move(socket));
            accept();
        });
    }

    Tcp::acceptor acceptor_;
    boost::asio::steady_timer pause_;
    std::function<void(Tcp::socket)> take_;
};

}  // namespace sortie
