# sortie_library(NAME FOLDER PROFILE [PUBLIC libraries...] [PRIVATE libraries...] [COLD patterns...]
#                [WITHOUT sources...])
#
# Makes the target sortie::NAME from every source under FOLDER, but for those of WITHOUT. Its headers
# are reachable only through a link that the target hands to its dependants, so including a layer
# that one does not depend on fails to compile. build_speed.cmake explains profiles and COLD.
function(sortie_library name folder profile)
    cmake_parse_arguments(PARSE_ARGV 3 arg "" "" "PUBLIC;PRIVATE;COLD;WITHOUT")
    cmake_path(ABSOLUTE_PATH folder NORMALIZE)
    string(REGEX REPLACE "/$" "" folder "${folder}")
    cmake_path(RELATIVE_PATH folder BASE_DIRECTORY "${PROJECT_SOURCE_DIR}" OUTPUT_VARIABLE prefix)

    set(include_root "${PROJECT_BINARY_DIR}/include/${name}")
    cmake_path(GET prefix PARENT_PATH parent)
    file(MAKE_DIRECTORY "${include_root}/${parent}")
    file(CREATE_LINK "${folder}" "${include_root}/${prefix}" SYMBOLIC)

    file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${folder}/*.cpp")
    list(REMOVE_ITEM sources ${arg_WITHOUT})
    sortie_batches(batches sortie_${name} ${profile} "${folder}" SOURCES ${sources} COLD ${arg_COLD})
    add_library(sortie_${name} STATIC ${batches})
    add_library(sortie::${name} ALIAS sortie_${name})
    target_include_directories(sortie_${name} PUBLIC "$<BUILD_INTERFACE:${include_root}>")
    set_target_properties(sortie_${name} PROPERTIES EXPORT_NAME ${name})
    target_link_libraries(sortie_${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
    sortie_use_profile(sortie_${name} ${profile})
endfunction()
