sortie_tests(rules test sortie::rules)
sortie_fuzzer(bulletml sortie::rules)
sortie_fuzzer(tree sortie::rules)
