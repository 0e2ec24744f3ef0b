sortie_library(cli . PUBLIC sortie::core
    PRIVATE $<TARGET_NAME_IF_EXISTS:sortie::levels> $<TARGET_NAME_IF_EXISTS:sortie::transport> CLI11::CLI11 nlohmann_json::nlohmann_json)
set_source_files_properties(command_line.cpp PROPERTIES
    COMPILE_DEFINITIONS SORTIE_VERSION="${PROJECT_VERSION}")
