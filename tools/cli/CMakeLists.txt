sortie_library(cli . PUBLIC sortie::core
    PRIVATE sortie::game sortie::loadtest sortie::bench CLI11::CLI11 nlohmann_json::nlohmann_json)
set_source_files_properties(command_line.cpp PROPERTIES
    COMPILE_DEFINITIONS SORTIE_VERSION="${PROJECT_VERSION}")
