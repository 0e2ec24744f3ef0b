sortie_tests(nav sortie::bake)
