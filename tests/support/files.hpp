#pragma once

#include <filesystem>
#include <string_view>

namespace sortie::testing {

/// A folder that is removed, with its contents, at the end of the scope.
class TemporaryFolder {
public:
    TemporaryFolder();
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;
    ~TemporaryFolder();

    const std::filesystem::path& path() const { return path_; }
    std::filesystem::path operator/(std::string_view name) const { return path_ / name; }

    /// Writes a file, and any folders above it, and gives its path.
    std::filesystem::path write(std::string_view name, std::string_view contents) const;

private:
    std::filesystem::path path_;
};

/// Where a third-party test file is, under SORTIE_REFERENCE_DIR. It may be absent.
std::filesystem::path reference_file(std::string_view name);

}  // namespace sortie::testing

#define SKIP_WITHOUT(path)              \
    if (!std::filesystem::exists(path)) \
    GTEST_SKIP() << (path) << " is absent; set SORTIE_REFERENCE_DIR to run this test"
