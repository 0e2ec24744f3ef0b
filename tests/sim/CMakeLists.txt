sortie_tests(sim sortie::test_harness rapidcheck PkgConfig::bullet)
