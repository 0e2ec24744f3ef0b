#include "shared/net/transport/peer_path.hpp"

namespace sortie {
namespace {

constexpr std::size_t challenge_bytes = empty_packet_bytes + frame_header_bytes + sizeof(Challenge);
constexpr Time challenge_interval = std::chrono::milliseconds{50};

}  // namespace

std::optional<Challenge> PeerPath::heard_from(Time now, const Address& from, std::size_t size) {
    if (from == proven_) return {};
    if (!candidate_ || candidate_->address != from) {
        candidate_ = Candidate{.address = from, .next_challenge = now};
        secure_random(candidate_->challenge);
    }
    Candidate& candidate = *candidate_;
    candidate.credit += size;
    if (candidate.credit < challenge_bytes || now < candidate.next_challenge) return {};
    candidate.credit -= challenge_bytes;
    candidate.next_challenge = now + challenge_interval;
    return candidate.challenge;
}

void PeerPath::echoed(const Address& from, const Challenge& echo) {
    if (!candidate_ || candidate_->address != from || candidate_->challenge != echo) return;
    proven_ = from;
    candidate_.reset();
}

}  // namespace sortie
