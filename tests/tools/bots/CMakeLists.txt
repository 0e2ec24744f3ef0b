sortie_tests(bots game sortie::test_harness sortie::bots)
