sortie_tests(shots sortie::test_harness rapidcheck)
