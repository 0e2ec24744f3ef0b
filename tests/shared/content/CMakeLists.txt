sortie_tests(content sortie::rules)
