# Everything comes from the system's packages; ./dev lists and installs them.
include("${CMAKE_CURRENT_LIST_DIR}/library_dependencies.cmake")

find_package(CLI11 CONFIG REQUIRED)
find_package(spdlog CONFIG REQUIRED)
find_program(FLATC flatc REQUIRED)
pkg_check_modules(prometheus REQUIRED IMPORTED_TARGET prometheus-cpp-core)
