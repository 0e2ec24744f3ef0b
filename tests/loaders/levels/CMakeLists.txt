sortie_tests(levels game sortie::game)
