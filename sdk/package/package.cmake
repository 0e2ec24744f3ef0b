# The shared library, and all that 'cmake --install' puts beside the program.
include(CMakePackageConfigHelpers)
set(here "${CMAKE_CURRENT_LIST_DIR}")
set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/sortie")

add_library(sortie_c SHARED $<TARGET_OBJECTS:sortie_c_api>)
target_link_libraries(sortie_c PRIVATE sortie::client sortie::server sortie::game)
target_include_directories(sortie_c INTERFACE "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
target_link_options(sortie_c PRIVATE
    "LINKER:--version-script=${here}/exports.map,--exclude-libs=ALL,--no-undefined,--as-needed")
set_target_properties(sortie_c PROPERTIES
    OUTPUT_NAME sortie EXPORT_NAME c SOVERSION 1 LINKER_LANGUAGE CXX
    LINK_DEPENDS "${here}/exports.map" LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
# So that whoever has built the program can install.
add_dependencies(sortie sortie_c)

install(TARGETS sortie_c EXPORT sortie-c COMPONENT sdk)
install(EXPORT sortie-c NAMESPACE sortie:: DESTINATION "${package_folder}" COMPONENT sdk)
install(DIRECTORY include/ TYPE INCLUDE COMPONENT sdk)
install(DIRECTORY csharp examples DESTINATION "${CMAKE_INSTALL_DATADIR}/sortie" COMPONENT sdk)

# The generated headers are private to the libraries, so only the build has a path to them.
get_target_property(generated sortie_schemas INTERFACE_INCLUDE_DIRECTORIES)
set_target_properties(sortie_schemas PROPERTIES EXPORT_NAME schemas
    INTERFACE_INCLUDE_DIRECTORIES "$<BUILD_INTERFACE:${generated}>"
    INTERFACE_SYSTEM_INCLUDE_DIRECTORIES "$<BUILD_INTERFACE:${generated}>")

# The headers hold rules too, so a program that includes them must round as the libraries do.
target_compile_options(sortie_core INTERFACE $<INSTALL_INTERFACE:-ffp-contract=off>)
target_compile_features(sortie_core INTERFACE $<INSTALL_INTERFACE:cxx_std_20>)

set(libraries schemas ${client_layers} nav bake sim levels game)
list(TRANSFORM libraries PREPEND sortie_)
set(headers "${CMAKE_INSTALL_INCLUDEDIR}/sortie")
install(TARGETS ${libraries} EXPORT sortie-cxx COMPONENT sdk INCLUDES DESTINATION "${headers}")
install(EXPORT sortie-cxx NAMESPACE sortie:: DESTINATION "${package_folder}" COMPONENT sdk)
foreach(folder shared sim loaders sdk/released)
    install(DIRECTORY "${PROJECT_SOURCE_DIR}/${folder}" DESTINATION "${headers}"
        COMPONENT sdk FILES_MATCHING PATTERN *.hpp)
endforeach()

# A header that has moved leaves one at its released path, which includes it.
set(moved_list "${PROJECT_SOURCE_DIR}/sdk/released/moved_headers.txt")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${moved_list}")
file(STRINGS "${moved_list}" moves REGEX "^[^#]")
foreach(move IN LISTS moves)
    separate_arguments(move)
    list(POP_FRONT move released)
    if(released MATCHES "^sim/")
        list(APPEND move released/sim_names.hpp)
    endif()
    list(TRANSFORM move REPLACE ".+" "#include \"\\0\"\n")
    string(JOIN "" includes ${move})
    file(CONFIGURE OUTPUT "${CMAKE_CURRENT_BINARY_DIR}/moved/${released}" CONTENT "${includes}")
endforeach()
install(DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/moved/" DESTINATION "${headers}" COMPONENT sdk)

write_basic_package_version_file(sortie-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES "${here}/sortie-config.cmake" "${CMAKE_CURRENT_BINARY_DIR}/sortie-config-version.cmake"
    "${PROJECT_SOURCE_DIR}/cmake/library_dependencies.cmake"
    DESTINATION "${package_folder}" COMPONENT sdk)

# Its paths are relative, so the prefix can be chosen at installation, and moved afterwards.
file(RELATIVE_PATH includes_from_libraries
    "${CMAKE_INSTALL_FULL_LIBDIR}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
configure_file("${here}/sortie.pc.in" sortie.pc @ONLY)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/sortie.pc"
    DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig" COMPONENT sdk)
