#pragma once

#include <filesystem>
#include <fstream>

#include "shared/core/bytes.hpp"

namespace sortie {

/// A file that is written piece by piece beside its path, and replaces what is there only once it
/// is whole. Everything but the destructor throws InputError.
class DraftFile {
public:
    explicit DraftFile(std::filesystem::path path);
    DraftFile(const DraftFile&) = delete;
    DraftFile& operator=(const DraftFile&) = delete;
    /// Removes a draft that was not kept.
    ~DraftFile();

    void append(ByteView bytes);
    void keep();

private:
    void check_stream() const;

    std::filesystem::path path_;
    std::filesystem::path draft_;  // This is empty if the path is written directly.
    std::ofstream stream_;
};

}  // namespace sortie
