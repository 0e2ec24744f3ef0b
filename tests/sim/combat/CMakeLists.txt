sortie_tests(combat game sortie::test_harness)
