if(NOT SORTIE_VIEWER)
    return()
endif()

set(environment "SORTIE=$<TARGET_FILE:sortie>" PYTHONDONTWRITEBYTECODE=1
    "PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/end_to_end")
add_test(NAME Viewer.page_server
    COMMAND /usr/bin/python3 "${CMAKE_CURRENT_SOURCE_DIR}/page_server_test.py" --verbose)
set_tests_properties(Viewer.page_server PROPERTIES ENVIRONMENT "${environment}")

if(SORTIE_SANITIZE)
    return()
endif()

add_executable(other_rules other_rules.cpp)
target_link_libraries(other_rules PRIVATE sortie::sim)

set(page "${PROJECT_SOURCE_DIR}/tools/viewer/page")
foreach(file package.json package-lock.json)
    configure_file("${page}/${file}" ${file} COPYONLY)
endforeach()
add_test(NAME Viewer.install_playwright
    COMMAND "${NPM}" ci --ignore-scripts --no-audit --no-fund --prefer-offline)
set_tests_properties(Viewer.install_playwright PROPERTIES FIXTURES_SETUP playwright)

foreach(use replay play story pack keys link preview)
    add_test(NAME Viewer.${use} COMMAND "${NODE}" "${CMAKE_CURRENT_SOURCE_DIR}/${use}_test.mjs")
    # The browser and the program each need a core.
    set_tests_properties(Viewer.${use} PROPERTIES
        FIXTURES_REQUIRED playwright PROCESSORS 2 TIMEOUT 900 ENVIRONMENT
        "${environment};OTHER_RULES=$<TARGET_FILE:other_rules>;NODE_PATH=${CMAKE_CURRENT_BINARY_DIR}/node_modules")
endforeach()
