sortie_tests(cli test sortie::cli sortie::transport)
