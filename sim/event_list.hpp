#pragma once

#include <limits>
#include <span>
#include <utility>
#include <vector>

namespace sortie {

/// One tick's events of one kind. It is a vector that remembers how long it was when a system first
/// read it, so that the step can tell if one was emitted too late for that system to see.
template <class Event>
class EventList : public std::vector<Event> {
    using Base = std::vector<Event>;

public:
    using Base::Base;
    EventList() = default;
    EventList(Base events) : Base(std::move(events)) {}

    // NOLINTBEGIN(bugprone-derived-method-shadowing-base-method): these count as reads.
    auto begin() { return note_read(), Base::begin(); }
    auto begin() const { return note_read(), Base::begin(); }
    Event* data() { return note_read(), Base::data(); }
    const Event* data() const { return note_read(), Base::data(); }
    bool empty() const { return note_read(), Base::empty(); }

    void clear() {
        Base::clear();
        read_ = unread;
    }
    // NOLINTEND(bugprone-derived-method-shadowing-base-method)

    /// Reads the list for a system that has no need of the events that come later in the tick.
    std::span<const Event> so_far() const { return {Base::data(), Base::size()}; }

    /// Ends the tick's bookkeeping, after which reading writes nothing and so is safe on any
    /// thread. Gives false if some event came after a read.
    bool close() { return Base::size() <= std::exchange(read_, 0); }

private:
    static constexpr std::size_t unread = std::numeric_limits<std::size_t>::max();

    void note_read() const {
        if (Base::size() < read_) read_ = Base::size();
    }

    mutable std::size_t read_ = unread;
};

}  // namespace sortie
