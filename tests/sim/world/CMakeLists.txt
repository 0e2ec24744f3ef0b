sortie_tests(world game sortie::test_harness)
