sortie_tests(mode game sortie::test_harness sortie::bench)
