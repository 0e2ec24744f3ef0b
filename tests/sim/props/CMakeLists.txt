sortie_tests(props sortie::test_harness)
