sortie_library(game . tool PUBLIC sortie::levels sortie::sim nlohmann_json::nlohmann_json
    PRIVATE pugixml::pugixml)
sortie_embed(sortie_game "${PROJECT_SOURCE_DIR}/content" built_in_files.inc)
sortie_embed(sortie_game "${PROJECT_SOURCE_DIR}/templates" template_files.inc)

# A content key's meaning is the comment on its field. key_meanings.cpp includes them all.
file(GLOB_RECURSE rule_headers CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/shared/rules/*.hpp")
set(gather "${PROJECT_SOURCE_DIR}/cmake/gather_meanings.cmake")
set(meanings "${CMAKE_CURRENT_BINARY_DIR}/embedded/key_meanings.inc")
add_custom_command(OUTPUT "${meanings}" DEPENDS "${gather}" ${rule_headers} VERBATIM
    COMMAND "${CMAKE_COMMAND}" -D "FOLDER=${PROJECT_SOURCE_DIR}/shared/rules" -D "OUTPUT=${meanings}"
        -P "${gather}")
target_sources(sortie_game PRIVATE "${meanings}")
