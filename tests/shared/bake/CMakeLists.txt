sortie_tests(bake test sortie::bake meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json)
sortie_fuzzer(baked_level sortie::bake sortie::test_support)
sortie_fuzzer(mesh_import sortie::bake)
