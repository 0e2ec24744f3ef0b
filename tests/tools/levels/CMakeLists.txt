sortie_tests(levels sortie::levels)
