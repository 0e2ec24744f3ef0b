sortie_tests(transport test sortie::transport sortie::schemas)
target_compile_definitions(transport_tests
    PRIVATE REFERENCE_CLIENT="${CMAKE_CURRENT_SOURCE_DIR}/reference_client.py")

sortie_fuzzer(listener sortie::transport)
sortie_fuzzer(connector sortie::transport)
