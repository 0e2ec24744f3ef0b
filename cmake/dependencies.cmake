find_program(FLATC flatc REQUIRED)
if(SORTIE_FROM_SOURCE)
    include("${CMAKE_CURRENT_LIST_DIR}/from_source/dependencies.cmake")
    return()
endif()

# Everything comes from the system's packages; ./dev lists and installs them.
include("${CMAKE_CURRENT_LIST_DIR}/library_dependencies.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/lua.cmake")

if(SORTIE_PROGRAM)
    find_package(CLI11 CONFIG REQUIRED)
    find_package(spdlog CONFIG REQUIRED)
    pkg_check_modules(prometheus REQUIRED IMPORTED_TARGET prometheus-cpp-core)
endif()
