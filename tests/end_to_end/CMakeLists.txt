# Each *_test.py drives the built program as a user would. Debian's Python has the modules.
file(GLOB scripts CONFIGURE_DEPENDS *_test.py)
set(environment
    "SORTIE=$<TARGET_FILE:sortie>"
    "PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/shared/net/transport"
    PYTHONDONTWRITEBYTECODE=1)
foreach(script IN LISTS scripts)
    cmake_path(GET script STEM name)
    string(REGEX REPLACE "_test$" "" name "EndToEnd.${name}")
    add_test(NAME ${name} COMMAND /usr/bin/python3 "${script}" --verbose
        WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
    set_tests_properties(${name} PROPERTIES ENVIRONMENT "${environment}")
endforeach()
