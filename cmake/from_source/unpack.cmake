# Fetches, checks and unpacks the files of sources.txt. Each is then in ${sources}/PACKAGE, and
# Debian's changes to it, if they are listed, are in its subfolder debian.

set(SORTIE_DOWNLOADS "${PROJECT_SOURCE_DIR}/build/downloads" CACHE PATH
    "The folder that holds the files of cmake/from_source/sources.txt")
set(sources "${PROJECT_BINARY_DIR}/sources")

function(sortie_require_download list file checksum)
    set(path "${SORTIE_DOWNLOADS}/${file}")
    find_program(APT_GET apt-get)
    if(NOT EXISTS "${path}" AND APT_GET)
        message(NOTICE "Fetching sources into ${SORTIE_DOWNLOADS}")
        file(MAKE_DIRECTORY "${SORTIE_DOWNLOADS}")
        execute_process(
            COMMAND "${PROJECT_SOURCE_DIR}/tools/sdk/fetch_sources.sh" "${list}" "${SORTIE_DOWNLOADS}")
    endif()
    if(NOT EXISTS "${path}")
        message(FATAL_ERROR "${file} could not be fetched. Put a copy in ${SORTIE_DOWNLOADS}.")
    endif()
    file(SHA256 "${path}" found)
    if(NOT found STREQUAL checksum)
        message(FATAL_ERROR "${path} has the SHA-256 ${found}, and not ${checksum}. Remove it.")
    endif()
endfunction()

# sortie_amend(FILE OLD NEW) replaces text in a source, which must have it.
function(sortie_amend file old new)
    file(READ "${sources}/${file}" text)
    string(FIND "${text}" "${old}" place)
    if(place EQUAL -1)
        message(FATAL_ERROR "${file} lacks the text '${old}'")
    endif()
    string(REPLACE "${old}" "${new}" text "${text}")
    file(WRITE "${sources}/${file}" "${text}")
endfunction()

function(sortie_amend_sources)
    set(exact "#include <math.h>\n#include <exact_math.hpp>")
    sortie_amend(bullet/src/LinearMath/btScalar.h "#include <math.h>" "${exact}")
    sortie_amend(recastnavigation/Recast/Source/Recast.cpp "#include <math.h>" "${exact}")
    sortie_amend(recastnavigation/Detour/Include/DetourMath.h "#include <math.h>" "${exact}")

    # Each system's qsort leaves ties in an order of its own. These keep the order that they had.
    set(contours recastnavigation/Recast/Source/RecastContour.cpp)
    sortie_amend(${contours} "if (a->minx == b->minx)"
        "if (a->minx == b->minx && a->minz == b->minz) return int(a->contour - b->contour);
        if (a->minx == b->minx)")
    sortie_amend(${contours} "if (a->dist < b->dist)"
        "if (a->dist == b->dist) return a->vert - b->vert;
        if (a->dist < b->dist)")

    # On Windows, Lua would keep to C89, and so read and write numbers in another way.
    sortie_amend(lua5.4/src/luaconf.h "#define LUA_USE_WINDOWS" "")
    find_program(PATCH patch REQUIRED)
    file(GLOB fixes "${sources}/lua5.4/debian/patches/*cve*")
    foreach(fix IN LISTS fixes)
        execute_process(COMMAND "${PATCH}" --quiet -p1 --input "${fix}"
            WORKING_DIRECTORY "${sources}/lua5.4" COMMAND_ERROR_IS_FATAL ANY)
    endforeach()

    # Their own builds would make these.
    file(COPY "${sources}/libsodium/builds/msvc/version.h"
        DESTINATION "${sources}/libsodium/src/libsodium/include/sodium")
    file(WRITE "${sources}/prometheus-cpp/core/include/prometheus/detail/core_export.h"
        "#define PROMETHEUS_CPP_CORE_EXPORT\n")
endfunction()

function(sortie_unpack_sources)
    set(list "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/sources.txt")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${list}")
    file(SHA256 "${list}" pins)
    file(SHA256 "${CMAKE_CURRENT_FUNCTION_LIST_FILE}" recipe)
    string(SHA256 stamp "${pins}${recipe}")
    if(EXISTS "${sources}/${stamp}")
        return()
    endif()

    file(REMOVE_RECURSE "${sources}")
    file(STRINGS "${list}" entries REGEX "^[^#]")
    foreach(entry IN LISTS entries)
        separate_arguments(entry)
        list(POP_FRONT entry checksum suite file)
        sortie_require_download("${list}" ${file} ${checksum})
        string(REGEX REPLACE "_.*" "" folder ${file})
        if(file MATCHES "\\.debian\\.tar")
            string(APPEND folder /debian)
        endif()
        file(ARCHIVE_EXTRACT INPUT "${SORTIE_DOWNLOADS}/${file}" DESTINATION "${sources}/new" TOUCH)
        file(GLOB top "${sources}/new/*")
        file(RENAME "${top}" "${sources}/${folder}")
    endforeach()
    sortie_amend_sources()
    file(TOUCH "${sources}/${stamp}")
endfunction()
