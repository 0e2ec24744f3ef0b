#pragma once

#include <map>
#include <optional>

#include "shared/core/random.hpp"
#include "shared/net/transport/datagram.hpp"

namespace sortie {

/// What a link does to datagrams in one direction. Chances run from 0 to 1.
struct LinkProfile {
    Time delay{};
    Time jitter{};  ///< Each delay is off by up to this much either way, but is never negative.
    float loss = 0;
    float duplication = 0;
    float reordering = 0;  ///< The chance of being held back by `reordering_delay` more.
    Time reordering_delay = std::chrono::milliseconds{60};
    int bytes_per_second = 0;  ///< Beyond this rate datagrams queue. Zero sets no limit.
    Time longest_queue = std::chrono::milliseconds{250};  ///< One that would wait longer is lost.
};

struct Datagram {
    Address from;
    Address to;
    Bytes bytes;
};

/// One direction of a bad link. The same seed and the same calls give the same faults.
class LinkConditioner {
public:
    /// Any more are dropped, as by a router whose buffer is full.
    static constexpr std::size_t max_held = 8192;

    LinkConditioner(const LinkProfile& profile, std::uint64_t seed)
        : profile_(profile), random_{seed} {}

    /// Applies to datagrams pushed from now on.
    void set_profile(const LinkProfile& profile) { profile_ = profile; }

    void push(Time now, Datagram datagram);

    /// The next datagram that is due by `now`.
    std::optional<Datagram> pop(Time now);
    std::optional<Time> next_due() const;

private:
    void hold(Time now, Datagram datagram);

    LinkProfile profile_;
    Random random_;
    Time busy_until_{};
    std::multimap<Time, Datagram> held_;
};

}  // namespace sortie
