sortie_tests(combat sortie::test_harness)
