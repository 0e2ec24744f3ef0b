sortie_tests(sim game sortie::test_harness rapidcheck PkgConfig::bullet)
