sortie_library(test_support . PUBLIC sortie::core GTest::gmock)
