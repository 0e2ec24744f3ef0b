sortie_library(content . PUBLIC sortie::core PRIVATE sortie::schemas tomlplusplus::tomlplusplus)
