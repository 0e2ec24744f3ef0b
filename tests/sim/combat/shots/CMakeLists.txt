sortie_tests(shots game sortie::test_harness rapidcheck)
