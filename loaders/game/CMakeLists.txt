sortie_library(game . tool PUBLIC sortie::levels sortie::sim nlohmann_json::nlohmann_json
    PRIVATE pugixml::pugixml)
sortie_embed(sortie_game "${PROJECT_SOURCE_DIR}/content" built_in_files.inc)
sortie_embed(sortie_game "${PROJECT_SOURCE_DIR}/templates" template_files.inc)
