sortie_tests(replication test sortie::replication)
