sortie_tests(agents game sortie::test_harness)
