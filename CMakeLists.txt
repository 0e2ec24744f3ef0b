cmake_minimum_required(VERSION 3.25)
project(sortie VERSION 0.1.0 LANGUAGES C CXX)

option(SORTIE_TESTS "Build the tests" ON)
option(SORTIE_VIEWER "Build the web viewer's page, which needs Node.js and npm" ON)
option(SORTIE_SDK "Build and install the C API and the libraries" ON)
option(SORTIE_SANITIZE "Build with ASan and UBSan" OFF)
option(SORTIE_FUZZ "Build the fuzzers, and everything with their coverage (Clang)" OFF)
option(SORTIE_WERROR "Treat compiler warnings as errors" OFF)

include(GNUInstallDirs)
include(cmake/compiler.cmake)
include(cmake/build_speed.cmake)
include(cmake/dependencies.cmake)
include(cmake/embed.cmake)
include(cmake/layers.cmake)
include(cmake/lua.cmake)

sortie_precompile(shared sortie_core)
sortie_precompile(sim sortie_sim)

# Each layer may use only those above it.
add_subdirectory(schemas)
add_subdirectory(shared)
add_subdirectory(sim)
add_subdirectory(loaders)
add_subdirectory(server)
add_subdirectory(tools)
if(SORTIE_SDK)
    add_subdirectory(sdk)
endif()

if(SORTIE_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()

include(cmake/package.cmake)
