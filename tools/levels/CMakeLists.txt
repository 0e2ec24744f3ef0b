sortie_library(levels . PUBLIC sortie::bake)
