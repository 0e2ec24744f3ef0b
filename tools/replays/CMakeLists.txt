sortie_library(replays . PUBLIC sortie::sim nlohmann_json::nlohmann_json)
