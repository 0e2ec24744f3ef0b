sortie_tests(nav test sortie::bake)
