# The page is compiled alone, so that an edit to it takes seconds.
set(page_files "${CMAKE_CURRENT_SOURCE_DIR}/host/page_files.cpp")
sortie_library(viewer host tool WITHOUT "${page_files}"
    PUBLIC sortie::client sortie::game sortie::replays PRIVATE sortie::server Threads::Threads)
target_sources(sortie_viewer PRIVATE "${page_files}")

set(page "${CMAKE_CURRENT_SOURCE_DIR}/page")
set(work "${CMAKE_CURRENT_BINARY_DIR}/page")
set(embedded "${work}/embedded/page_files.inc")
target_include_directories(sortie_viewer SYSTEM PRIVATE "${work}/embedded")

if(SORTIE_VIEWER)
    find_program(NODE node)
    find_program(NPM npm)
    if(NOT NODE OR NOT NPM)
        message(FATAL_ERROR "The viewer needs node and npm; install them, or set -DSORTIE_VIEWER=OFF")
    endif()
    file(MAKE_DIRECTORY "${work}/embedded")
    set(manifest "${page}/package.json" "${page}/package-lock.json")
    add_custom_command(OUTPUT "${work}/installed"
        COMMAND "${CMAKE_COMMAND}" -E copy ${manifest} .
        COMMAND "${NPM}" ci --omit=dev --ignore-scripts --no-audit --no-fund --loglevel=error
        COMMAND "${CMAKE_COMMAND}" -E touch installed
        DEPENDS ${manifest} WORKING_DIRECTORY "${work}"
        COMMENT "Installing the viewer's npm packages" VERBATIM)
    file(GLOB_RECURSE page_sources CONFIGURE_DEPENDS "${page}/src/*")
    add_custom_command(OUTPUT "${embedded}"
        COMMAND "${NODE}" "${page}/bundle.js" "${work}" "${embedded}"
        DEPENDS "${work}/installed" "${page}/bundle.js" ${page_sources}
        COMMENT "Bundling the viewer's page" VERBATIM)
    add_custom_target(sortie_page DEPENDS "${embedded}")
    add_dependencies(sortie_viewer sortie_page)
else()
    # The commands remain, and say that there is no page.
    file(CONFIGURE OUTPUT "${work}/absent/page_files.inc" CONTENT "")
    target_include_directories(sortie_viewer SYSTEM BEFORE PRIVATE "${work}/absent")
endif()
