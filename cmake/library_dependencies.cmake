# What the C++ libraries link. It is installed with them, for find_package(sortie) to run too.
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(Boost 1.81 CONFIG REQUIRED)
find_package(fmt CONFIG REQUIRED)
find_package(meshoptimizer CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(pugixml CONFIG REQUIRED)
find_package(tomlplusplus CONFIG REQUIRED)

pkg_check_modules(bullet REQUIRED IMPORTED_TARGET bullet)
pkg_check_modules(sodium REQUIRED IMPORTED_TARGET libsodium)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)

# Debian 12 ships Recast with neither a CMake package nor a pkg-config file.
find_path(RECAST_INCLUDE_DIR Recast.h PATH_SUFFIXES recastnavigation REQUIRED)
foreach(part Recast Detour DetourCrowd)
    if(TARGET recast::${part})
        continue()
    endif()
    find_library(${part}_LIBRARY ${part} REQUIRED)
    add_library(recast::${part} UNKNOWN IMPORTED)
    set_target_properties(recast::${part} PROPERTIES
        IMPORTED_LOCATION "${${part}_LIBRARY}"
        INTERFACE_INCLUDE_DIRECTORIES "${RECAST_INCLUDE_DIR}")
endforeach()
