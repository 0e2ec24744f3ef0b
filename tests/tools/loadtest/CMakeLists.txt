sortie_tests(loadtest sortie::loadtest)
