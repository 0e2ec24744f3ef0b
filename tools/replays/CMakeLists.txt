sortie_library(replays . PUBLIC sortie::sim sortie::server nlohmann_json::nlohmann_json)
