add_subdirectory(levels)
add_subdirectory(cli)

add_executable(sortie main.cpp)
target_link_libraries(sortie PRIVATE sortie::cli)
set_target_properties(sortie PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
install(TARGETS sortie)
