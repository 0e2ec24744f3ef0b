sortie_library(test_support . PUBLIC sortie::level GTest::gmock)
