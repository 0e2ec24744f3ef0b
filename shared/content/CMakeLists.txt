sortie_library(content . PUBLIC sortie::core PRIVATE tomlplusplus::tomlplusplus)
