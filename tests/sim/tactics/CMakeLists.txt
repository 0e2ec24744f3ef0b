sortie_tests(tactics sortie::test_harness sortie::bench)
