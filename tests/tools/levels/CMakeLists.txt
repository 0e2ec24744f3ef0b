sortie_tests(levels sortie::game)
