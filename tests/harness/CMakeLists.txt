sortie_library(test_harness . game PUBLIC sortie::game sortie::bots sortie::test_support)
