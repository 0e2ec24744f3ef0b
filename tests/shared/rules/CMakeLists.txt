sortie_tests(rules sortie::rules)
sortie_fuzzer(bulletml sortie::rules)
sortie_fuzzer(tree sortie::rules)
