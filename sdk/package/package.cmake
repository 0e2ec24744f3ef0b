# The shared library, and all that 'cmake --install' puts beside the program.
include(CMakePackageConfigHelpers)
set(here "${CMAKE_CURRENT_LIST_DIR}")
set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/sortie")

add_library(sortie_c SHARED $<TARGET_OBJECTS:sortie_c_api>)
target_link_libraries(sortie_c PRIVATE sortie::client sortie::server sortie::game)
target_include_directories(sortie_c INTERFACE "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
if(MINGW)
    target_sources(sortie_c PRIVATE "${here}/mingw_thread_exit.cpp")
endif()
if(WIN32)
    set_target_properties(sortie_c PROPERTIES PREFIX "" IMPORT_PREFIX "" IMPORT_SUFFIX .lib)
else()
    target_link_options(sortie_c PRIVATE
        "LINKER:--version-script=${here}/exports.map,--exclude-libs=ALL,--no-undefined,--as-needed")
endif()
set_target_properties(sortie_c PROPERTIES
    OUTPUT_NAME sortie EXPORT_NAME c SOVERSION 1 LINKER_LANGUAGE CXX
    LINK_DEPENDS "${here}/exports.map" LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
if(SORTIE_PROGRAM)
    # So that whoever has built the program can install.
    add_dependencies(sortie sortie_c)
endif()

install(TARGETS sortie_c EXPORT sortie-c COMPONENT sdk)
install(EXPORT sortie-c NAMESPACE sortie:: DESTINATION "${package_folder}" COMPONENT sdk)
install(DIRECTORY include/ TYPE INCLUDE COMPONENT sdk)
install(DIRECTORY csharp examples DESTINATION "${CMAKE_INSTALL_DATADIR}/sortie" COMPONENT sdk
    PATTERN cpp EXCLUDE)

# The C++ libraries link the system's packages, which a build from source does not use.
if(NOT SORTIE_FROM_SOURCE)
    include("${here}/cxx_libraries.cmake")
endif()

write_basic_package_version_file(sortie-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES "${here}/sortie-config.cmake" "${CMAKE_CURRENT_BINARY_DIR}/sortie-config-version.cmake"
    DESTINATION "${package_folder}" COMPONENT sdk)

# Its paths are relative, so the prefix can be chosen at installation, and moved afterwards.
file(RELATIVE_PATH includes_from_libraries
    "${CMAKE_INSTALL_FULL_LIBDIR}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
configure_file("${here}/sortie.pc.in" sortie.pc @ONLY)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/sortie.pc"
    DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig" COMPONENT sdk)
