sortie_library(test_support . test PUBLIC sortie::level GTest::gmock)
