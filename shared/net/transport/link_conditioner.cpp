#include "shared/net/transport/link_conditioner.hpp"

#include <algorithm>

namespace sortie {

void LinkConditioner::push(Time now, Datagram datagram) {
    if (profile_.bytes_per_second > 0) {
        if (busy_until_ - now > profile_.longest_queue) return;
        busy_until_ = std::max(busy_until_, now) + Time{std::chrono::seconds{1}} *
                                                       std::ssize(datagram.bytes) /
                                                       profile_.bytes_per_second;
        now = busy_until_;
    }
    if (random_.chance(profile_.loss)) return;
    if (random_.chance(profile_.duplication)) hold(now, datagram);
    hold(now, std::move(datagram));
}

std::optional<Datagram> LinkConditioner::pop(Time now) {
    if (held_.empty() || held_.begin()->first > now) return {};
    return std::move(held_.extract(held_.begin()).mapped());
}

std::optional<Time> LinkConditioner::next_due() const {
    if (held_.empty()) return {};
    return held_.begin()->first;
}

void LinkConditioner::hold(Time now, Datagram datagram) {
    if (held_.size() == max_held) return;
    Time delay =
        profile_.delay + std::chrono::round<Time>(profile_.jitter * random_.between(-1, 1));
    if (random_.chance(profile_.reordering)) delay += profile_.reordering_delay;
    held_.emplace(now + std::max(delay, Time{}), std::move(datagram));
}

}  // namespace sortie
