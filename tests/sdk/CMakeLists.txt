if(NOT SORTIE_SDK)
    return()
endif()

sortie_tests(c_api game sortie::c_api sortie::loadtest sortie::test_harness)

if(SORTIE_SANITIZE)
    return()
endif()

# The examples are built for real from an installed prefix. This only lets them be linted.
add_library(sdk_examples OBJECT EXCLUDE_FROM_ALL
    "${PROJECT_SOURCE_DIR}/sdk/examples/cpp/step_world.cpp"
    "${PROJECT_SOURCE_DIR}/sdk/examples/c/first_hit.c")
target_link_libraries(sdk_examples PRIVATE sortie::game sortie::c_api)

set(environment "SORTIE=$<TARGET_FILE:sortie>" "SORTIE_BUILD=${PROJECT_BINARY_DIR}"
    "CXX=${CMAKE_CXX_COMPILER}" "PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/end_to_end"
    PYTHONDONTWRITEBYTECODE=1)
foreach(name installed mingw)
    add_test(NAME Sdk.${name}
        COMMAND /usr/bin/python3 "${CMAKE_CURRENT_SOURCE_DIR}/${name}_test.py" --verbose)
    set_tests_properties(Sdk.${name} PROPERTIES ENVIRONMENT "${environment}" TIMEOUT 900)
endforeach()
