#pragma once

#include <set>

#include "server/recovery/rebuild.hpp"

namespace sortie {

/// What a server can take on.
struct Vacancies {
    std::size_t count = 0;
    std::set<std::string> names_in_use;
    std::shared_ptr<const Campaign> campaign;
};

/// Finds the matches in a folder that no server runs, and claims them. It waits for the disk, and
/// is for one thread at a time.
class OrphanFinder {
public:
    static constexpr std::size_t most_listed = 65'536;
    /// A match that loses its server more often than this in a row is ended where it stands.
    static constexpr int most_recoveries = 5;
    /// So is one that was being stepped in this many crashes.
    static constexpr std::uintmax_t most_crashes = 2;
    /// Even ending it means rebuilding it, which is tried only this many times more.
    static constexpr int most_endings = 3;
    /// A dead server's matches are left for one or two such spans, since its clients look for them
    /// at its address, where its replacement is likely to appear.
    static constexpr int searches_per_sweep = 20;

    OrphanFinder(ServerOptions options, std::shared_ptr<Journal> journal);

    /// The first search claims any match, and later ones at once only those that were handed over.
    std::vector<Orphan> search(Vacancies vacancies);
    /// Lists the matches that are, or were last, another server's.
    std::vector<RoomState> matches_elsewhere() const;
    /// No server will try this match again. The caller holds its replay's lock.
    void give_up(const std::filesystem::path& replay, std::string_view cause) const;

private:
    std::set<std::filesystem::path> replays_with(const char* extension) const;
    std::vector<std::filesystem::path> candidates();
    std::optional<Orphan> claim(const std::filesystem::path& replay, const Vacancies& vacancies);
    std::optional<Orphan> examine(LockedFile& file, const Vacancies& vacancies);
    std::optional<std::string> why_unfit(const StartChunk& start, const Campaign& own) const;

    ServerOptions options_;
    std::shared_ptr<Journal> journal_;
    std::uint64_t searches_ = 0;
    std::set<std::filesystem::path> unowned_;  // The last sweep found these.
    std::set<std::filesystem::path> unfit_;    // These are left for a server that they suit.
};

}  // namespace sortie
