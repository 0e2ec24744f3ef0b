# Compiles the dependencies as static libraries, under the project's floating-point flags. They take
# the names that the system's packages have in ../dependencies.cmake.

include("${CMAKE_CURRENT_LIST_DIR}/unpack.cmake")
sortie_unpack_sources()
find_package(Threads REQUIRED)

# What is built needs only the system's C library.
if(MSVC)
    set(CMAKE_MSVC_RUNTIME_LIBRARY "MultiThreaded$<$<CONFIG:Debug>:Debug>")
elseif(MINGW)
    add_link_options(-static)
else()
    add_link_options(-static-libstdc++ -static-libgcc LINKER:--gc-sections)
    add_compile_options(-ffunction-sections -fdata-sections)
endif()

# sortie_dependency(NAME INCLUDE folders... [SOURCES patterns...] [DEFINE macros...]
#                   [PRIVATE macros...] [LINK libraries...] [LICENCE file])
#
# Paths are relative to the unpacked sources. With no SOURCES, the library is only headers.
function(sortie_dependency name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" LICENCE "INCLUDE;SOURCES;DEFINE;PRIVATE;LINK")
    list(TRANSFORM arg_INCLUDE PREPEND "${sources}/" REGEX "^[a-z]")
    list(TRANSFORM arg_SOURCES PREPEND "${sources}/" REGEX "^[a-z]")
    string(REGEX REPLACE ".*::" "" short ${name})
    set(target dependency_${short})
    set(scope INTERFACE)
    if(arg_SOURCES)
        set(scope PUBLIC)
        file(GLOB_RECURSE files ${arg_SOURCES})
        add_library(${target} STATIC EXCLUDE_FROM_ALL ${files})
        target_compile_definitions(${target} PRIVATE ${arg_PRIVATE})
        target_compile_options(${target} PRIVATE -w $<$<CONFIG:Release>:-O2>)
        set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON C_EXTENSIONS ON
            C_VISIBILITY_PRESET hidden CXX_VISIBILITY_PRESET hidden)
    else()
        add_library(${target} INTERFACE)
    endif()
    add_library(${name} ALIAS ${target})
    target_include_directories(${target} SYSTEM ${scope} ${arg_INCLUDE})
    target_compile_definitions(${target} ${scope} ${arg_DEFINE})
    target_link_libraries(${target} ${scope} ${arg_LINK})
    if(arg_LICENCE)
        install(FILES "${sources}/${arg_LICENCE}" DESTINATION "${CMAKE_INSTALL_DOCDIR}/licences"
            RENAME ${short}.txt)
    endif()
endfunction()

# These two are only headers, and come from the machine: FlatBuffers' must match its flatc. They are
# reached through links, so that a cross compiler sees none of the machine's other headers.
file(MAKE_DIRECTORY "${sources}/lent")
foreach(header boost/asio.hpp flatbuffers/flatbuffers.h)
    cmake_path(GET header PARENT_PATH folder)
    find_path(${folder}_INCLUDE_DIR ${header} PATHS /usr/include NO_CMAKE_FIND_ROOT_PATH REQUIRED)
    file(CREATE_LINK "${${folder}_INCLUDE_DIR}/${folder}" "${sources}/lent/${folder}" SYMBOLIC)
endforeach()
sortie_dependency(Boost::headers INCLUDE lent LINK "$<$<PLATFORM_ID:Windows>:ws2_32;mswsock>")
install(FILES /usr/share/doc/libflatbuffers-dev/copyright OPTIONAL
    DESTINATION "${CMAKE_INSTALL_DOCDIR}/licences" RENAME flatbuffers.txt)
if(MINGW)
    install(FILES /usr/share/doc/mingw-w64-common/copyright OPTIONAL
        DESTINATION "${CMAKE_INSTALL_DOCDIR}/licences" RENAME mingw-w64.txt)
endif()

set(own "${CMAKE_CURRENT_LIST_DIR}")
sortie_dependency(sortie::exact_math INCLUDE "${own}/include" SOURCES "${own}/exact_math.cpp")
target_include_directories(dependency_exact_math PRIVATE "${PROJECT_SOURCE_DIR}")
target_link_libraries(dependency_exact_math PRIVATE sortie::core)

# Under MSVC, Bullet would otherwise use SSE, with sums in another order.
sortie_dependency(PkgConfig::bullet INCLUDE bullet/src
    SOURCES bullet/src/btLinearMathAll.cpp bullet/src/btBulletCollisionAll.cpp
        bullet/src/BulletDynamics/Dynamics/btRigidBody.cpp
        bullet/src/BulletDynamics/ConstraintSolver/btTypedConstraint.cpp
        bullet/src/BulletDynamics/ConstraintSolver/btSequentialImpulseConstraintSolver.cpp
    DEFINE __BT_DISABLE_SSE__ LINK sortie::exact_math LICENCE bullet/LICENSE.txt)
sortie_dependency(recast::Recast INCLUDE recastnavigation/Recast/Include
    SOURCES recastnavigation/Recast/*.cpp LINK sortie::exact_math LICENCE recastnavigation/License.txt)
sortie_dependency(recast::Detour INCLUDE recastnavigation/Detour/Include
    SOURCES recastnavigation/Detour/*.cpp LINK sortie::exact_math)
sortie_dependency(sortie::lua INCLUDE lua5.4/src SOURCES "${own}/lua.cpp"
    LICENCE lua5.4/debian/copyright)

sortie_dependency(fmt::fmt INCLUDE fmtlib/include SOURCES fmtlib/src/format.cc
    LICENCE fmtlib/LICENSE.rst)
sortie_dependency(meshoptimizer::meshoptimizer INCLUDE meshoptimizer/src
    SOURCES meshoptimizer/src/*codec.cpp meshoptimizer/src/vertexfilter.cpp
    LICENCE meshoptimizer/LICENSE.md)
sortie_dependency(nlohmann_json::nlohmann_json INCLUDE nlohmann-json3/include
    LICENCE nlohmann-json3/LICENSE.MIT)
sortie_dependency(pugixml::pugixml INCLUDE pugixml/src SOURCES pugixml/src/pugixml.cpp
    LICENCE pugixml/LICENSE.md)
sortie_dependency(tomlplusplus::tomlplusplus INCLUDE tomlplusplus/include LICENCE tomlplusplus/LICENSE)
sortie_dependency(PkgConfig::xxhash INCLUDE xxhash SOURCES xxhash/xxhash.c LICENCE xxhash/LICENSE)
# Replays use none of these, which are most of zstd's code.
set(slow_compressors GREEDY LAZY LAZY2 BTLAZY2 BTOPT BTULTRA)
list(TRANSFORM slow_compressors REPLACE ".+" "ZSTD_EXCLUDE_\\0_BLOCK_COMPRESSOR")
sortie_dependency(PkgConfig::zstd INCLUDE libzstd/lib
    SOURCES libzstd/lib/common/*.c libzstd/lib/compress/*.c libzstd/lib/decompress/*.c
    PRIVATE ZSTD_DISABLE_ASM ${slow_compressors} LICENCE libzstd/LICENSE)
sortie_dependency(PkgConfig::sodium INCLUDE libsodium/src/libsodium/include
    SOURCES libsodium/src/*.c DEFINE SODIUM_STATIC LICENCE libsodium/LICENSE
    PRIVATE CONFIGURED NATIVE_LITTLE_ENDIAN $<$<NOT:$<BOOL:${MSVC}>>:HAVE_TI_MODE>
        "$<$<PLATFORM_ID:Linux>:_GNU_SOURCE;HAVE_PTHREAD;HAVE_EXPLICIT_BZERO>"
        "$<$<PLATFORM_ID:Linux>:HAVE_SYS_RANDOM_H;HAVE_GETRANDOM>")
target_include_directories(dependency_sodium PRIVATE "${sources}/libsodium/src/libsodium/include/sodium")

if(SORTIE_PROGRAM)
    sortie_dependency(CLI11::CLI11 INCLUDE cli11/include LICENCE cli11/LICENSE)
    sortie_dependency(PkgConfig::prometheus INCLUDE prometheus-cpp/core/include
        SOURCES prometheus-cpp/core/src/*serializer.cc LICENCE prometheus-cpp/LICENSE)
    sortie_dependency(recast::DetourCrowd INCLUDE recastnavigation/DetourCrowd/Include
        SOURCES recastnavigation/DetourCrowd/*.cpp LINK recast::Detour)
    sortie_dependency(spdlog::spdlog INCLUDE spdlog/include DEFINE SPDLOG_FMT_EXTERNAL LINK fmt::fmt
        LICENCE spdlog/LICENSE)
endif()

function(sortie_add_lua target)
    target_link_libraries(${target} PRIVATE sortie::lua)
endfunction()
