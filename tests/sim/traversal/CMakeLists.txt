sortie_tests(traversal sortie::test_harness)
