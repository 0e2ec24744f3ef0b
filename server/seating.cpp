#include "server/seating.hpp"

#include <algorithm>
#include <map>

#include "shared/core/digest.hpp"

namespace sortie {
namespace {

using MaybeClaim = std::optional<Seating::Claim>;

template <class Test>
std::optional<std::uint8_t> first_seat(const std::vector<MaybeClaim>& claims, const Test& test) {
    const auto found = std::ranges::find_if(claims, test);
    if (found == claims.end()) return std::nullopt;
    return static_cast<std::uint8_t>(found - claims.begin());
}

std::string player_id_of(const JoinRequest& request) {
    return request.claims ? request.claims->player_id : "";
}

auto find_key(const Seating::Claim& claim, const JoinRequest& request) {
    return std::ranges::find_if(claim.keys, [&](const ReconnectKey& key) {
        return request.ticket && secrets_match(*request.ticket, key);
    });
}

bool proves_claim(const JoinRequest& request, const Seating::Claim& claim) {
    const std::string id = player_id_of(request);
    return id.empty() ? find_key(claim, request) != claim.keys.end() : id == claim.player_id;
}

}  // namespace

std::optional<std::uint8_t> Seating::seat_owed(const JoinRequest& request) const {
    return first_seat(
        claims_, [&](const MaybeClaim& claim) { return claim && proves_claim(request, *claim); });
}

std::optional<std::uint8_t> Seating::seat_of_key(const JoinRequest& request) const {
    return first_seat(claims_, [&](const MaybeClaim& claim) {
        return claim && proves_claim(request, *claim) &&
               find_key(*claim, request) != claim->keys.end();
    });
}

std::optional<std::uint8_t> Seating::seat_named(const JoinRequest& request, Time now) const {
    return first_seat(claims_, [&](const MaybeClaim& claim) {
        return claim && claim->session == 0 && claim->name == request.name &&
               now >= claim->name_counts_from;
    });
}

std::optional<std::uint8_t> Seating::free_seat() const {
    return first_seat(claims_, [](const MaybeClaim& claim) { return !claim; });
}

bool Seating::empty() const {
    return !first_seat(claims_, [](const MaybeClaim& claim) { return claim.has_value(); });
}

bool Seating::awaits_anyone() const {
    return std::ranges::any_of(claims_,
                               [](const MaybeClaim& claim) { return claim && claim->awaited; });
}

void Seating::take(std::uint8_t seat, SessionId session, const JoinRequest& request,
                   const RandomBytes& random) {
    MaybeClaim& earlier = claims_.at(seat);
    Claim& claim = earlier ? *earlier : earlier.emplace();
    claim.taken_by_name = claim.name && !proves_claim(request, claim);
    claim.session = session;
    claim.awaited = false;
    claim.player_id = player_id_of(request);

    // A key outlasts its use, in case this session fails before the welcome reaches it.
    if (const auto key = find_key(claim, request); key != claim.keys.end()) {
        claim.keys.erase(std::next(key), claim.keys.end());
    } else if (claim.taken_by_name || claim.keys.empty()) {
        if (claim.keys.size() == most_keys) claim.keys.pop_back();
        random(claim.keys.emplace_back());
    }
}

void Seating::give_back(std::uint8_t seat) {
    MaybeClaim& claim = claims_.at(seat);
    if (!claim || claim->played == Time{}) {
        claim.reset();
        return;
    }
    claim->session = 0;
    if (!claim->taken_by_name) return;
    claim->keys.pop_back();
    claim->player_id.clear();
}

bool Seating::free_hoarded_seats(std::span<Seating* const> matches, Time brief) {
    std::map<Address, std::vector<MaybeClaim*>> by_source;
    for (Seating* seating : matches) {
        for (MaybeClaim& claim : seating->claims_) {
            if (claim && claim->session == 0 && claim->source && claim->played < brief)
                by_source[*claim->source].push_back(&claim);
        }
    }
    const auto played = [](const MaybeClaim* claim) { return *claim ? (*claim)->played : Time{}; };
    bool freed = false;
    for (auto& [source, claims] : by_source) {
        claims.erase(std::ranges::max_element(claims, {}, played));
        for (MaybeClaim* claim : claims) claim->reset();
        freed = freed || !claims.empty();
    }
    return freed;
}

}  // namespace sortie
