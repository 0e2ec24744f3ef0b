#pragma once

#include "sim/mode/roster.hpp"
#include "tools/viewer/host/chronicle.hpp"

namespace sortie::viewer {

/// The marks of a replay's timeline. They are found a chunk at a time, so that a long replay opens
/// at once.
class Marks {
public:
    /// Kills have this limit, and all the others together have it too.
    static constexpr std::size_t most = 4096;

    /// Both must outlive it.
    Marks(OpenReplay& replay, Chronicle& chronicle) : replay_(replay), chronicle_(chronicle) {}

    void read_on();
    bool complete() const { return next_chunk_ == chronicle_.chunks().size(); }
    /// The list only grows.
    const std::vector<Json>& list() const { return list_; }

private:
    void read_roster();
    Json named(Json who) const;
    void note_cue(const Json& tick, const Json& cue);
    void note_death(const Json& tick, const Json& death);
    void add(Json mark);

    OpenReplay& replay_;
    Chronicle& chronicle_;
    std::size_t next_chunk_ = 0;
    std::vector<Json> list_;
    std::size_t kills_ = 0;
    Roster roster_;
    std::map<std::uint32_t, Tick> downed_at_;  // By entity, for those that have a mark.
};

}  // namespace sortie::viewer
