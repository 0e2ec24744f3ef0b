sortie_tests(core sortie::core)
