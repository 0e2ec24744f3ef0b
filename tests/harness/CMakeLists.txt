sortie_library(test_harness . PUBLIC sortie::game sortie::bots sortie::test_support)
