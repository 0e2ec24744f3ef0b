sortie_tests(script game sortie::test_harness)

sortie_fuzzer(script sortie::test_harness)
