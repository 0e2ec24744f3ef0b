sortie_library(server . tool PUBLIC sortie::sim sortie::replication sortie::transport
    nlohmann_json::nlohmann_json PRIVATE spdlog::spdlog PkgConfig::prometheus Threads::Threads)
target_compile_definitions(sortie_server PUBLIC SORTIE_VERSION="${PROJECT_VERSION}")
