#pragma once

#include <vector>

#include "shared/core/columns.hpp"
#include "shared/core/diff.hpp"
#include "shared/rules/reliable_events.hpp"
#include "shared/rules/replication.hpp"
#include "sim/match.hpp"
#include "sim/replay/script_notes.hpp"

namespace sortie {

/// Where a projectile is. A view track keeps this, and not how it flies, which the rules decide.
struct ShotView {
    Fixed<16> x;
    Fixed<16> y;
    Fixed<16> z;
    DefId<ProjectileDef> def;
    Team team = Team::world;
};
SORTIE_FIELDS(ShotView, x, y, z, def, team);

struct ViewHeader {
    Tick tick = 0;
    std::uint32_t scene = 0;
    MatchStatus briefing;
};
SORTIE_FIELDS(ViewHeader, tick, scene, briefing);

/// What a spectator sees at one tick.
struct ViewFrame {
    ViewHeader glimpse;
    View view;
    std::vector<std::pair<std::uint32_t, ShotView>> shots;  ///< Each is paired with its id.

    static ViewFrame of(const Match& match, std::size_t most_shots);
    /// Works as `of` does, in the memory that the frame already has.
    void fill(const Match& match, std::size_t most_shots);
};

/// The table "frames", one for each of the view's with "shots", and "events.NAME" for each list of
/// notices. Rows go by id and then by tick, so that each lies beside the one that it is most like.
std::vector<ColumnTable> view_columns(std::span<const ViewFrame> frames,
                                      const ReliableEvents& reliable_events);

/// Gathers what a spectator sees of a match, and what its scripts do.
class ViewTrack {
public:
    static constexpr int frames_per_second = 20;
    static constexpr std::size_t most_shots = 2048;  ///< In a frame.

    explicit ViewTrack(const Match& match) : scripts_(match) {}

    /// Call it after each step.
    void note(const Match& match);
    /// Gives all since the last call: the tables of view_columns, and then those of ScriptNotes.
    std::vector<ColumnTable> take();

    static const std::vector<ColumnTable>& layout();

private:
    std::vector<ViewFrame> frames_;
    std::size_t frames_filled_ = 0;
    ReliableEvents reliable_events_;
    ScriptWatcher scripts_;
    Tick ticks_ = 0;
};

struct ViewDifferences {
    std::optional<Tick> first_tick;
    std::vector<Difference> list;
};

/// The first row that differs in each column. Both must have the layout of this build.
ViewDifferences diff_views(const std::vector<ColumnTable>& left,
                           const std::vector<ColumnTable>& right, std::size_t most);

}  // namespace sortie
