sortie_tests(replication sortie::replication)
