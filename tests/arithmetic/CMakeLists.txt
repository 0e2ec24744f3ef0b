# './dev determinism' builds it for aarch64 too, where it must print the same.
add_executable(arithmetic arithmetic.cpp)
target_link_libraries(arithmetic PRIVATE sortie::rules)
add_test(NAME Arithmetic.GivesTheSameBitsAsEver COMMAND sh -c "$<TARGET_FILE:arithmetic> | diff - expected.txt"
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
