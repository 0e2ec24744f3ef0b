# The add-on's native part. 'cmake --install --component godot' lays out the whole Godot project.

# The add-on's fields and constants are read from sortie.h, so that it cannot fall behind.
set(header "${PROJECT_SOURCE_DIR}/sdk/include/sortie/sortie.h")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${header}")
file(READ "${header}" api)
string(REGEX REPLACE "/\\*([^*]|\\*[^/])*\\*/|\\[[0-9]+\\]" "" api "${api}")
string(REPLACE ";" "," api "${api}")

string(REGEX MATCHALL "SORTIE_[A-Z0-9_]+ =" constants "${api}")
list(TRANSFORM constants REPLACE "SORTIE_(.+) =" "CONSTANT(\\1)\n")
string(JOIN "" constants ${constants})
file(CONFIGURE OUTPUT constants.inc CONTENT "${constants}")

string(REGEX MATCHALL "struct sortie_[a-z0-9_]+ {[^}]*" structs "${api}")
set(tables "")
foreach(struct IN LISTS structs)
    string(REGEX MATCH "sortie_[a-z0-9_]+" name "${struct}")
    string(REGEX MATCHALL "[a-z0-9_]+," fields "${struct}")
    list(TRANSFORM fields REPLACE "(.+)," "FIELD(${name}, \\1)")
    list(JOIN fields ", " fields)
    string(APPEND tables "STRUCT(${name}, ${fields})\n")
endforeach()
file(CONFIGURE OUTPUT structs.inc CONTENT "${tables}")

add_library(sortie_godot MODULE EXCLUDE_FROM_ALL extension.cpp)
cmake_path(GET SORTIE_GODOT_HEADER PARENT_PATH godot_headers)
target_include_directories(sortie_godot SYSTEM PRIVATE "${godot_headers}")
target_include_directories(sortie_godot PRIVATE ../../include "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(sortie_godot PRIVATE sortie_c)
target_compile_options(sortie_godot PRIVATE $<$<CONFIG:Release>:-O1>)
set_target_properties(sortie_godot PROPERTIES
    PREFIX "" CXX_VISIBILITY_PRESET hidden INSTALL_RPATH "$ORIGIN")

set(component COMPONENT godot EXCLUDE_FROM_ALL)
install(DIRECTORY ../ DESTINATION . ${component} PATTERN native EXCLUDE PATTERN .godot EXCLUDE)
install(TARGETS sortie_godot sortie_c
    LIBRARY DESTINATION addons/sortie/bin ${component} NAMELINK_SKIP
    RUNTIME DESTINATION addons/sortie/bin ${component}
    ARCHIVE DESTINATION lib COMPONENT sdk EXCLUDE_FROM_ALL)
