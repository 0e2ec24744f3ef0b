sortie_tests(game sortie::game)
