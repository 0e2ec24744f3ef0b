sortie_tests(game game sortie::game)
