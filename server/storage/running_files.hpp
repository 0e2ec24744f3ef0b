#pragma once

#include <filesystem>

#include "server/storage/durable_file.hpp"

namespace sortie {

/// The files that stand beside a replay until its match has a result. Only the holder of the
/// replay's lock may change them.
struct RunningFiles {
    static constexpr const char* folder_name = "running";
    static constexpr const char* room_extension = ".room";
    static constexpr const char* offer_extension = ".offered";

    explicit RunningFiles(const std::filesystem::path& replay)
        : room((replay.parent_path() / folder_name / replay.stem()) += room_extension) {}

    std::filesystem::path room;  ///< This holds the RoomState.
    /// This is there while the match waits to be taken up after a handover.
    std::filesystem::path offer = std::filesystem::path{room}.replace_extension(offer_extension);
    /// This has a byte for each process that crashed while it stepped this match.
    std::filesystem::path crashes = std::filesystem::path{room}.replace_extension(".crashes");

    /// Returns true if no server will take the match up from now on.
    bool remove() const {
        std::error_code error;
        for (const auto& file : {offer, crashes, draft_of(room), room})
            std::filesystem::remove(file, error);
        return !error;
    }
};

}  // namespace sortie
