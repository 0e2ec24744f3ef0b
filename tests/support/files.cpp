#include "tests/support/files.hpp"

#include <cstdlib>
#include <stdexcept>
#include <string>

#include "shared/core/files.hpp"

namespace sortie::testing {

TemporaryFolder::TemporaryFolder() {
    std::string name = std::filesystem::temp_directory_path() / "sortie-test-XXXXXX";
    if (mkdtemp(name.data()) == nullptr) throw std::runtime_error("cannot make " + name);
    path_ = name;
}

TemporaryFolder::~TemporaryFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

std::filesystem::path TemporaryFolder::write(std::string_view name,
                                             std::string_view contents) const {
    std::filesystem::path file = path_ / name;
    std::filesystem::create_directories(file.parent_path());
    write_file(file, as_bytes(contents));
    return file;
}

std::filesystem::path reference_file(std::string_view name) {
    const char* folder = std::getenv("SORTIE_REFERENCE_DIR");
    return std::filesystem::absolute(folder ? folder : "../shared") / name;
}

}  // namespace sortie::testing
