sortie_tests(server game sortie::test_harness sortie::loadtest sortie::bench)

sortie_fuzzer(server_message sortie::test_harness)
sortie_fuzzer(client_message sortie::test_harness)
