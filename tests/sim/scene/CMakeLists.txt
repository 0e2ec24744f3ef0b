sortie_tests(scene game sortie::test_harness)
