#pragma once

#include <filesystem>
#include <fstream>
#include <functional>

#include "shared/core/error.hpp"
#include "sim/replay/replay_reader.hpp"
#include "tools/replays/columns_json.hpp"

namespace sortie {

/// A replay on disk, shown as JSON whatever rules it was played under. Everything throws
/// InputError.
class OpenReplay {
public:
    explicit OpenReplay(const std::filesystem::path& file);

    ReplayReader& reader() { return reader_; }
    /// Gives null if this build cannot read the replay's pack.
    const std::shared_ptr<const Content>& content() const { return content_; }

    /// Describes the replay. It checks every chunk, but simulates nothing.
    Json info();
    /// The whole world. Under other rules, that is the one of the keyframe before; "tick" says
    /// which.
    Json dump(Tick tick);
    Json dump_keyframe(const ChunkLocation& keyframe);
    /// The tables of view_columns, for one chunk of ticks.
    Json view(const ChunkLocation& ticks);
    /// Each event of these ticks in order, with its "tick" and its kind as "event".
    void for_each_event(Tick from, Tick to, const std::function<void(const Json&)>& visit);

private:
    Json dump_of(Tick tick, const std::vector<ColumnTable>& tables) const;

    std::ifstream stream_;
    ReplayReader reader_;
    std::shared_ptr<const Content> content_;
    ColumnsJson world_json_;
    ColumnsJson view_json_;
};

/// Runs `action`, and puts the file's name before any InputError.
template <class Action>
auto naming(const std::filesystem::path& file, const Action& action) {
    try {
        return action();
    } catch (const InputError& error) {
        if (std::string_view{error.what()}.starts_with("cannot ")) throw;
        throw InputError{"{}: {}", file.string(), error.what()};
    }
}

}  // namespace sortie
