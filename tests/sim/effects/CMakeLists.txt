sortie_tests(effects game sortie::test_harness)
