#include "server/operation/queries.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

namespace sortie {

namespace {

using namespace std::string_view_literals;

/// A reply is never split: what does not fit in one datagram is left out.
class QueryReply {
public:
    explicit QueryReply(char type) { bytes_.push_back(static_cast<std::uint8_t>(type)); }

    template <class Number>
    QueryReply& number(Number value) {
        std::ranges::copy(std::bit_cast<std::array<std::uint8_t, sizeof value>>(value),
                          std::back_inserter(bytes_));
        return *this;
    }
    QueryReply& count(std::size_t value) {
        return number(static_cast<std::uint8_t>(std::min<std::size_t>(value, 255)));
    }

    QueryReply& text(std::string_view text) {
        std::size_t size = std::min(text.size(), longest_text);
        while (size > 0 && size < text.size() &&
               (static_cast<std::uint8_t>(text[size]) & 0xC0U) == 0x80)
            --size;
        std::ranges::copy_if(as_bytes(text.substr(0, size)), std::back_inserter(bytes_),
                             [](std::uint8_t byte) { return byte >= 0x20; });
        bytes_.push_back(0);
        return *this;
    }

    /// Adds an entry and counts it, if there is room.
    void list(const QueryReply& entry) {
        constexpr std::size_t head = 5;
        if (bytes_[head] == 255 || bytes_.size() + entry.bytes_.size() - head > max_datagram_bytes)
            return;
        bytes_.insert(bytes_.end(), entry.bytes_.begin() + head, entry.bytes_.end());
        ++bytes_[head];
    }

    Bytes take() { return std::move(bytes_); }

private:
    static constexpr std::size_t longest_text = 64;

    Bytes bytes_{0xFF, 0xFF, 0xFF, 0xFF};
};

Bytes info_reply(const Listing& listing) {
    constexpr std::uint8_t protocol = 17;
    constexpr std::uint8_t has_keywords = 0x20;
    return QueryReply{'I'}
        .number(protocol)
        .text(listing.name)
        .text(listing.map)
        .text("sortie")
        .text("Sortie")
        .number(std::uint16_t{0})
        .count(listing.players.size() + listing.bots)
        .count(listing.seats)
        .count(listing.bots)
        .number('d')
        .number('l')
        .number(listing.locked)
        .number(false)
        .text(SORTIE_VERSION)
        .number(has_keywords)
        .text("coop")
        .take();
}

Bytes players_reply(const Listing& listing) {
    QueryReply reply{'D'};
    reply.count(0);
    for (const auto& [name, score, seconds] : listing.players)
        reply.list(QueryReply{0}.count(0).text(name).number(score).number(seconds));
    return reply.take();
}

Bytes rules_reply(const Listing& listing) {
    QueryReply reply{'E'};
    reply.number(std::int16_t{0});
    for (const auto& [name, value] : listing.rules)
        reply.list(QueryReply{0}.text(name).text(value));
    return reply.take();
}

}  // namespace

Queries::Queries(const RandomBytes& random)
    : cookies_(random),
      limiter_({.burst = 32, .interval = std::chrono::milliseconds{50}}, 4096, random) {}

std::uint32_t Queries::challenge(Time now, const Address& from) const {
    std::uint32_t value = 0;
    std::memcpy(&value, cookies_.issue(now, {from.ip}, {}).data(), sizeof value);
    // Clients send 0 or all ones when they have none.
    return value >> 1U | 1U;
}

std::optional<Bytes> Queries::answer(Time now, const Address& from, ByteView query,
                                     const std::function<Listing()>& listing) {
    constexpr std::string_view info_request = "TSource Engine Query\0"sv;
    const std::string_view request = as_text(query).substr(4);
    const bool wants_info = request.starts_with(info_request);
    std::uint32_t given = 0;
    const std::string_view rest =
        request.substr(std::min(wants_info ? info_request.size() : 1, request.size()));
    if (rest.size() >= sizeof given) std::memcpy(&given, rest.data(), sizeof given);

    // 'W' asks only for a challenge. Its bare five-byte form is shorter than the answer, and so
    // is not served: like the others, it needs four more bytes.
    const bool asks = !request.empty() && "UVW"sv.find(request.front()) != std::string_view::npos &&
                      rest.size() >= sizeof given;
    if (!wants_info && !asks) return std::nullopt;
    if (request.front() == 'W' || (given != challenge(now, from) &&
                                   given != challenge(now - Cookies::longest_life / 2, from)))
        return QueryReply{'A'}.number(challenge(now, from)).take();

    if (!limiter_.allows(now, from)) return std::nullopt;
    limiter_.charge(now, from);
    if (wants_info) return info_reply(listing());
    return request.front() == 'U' ? players_reply(listing()) : rules_reply(listing());
}

}  // namespace sortie
