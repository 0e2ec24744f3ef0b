sortie_tests(core test sortie::core nlohmann_json::nlohmann_json)

add_test(NAME Fields.AListThatNamesAFieldTwiceDoesNotCompile
    COMMAND "${CMAKE_CXX_COMPILER}" -std=c++20 -fsyntax-only "-I${PROJECT_SOURCE_DIR}"
        "${CMAKE_CURRENT_SOURCE_DIR}/field_named_twice.cpp")
set_tests_properties(Fields.AListThatNamesAFieldTwiceDoesNotCompile PROPERTIES
    PASS_REGULAR_EXPRESSION "error: re(declaration|definition) of [^\n]*first")

add_executable(plain_lanes_tests lanes_test.cpp)
target_include_directories(plain_lanes_tests PRIVATE "${PROJECT_SOURCE_DIR}")
target_compile_definitions(plain_lanes_tests PRIVATE SORTIE_PLAIN_LANES)
target_link_libraries(plain_lanes_tests PRIVATE GTest::gtest_main)
gtest_discover_tests(plain_lanes_tests TEST_PREFIX Plain DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
