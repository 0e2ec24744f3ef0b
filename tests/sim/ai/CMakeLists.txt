sortie_tests(ai game sortie::test_harness sortie::bench)
