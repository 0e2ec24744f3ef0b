find_package(GTest CONFIG REQUIRED)
find_package(rapidcheck CONFIG REQUIRED)
include(GoogleTest)

sortie_precompile(test sortie_core GTest::gmock)
sortie_precompile(game sortie_sim GTest::gmock)

# sortie_tests(NAME PROFILE libraries...): the program NAME_tests, from this folder's *_test.cpp files.
function(sortie_tests name profile)
    file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
    sortie_batches(batches ${name}_tests ${profile} "${CMAKE_CURRENT_SOURCE_DIR}" SOURCES ${sources})
    add_executable(${name}_tests ${batches})
    target_link_libraries(${name}_tests PRIVATE ${ARGN} sortie::test_support GTest::gmock_main)
    sortie_use_profile(${name}_tests ${profile})
    gtest_discover_tests(${name}_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
        WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
endfunction()

add_custom_target(fuzzers)

# sortie_fuzzer(NAME libraries...): the libFuzzer program NAME_fuzzer, from NAME_fuzzer.cpp.
# Other builds only list it, so that it is still linted.
function(sortie_fuzzer name)
    if(SORTIE_FUZZ)
        add_executable(${name}_fuzzer ${name}_fuzzer.cpp)
        add_dependencies(fuzzers ${name}_fuzzer)
        target_link_options(${name}_fuzzer PRIVATE -fsanitize=fuzzer)
        set_target_properties(${name}_fuzzer PROPERTIES
            RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/fuzzers")
    else()
        add_library(${name}_fuzzer OBJECT EXCLUDE_FROM_ALL ${name}_fuzzer.cpp)
    endif()
    target_link_libraries(${name}_fuzzer PRIVATE ${ARGN})
endfunction()

file(GLOB_RECURSE suites CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" CMakeLists.txt)
list(FILTER suites EXCLUDE REGEX "^golden/")
foreach(suite IN LISTS suites)
    cmake_path(GET suite PARENT_PATH folder)
    if(folder)
        add_subdirectory(${folder})
    endif()
endforeach()
