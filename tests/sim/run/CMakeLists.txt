sortie_tests(run sortie::test_harness sortie::bench)
