sortie_tests(content test sortie::rules)
