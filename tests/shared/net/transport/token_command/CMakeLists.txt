sortie_tests(token_command sortie::cli sortie::transport)
