sortie_tests(core sortie::core nlohmann_json::nlohmann_json)
