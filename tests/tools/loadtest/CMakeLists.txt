sortie_tests(loadtest game sortie::loadtest)
