sortie_tests(replay game sortie::test_harness sortie::bench sortie::replays)

sortie_fuzzer(replay sortie::test_harness sortie::replays)
sortie_fuzzer(saved_game sortie::test_harness)
