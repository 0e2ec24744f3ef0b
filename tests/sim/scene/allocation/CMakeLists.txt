# A program of its own, because it replaces operator new.
sortie_tests(prop_allocation game sortie::test_harness)
