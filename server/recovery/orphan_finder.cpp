#include "server/recovery/orphan_finder.hpp"

#include <cerrno>

#include <fmt/format.h>

#include "server/storage/running_files.hpp"
#include "shared/core/error.hpp"
#include "shared/core/files.hpp"
#include "shared/core/text.hpp"

namespace sortie {
namespace {

namespace fs = std::filesystem;

RoomState room_beside(const fs::path& replay) {
    return read_room_state(
        as_text(read_file(RunningFiles{replay}.room, RoomState::most_file_bytes)));
}

/// Gives nothing for a match that is just beginning or ending, or whose file is damaged.
std::optional<RoomState> readable_room_beside(const fs::path& replay) {
    try {
        return room_beside(replay);
    } catch (const std::exception&) {
        return std::nullopt;
    }
}

/// No tick is recorded before the first keyframe, so a replay without one holds nothing of value.
bool has_first_keyframe(const fs::path& replay) {
    constexpr std::uintmax_t identifier_bytes = 12;
    if (fs::file_size(replay) < identifier_bytes) return false;
    std::ifstream stream = open_for_reading(replay);
    ChunkReader reader{stream};
    if (!reader.next()) return false;
    while (const std::optional<ChunkLocation> place = reader.skip()) {
        if (place->kind == ChunkKind::keyframe) return true;
    }
    return false;
}

/// A power cut can leave zeros at the end of a file, or in its last chunks.
void drop_damaged_tail(LockedFile& file) {
    std::ifstream stream = open_for_reading(file.path());
    ChunkReader reader{stream};
    const std::optional<Chunk> start = reader.next();
    if (!start || incompatibility_of(std::get<StartChunk>(*start))) return;
    const auto is_sound = [&](const auto& read) {
        try {
            read();
            return true;
        } catch (const InputError&) {
            if (stream.bad()) throw;
            return false;
        }
    };
    std::vector<ChunkLocation> places;
    const bool whole = is_sound([&] {
        while (const std::optional<ChunkLocation> place = reader.skip()) places.push_back(*place);
    });
    std::optional<std::size_t> end;
    if (!whole) end = reader.tail().offset;
    for (; !places.empty() && !is_sound([&] { reader.read_at(places.back()); }); places.pop_back())
        end = places.back().offset;
    if (end) file.cut_to(*end);
}

}  // namespace

OrphanFinder::OrphanFinder(ServerOptions options, std::shared_ptr<Journal> journal)
    : options_(std::move(options)), journal_(std::move(journal)) {}

std::set<fs::path> OrphanFinder::replays_with(const char* extension) const {
    std::set<fs::path> replays;
    std::error_code error;
    for (fs::directory_iterator entry{options_.record_folder / RunningFiles::folder_name, error};
         !error && entry != end(entry) && replays.size() < most_listed; entry.increment(error)) {
        if (entry->path().extension() == extension)
            replays.insert((options_.record_folder / entry->path().stem()) += ".replay");
    }
    return replays;
}

std::vector<RoomState> OrphanFinder::matches_elsewhere() const {
    std::vector<RoomState> rooms;
    for (const fs::path& replay : replays_with(RunningFiles::room_extension)) {
        std::optional<RoomState> room = readable_room_beside(replay);
        if (room && room->server != options_.public_address) rooms.push_back(*std::move(room));
    }
    return rooms;
}

std::vector<fs::path> OrphanFinder::candidates() {
    const std::uint64_t number = searches_++;
    const std::set<fs::path> offered = replays_with(RunningFiles::offer_extension);
    std::vector<fs::path> found{offered.begin(), offered.end()};
    if (number % searches_per_sweep != 0) return found;

    const std::set<fs::path> running = replays_with(RunningFiles::room_extension);
    std::erase_if(unfit_, [&](const fs::path& replay) { return !running.contains(replay); });
    const std::set<fs::path> unowned_before = std::exchange(unowned_, {});
    for (const fs::path& replay : running) {
        if (offered.contains(replay)) continue;
        if (!LockedFile::open(replay, Opening::existing) && errno == EWOULDBLOCK) continue;
        unowned_.insert(replay);
        if (number == 0 || unowned_before.contains(replay)) found.push_back(replay);
    }
    // If there is not room for all, those whose clients dial this address come first.
    auto next = found.begin();
    for (auto replay = found.begin(); replay != found.end(); ++replay) {
        const std::optional<RoomState> room = readable_room_beside(*replay);
        if (room && room->server == options_.public_address) std::iter_swap(next++, replay);
    }
    return found;
}

std::vector<Orphan> OrphanFinder::search(Vacancies vacancies) {
    std::vector<Orphan> orphans;
    for (const fs::path& replay : candidates()) {
        if (orphans.size() == vacancies.count) break;
        std::optional<Orphan> orphan = claim(replay, vacancies);
        if (!orphan) continue;
        if (!orphan->room.name.empty()) vacancies.names_in_use.insert(orphan->room.name);
        orphans.push_back(*std::move(orphan));
    }
    return orphans;
}

std::optional<Orphan> OrphanFinder::claim(const fs::path& replay, const Vacancies& vacancies) {
    if (unfit_.contains(replay)) return std::nullopt;
    std::optional<LockedFile> file = LockedFile::open(replay, Opening::existing);
    if (!file && errno == ENOENT) RunningFiles{replay}.remove();
    if (!file || !file->is_locked()) return std::nullopt;
    try {
        return examine(*file, vacancies);
    } catch (const std::exception& error) {
        // The cause may be this server's, such as a full disk or a lack of rights.
        unfit_.insert(replay);
        journal_->count(&ServerCounters::recovery_failures);
        journal_->log(LogLevel::error, fmt::format("the match of {} is left for another server: {}",
                                                   replay.string(), error.what()));
        return std::nullopt;
    }
}

std::optional<std::string> OrphanFinder::why_unfit(const StartChunk& start,
                                                   const Campaign& own) const {
    const std::optional<KeyPair>& key = options_.listener.key;
    if (start.server_key && (!key || key->public_key != *start.server_key))
        return "it needs the --key whose public half is " + to_hex(*start.server_key);
    if (start.tick_rate != own.content.match.tick_rate)
        return fmt::format("it needs a pack whose tick_rate is {}", start.tick_rate);
    return incompatibility_of(start);
}

std::optional<Orphan> OrphanFinder::examine(LockedFile& file, const Vacancies& vacancies) {
    const fs::path replay = file.path();
    const RunningFiles running{replay};
    // It may have ended between the listing and the lock.
    if (!fs::exists(running.room)) return std::nullopt;
    if (!has_first_keyframe(replay)) {
        fs::remove(replay);
        running.remove();
        return std::nullopt;
    }
    RoomState room = room_beside(replay);
    if (vacancies.names_in_use.contains(room.name)) return std::nullopt;
    drop_damaged_tail(file);
    auto stream = std::make_unique<std::ifstream>(open_for_reading(replay));
    auto reader = std::make_unique<ReplayReader>(*stream);
    if (const auto cause = why_unfit(reader->start(), *vacancies.campaign))
        throw InputError{"{}", *cause};

    // This is counted before anything is simulated, in case that is what crashes.
    if (!fs::remove(running.offer)) ++room.recoveries;
    if (room.recoveries > most_recoveries + most_endings) {
        give_up(replay, "every server that rebuilds it dies");
        return std::nullopt;
    }
    room.server = options_.public_address;
    write_privately(running.room, as_bytes(room_state_text(room)));
    options_.after_write(running.room);

    const bool keeps_crashing =
        room.recoveries > most_recoveries ||
        (fs::exists(running.crashes) && fs::file_size(running.crashes) >= most_crashes);
    return Orphan{std::move(file), std::move(room), std::move(stream), std::move(reader),
                  keeps_crashing};
}

void OrphanFinder::give_up(const fs::path& replay, std::string_view cause) const {
    RunningFiles{replay}.remove();
    journal_->count(&ServerCounters::recovery_failures);
    journal_->log(LogLevel::error,
                  fmt::format("the match of {} is given up, and its replay stays truncated: {}",
                              replay.string(), cause));
}

}  // namespace sortie
