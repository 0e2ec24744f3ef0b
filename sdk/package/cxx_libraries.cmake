# Installs the C++ libraries, their headers and their example.

install(DIRECTORY examples/cpp DESTINATION "${CMAKE_INSTALL_DATADIR}/sortie/examples" COMPONENT sdk)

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

install(FILES "${PROJECT_SOURCE_DIR}/cmake/library_dependencies.cmake"
    DESTINATION "${package_folder}" COMPONENT sdk)
