sortie_tests(core test sortie::core nlohmann_json::nlohmann_json)

add_test(NAME Fields.AListThatNamesAFieldTwiceDoesNotCompile
    COMMAND "${CMAKE_CXX_COMPILER}" -std=c++20 -fsyntax-only "-I${PROJECT_SOURCE_DIR}"
        "${CMAKE_CURRENT_SOURCE_DIR}/field_named_twice.cpp")
set_tests_properties(Fields.AListThatNamesAFieldTwiceDoesNotCompile PROPERTIES
    PASS_REGULAR_EXPRESSION "error: re(declaration|definition) of [^\n]*first")
