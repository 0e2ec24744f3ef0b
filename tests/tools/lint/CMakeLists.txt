add_test(NAME Lint.include_cycles
    COMMAND /usr/bin/python3 "${CMAKE_CURRENT_SOURCE_DIR}/include_cycles_test.py" --verbose)
