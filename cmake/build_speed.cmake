# Most of a source file's time goes on its headers, so sources are compiled in batches, after a
# precompiled header.

set(SORTIE_BATCHES folder CACHE STRING "What is compiled as one file: a file, a folder or a target")
option(SORTIE_PCH "Use precompiled headers" ON)

find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    # ccache needs these to cache what uses a precompiled header, and to skip the preprocessor.
    set(CMAKE_CXX_COMPILER_LAUNCHER "${CMAKE_COMMAND}" -E env
        CCACHE_SLOPPINESS=pch_defines,time_macros CCACHE_DEPEND=1 "${CCACHE}")
    set(CMAKE_C_COMPILER_LAUNCHER ${CMAKE_CXX_COMPILER_LAUNCHER})
endif()
if(NOT MSVC)
    # With no folder in __FILE__, an object is the same from any clone.
    add_compile_options("-fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=")
endif()

# GCC otherwise spends a tenth of its time collecting garbage. A job takes up to 2.5 GB.
add_compile_options("$<$<CXX_COMPILER_ID:GNU>:--param=ggc-min-heapsize=1500000>")

# From version 13, GCC sets these only at -O2 and above, and so would refuse to use one precompiled
# header at -O1 as well.
include(CheckCXXCompilerFlag)
check_cxx_compiler_flag(-munroll-only-small-loops HAVE_SMALL_LOOP_UNROLLING)
if(HAVE_SMALL_LOOP_UNROLLING)
    add_compile_options(-munroll-only-small-loops -mvzeroupper)
endif()

include(CheckLinkerFlag)
check_linker_flag(CXX -fuse-ld=mold HAVE_MOLD)
if(HAVE_MOLD AND NOT WIN32 AND NOT CMAKE_CROSSCOMPILING)
    add_link_options(-fuse-ld=mold)
endif()

# A profile is an optimisation level with a precompiled header.
#
#   shared  is for the libraries under sim.
#   sim     is for the simulation, and whatever else runs in every tick.
#   tool    is for what waits on a person, a disk or a socket, and has sim's header.
#   test    is for tests of the libraries under sim. Tests take longer to optimise than to run.
#   game    is for tests that step a world.
#
# A game can host a match, so any library may go into libsortie.so.
if(NOT WIN32)
    set(sortie_options_sim -fPIC -fno-semantic-interposition)
endif()
set(sortie_options_shared $<$<CONFIG:Release>:-O2> ${sortie_options_sim})
set(sortie_options_tool $<$<CONFIG:Release>:-O1> ${sortie_options_sim})
set(sortie_options_test -O0)
set(sortie_options_game -O0)

# sortie_precompile(PROFILE libraries...) makes the profile's header from cmake/pch/PROFILE.hpp.
function(sortie_precompile profile)
    if(NOT SORTIE_PCH)
        return()
    endif()
    set(target sortie_pch_${profile})
    file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/pch/empty.cpp" CONTENT "")
    add_library(${target} OBJECT EXCLUDE_FROM_ALL "${PROJECT_BINARY_DIR}/pch/empty.cpp")
    target_precompile_headers(${target} PRIVATE "<pch/${profile}.hpp>")
    target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}/cmake")
    target_compile_options(${target} PRIVATE ${sortie_options_${profile}})
    # Linking the libraries would make a circle, since they use this header.
    foreach(library IN LISTS ARGN)
        target_include_directories(${target} PRIVATE
            $<TARGET_PROPERTY:${library},INTERFACE_INCLUDE_DIRECTORIES>)
        target_compile_definitions(${target} PRIVATE
            $<TARGET_PROPERTY:${library},INTERFACE_COMPILE_DEFINITIONS>)
        target_compile_options(${target} PRIVATE
            $<TARGET_PROPERTY:${library},INTERFACE_COMPILE_OPTIONS>)
    endforeach()
    if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
        # Clang's holds absolute paths, so one that ccache kept from another clone would be wrong.
        set_target_properties(${target} PROPERTIES CXX_COMPILER_LAUNCHER "")
        target_compile_options(${target} PRIVATE "SHELL:-Xclang -fno-pch-timestamp")
    endif()
endfunction()

# sortie_batches(OUTPUT TARGET PROFILE FOLDER SOURCES files... [COLD patterns...])
#
# Sets OUTPUT to the files to compile. A batch includes the sources of FOLDER itself, or all those
# under one of its subfolders. Adding a source then changes only its own batch, and ccache still has
# the rest. A tool is one batch, since each would compile the same JSON and Asio templates again.
# Sources that match a COLD pattern do not run in a tick, so they make one batch, optimised less.
function(sortie_batches output target profile folder)
    cmake_parse_arguments(PARSE_ARGV 4 arg "" "" "SOURCES;COLD")
    if(SORTIE_BATCHES STREQUAL "file")
        set(${output} ${arg_SOURCES} PARENT_SCOPE)
        return()
    endif()
    list(JOIN arg_COLD "|" cold)
    set(home "${CMAKE_CURRENT_BINARY_DIR}/${target}.batches")
    set(batches "")
    foreach(source IN LISTS arg_SOURCES)
        cmake_path(RELATIVE_PATH source BASE_DIRECTORY "${folder}" OUTPUT_VARIABLE path)
        set(batch top)
        if(SORTIE_BATCHES STREQUAL "folder" AND NOT profile STREQUAL "tool")
            if(cold AND path MATCHES "${cold}")
                set(batch cold)
            elseif(path MATCHES "^([^/]+)/")
                set(batch ${CMAKE_MATCH_1})
            endif()
        endif()
        # CMake's own batches have absolute paths, which would stop clones from sharing a cache.
        cmake_path(RELATIVE_PATH source BASE_DIRECTORY "${home}")
        string(APPEND includes_${batch} "#include \"${source}\"\n")
        list(APPEND batches ${batch})
    endforeach()
    list(REMOVE_DUPLICATES batches)
    foreach(batch IN LISTS batches)
        file(CONFIGURE OUTPUT "${home}/${batch}.cpp" CONTENT "${includes_${batch}}")
    endforeach()
    set_source_files_properties("${home}/cold.cpp" PROPERTIES
        COMPILE_OPTIONS $<$<CONFIG:Release>:-O1>)
    list(TRANSFORM batches REPLACE ".+" "${home}/\\0.cpp")
    set(${output} ${batches} PARENT_SCOPE)
endfunction()

function(sortie_use_profile target profile)
    target_compile_options(${target} PRIVATE ${sortie_options_${profile}})
    if(SORTIE_PCH)
        string(REPLACE tool sim header ${profile})
        target_precompile_headers(${target} REUSE_FROM sortie_pch_${header})
        target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}/cmake")
        target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fpch-preprocess>
            "$<$<CXX_COMPILER_ID:Clang>:SHELL:-Xclang -fno-pch-timestamp>")
    endif()
endfunction()
