sortie_library(levels . shared PUBLIC sortie::bake)
