sortie_library(replays . tool PUBLIC sortie::sim nlohmann_json::nlohmann_json PRIVATE sortie::server)
